#include "scoring/wheel_scorer.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <utility>

#include "wear/shapes.hpp"

namespace detent::scoring {
namespace {

using namespace std::chrono_literals;

constexpr input::Duration spell_pause = 1s;
constexpr std::int64_t longest_unclear_run = 2;
// A longer gap is the finger lifting for the next flick.
constexpr double longest_dropout_ms = 120;
constexpr std::size_t most_ticks_held = 4096;
constexpr std::size_t longest_trace = 600;
constexpr double largest_magnitude = 100;

// A page may send any number.
input::MonotonicTime time_of(double ms) {
  return input::MonotonicTime{input::Duration{std::llround(1000 * std::clamp(ms, -1e15, 1e15))}};
}

auto commonest_in(const auto& counts) {
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

void count_repeats(std::span<const WheelTick> stroke, WheelReadouts& seen) {
  const auto gap_before = [stroke](std::size_t i) {
    return i > 0 && i < stroke.size() ? stroke[i].at - stroke[i - 1].at : wear::stroke_pause;
  };
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    const input::Duration gap = gap_before(i);
    if (stroke[i].is_up() != stroke[i - 1].is_up() ||
        !wear::is_repeat(gap_before(i - 1), gap, gap_before(i + 1)))
      continue;
    // Two ticks with one time may be as far apart as the clock's step.
    if (gap.count() == 0 || gap > wear::quickest_notch) {
      ++seen.slow_repeats;
    } else {
      ++seen.repeats;
      ++seen.doubled;
    }
  }
}

}  // namespace

void WheelScorer::begin_stage(int stage, double ms) {
  end_spell();
  stages_.push_back({.number = stage, .began_at = time_of(ms)});
  tick_maker_ = {};
}

void WheelScorer::on_event(const input::Event& event) {
  if (event.type == input::EventType::wheel) {
    on_wheel(input::to_ms(event.at.time_since_epoch()), event.value, event.value);
  } else if (event.type == input::EventType::hwheel && input::is_possible_delta(event.value)) {
    on_sideways(event.value);
  } else if (event.type == input::EventType::gap) {
    end_spell();
  }
}

void WheelScorer::on_sideways(double delta) {
  seen_.scroll_x += delta;
  ++seen_.sideways;
}

void WheelScorer::on_wheel(double ms, double delta, std::int32_t travel) {
  if (travel == 0) return;
  if (!input::is_possible_delta(travel)) {
    ++impossible_deltas_;
    return;
  }
  seen_.largest_delta = deltas_ == 0 ? delta : std::max(seen_.largest_delta, delta);
  seen_.smallest_delta = deltas_ == 0 ? delta : std::min(seen_.smallest_delta, delta);
  seen_.last_delta = delta;
  seen_.scroll_y += delta;
  ++deltas_;
  if (source_ != Source::browser && travel % input::notch != 0) ++fine_deltas_;
  if (!first_ms_) first_ms_ = ms;
  seen_.seconds = (ms - *first_ms_) / 1000;

  if (source_ == Source::browser) return add_tick({time_of(ms), 1.0 * travel / input::notch});
  made_.clear();
  tick_maker_.add({time_of(ms), input::EventType::wheel, travel}, made_);
  for (const wear::Tick& tick : made_) add_tick(tick);
}

void WheelScorer::add_tick(const wear::Tick& tick) {
  const bool ends_spell = !spell_.empty() && tick.at - spell_.back().at >= spell_pause;
  if (ends_spell || spell_.size() == most_ticks_held) end_spell();
  (stages_.empty() ? spell_ : stages_.back().ticks).push_back({tick});

  last_second_.push_back(tick.at);
  while (tick.at - last_second_.front() >= 1s || last_second_.size() > most_ticks_held) {
    last_second_.pop_front();
  }
  seen_.peak_rate = std::max<std::int64_t>(seen_.peak_rate, std::ssize(last_second_));
}

void WheelScorer::end_spell() {
  mark_by_neighbours(spell_);
  count_strokes(spell_);
  count_unclear_runs();
  spell_.clear();
}

void WheelScorer::count_unclear_runs() {
  for (const WheelTick& tick : spell_) {
    const bool means_up = tick.is_up() != tick.is_reversed;
    if (!means_up_) ticks_that_way_ = longest_unclear_run;
    if (std::exchange(means_up_, means_up) == !means_up) {
      if (ticks_that_way_ <= longest_unclear_run) ++seen_.unclear_runs;
      ticks_that_way_ = 0;
    }
    ++ticks_that_way_;
  }
}

void WheelScorer::end_stages() {
  if (stages_.empty()) return;
  const Directions directions = mark_by_stages(stages_, is_final_);
  seen_.is_natural = directions.is_natural;
  seen_.has_dead_direction = directions.one_is_dead;
  std::bitset<guided_stages> done;
  for (const Stage& stage : stages_) {
    const std::span<const WheelTick> ticks = stage.ticks;
    const auto own = ticks.subspan(stage.late_ticks);
    count_strokes(ticks.first(stage.late_ticks));
    count_strokes(own);
    if (!own.empty()) done.set(static_cast<std::size_t>(stage.number));
    const bool is_over = is_final_ || &stage != &stages_.back();
    if (stage.number >= first_counted_stage && is_over) count_notches(own);
  }
  // Someone who goes through every stage, and is heard in just one direction, has tried the other.
  const unsigned long asked = (1UL << stages_asked_) - 1;
  const unsigned long downward = asked & 0b010101U;
  const bool is_one_way = is_final_ && std::ssize(stages_) >= stages_asked_ &&
                          (done == downward || done == (asked ^ downward));
  seen_.has_dead_direction = seen_.has_dead_direction || is_one_way;
  seen_.is_incomplete = is_final_ && !is_one_way && std::cmp_less(done.count(), stages_asked_);
}

void WheelScorer::count_notches(std::span<const WheelTick> ticks) {
  double all = 0;
  double forward = 0;
  for (const WheelTick& tick : ticks) {
    if (tick.is_jump) continue;
    all += std::abs(tick.notches);
    if (!tick.is_reversed) forward += std::abs(tick.notches);
  }
  seen_.counted.push_back(static_cast<int>(std::lround(all)));
  const auto net = static_cast<int>(std::lround(2 * forward - all));
  seen_.surplus.push_back(std::min(0, seen_.counted.back() - counted_notches) +
                          std::max(0, net - counted_notches));
  seen_.largest_miscount = std::max({seen_.largest_miscount, seen_.counted.back() - counted_notches,
                                     counted_notches - static_cast<int>(std::lround(forward))});
}

void WheelScorer::count_strokes(std::span<const WheelTick> ticks) {
  std::size_t begin = 0;
  for (std::size_t end = 1; end <= ticks.size(); ++end) {
    if (end < ticks.size() && ticks[end].at - ticks[end - 1].at < wear::stroke_pause) continue;
    count_stroke(ticks.subspan(begin, end - begin));
    begin = end;
  }
  seen_.trace.insert(seen_.trace.end(), ticks.begin(), ticks.end());
  while (seen_.trace.size() > longest_trace) seen_.trace.pop_front();
}

void WheelScorer::count_stroke(std::span<const WheelTick> stroke) {
  bool is_clean = count_irregularities(stroke);
  for (std::size_t i = 0; i < stroke.size(); ++i) {
    const double size = std::abs(stroke[i].notches);
    ++seen_.events;
    seen_.notches += size;
    if (stroke[i].is_up()) seen_.notches_up += size;
    const bool is_merged = merges_ticks() && size > 1 && std::abs(std::remainder(size, 1)) < 0.01;
    ++magnitudes_[static_cast<int>(
        std::lround(10 * (is_merged ? 1 : std::min(size, largest_magnitude))))];
    const bool follows_reversed = std::exchange(was_reversed_, stroke[i].is_reversed);
    if (!stroke[i].is_reversed) continue;

    if (!follows_reversed) ++seen_.wrong_turns;
    is_clean = false;
    ++seen_.reversed_events;
    seen_.notches_reversed += size;
    if (i == 0 || !stroke[i - 1].is_reversed) count_reversal(stroke, i);
  }
  ++seen_.strokes;
  if (is_clean) ++seen_.clean_strokes;
}

void WheelScorer::count_reversal(std::span<const WheelTick> stroke, std::size_t first) {
  std::size_t end = first + 1;
  while (end < stroke.size() && stroke[end].is_reversed) ++end;
  if (end > first + 1) {
    ++seen_.reversed_runs;
  } else {
    ++((first == 0) != (end == stroke.size()) ? seen_.reversed_edges : seen_.reverse_spikes);
    if (first == 0 && end < stroke.size()) ++seen_.wrong_starts;
  }
  const auto is_quick_turn = [stroke](std::size_t i) {
    return i > 0 && i < stroke.size() && stroke[i].at - stroke[i - 1].at < wear::quickest_turn;
  };
  if (is_quick_turn(first) || is_quick_turn(end)) ++seen_.quick_reversals;
}

// Each tick is compared with both its neighbours. Returns whether the stroke was free of anomalies.
bool WheelScorer::count_irregularities(std::span<const WheelTick> stroke) {
  const auto size = [stroke](std::size_t i) { return std::abs(stroke[i].notches); };
  const auto gap = [&](std::size_t i) {
    return input::to_ms(stroke[i].at - stroke[i - 1].at) / size(i);
  };
  const std::int64_t before = seen_.dropped + seen_.doubled + seen_.outsized;
  if (!merges_ticks() && fine_deltas_ == 0) count_repeats(stroke, seen_);
  for (std::size_t i = 1; i + 1 < stroke.size(); ++i) {
    const double beside = std::max(size(i - 1), size(i + 1));
    ++steps_;
    // Speeding up or slowing down, rather than jumping about.
    if ((size(i) - size(i - 1)) * (size(i + 1) - size(i)) >= 0) ++smooth_steps_;
    if (size(i) >= (merges_ticks() ? outsized_in_browser : outsized_on_device) * beside) {
      ++seen_.outsized;
    } else if (!merges_ticks() && size(i) == 2 * beside && gap(i) >= 5) {
      ++seen_.doubled;
    }
    if (i < 2) continue;
    const auto [quicker, slower] = std::minmax({gap(i - 1), gap(i + 1)});
    if (quicker >= 2 && gap(i) >= 3.5 * slower && gap(i) < longest_dropout_ms) ++seen_.dropped;
  }
  return seen_.dropped + seen_.doubled + seen_.outsized == before;
}

void WheelScorer::classify_wheel() {
  const int commonest = commonest_in(magnitudes_);
  std::int64_t covered = 0;
  for (const auto& [magnitude, count] : magnitudes_) {
    if (5 * std::abs(magnitude - commonest) <= commonest) covered += count;
  }
  seen_.notch_coverage = 100 * static_cast<double>(covered) / static_cast<double>(seen_.events);
  if (5 * fine_deltas_ > deltas_) {
    seen_.type = WheelType::high_resolution;
  } else if (seen_.notch_coverage < 70 && steps_ > 0 && 5 * smooth_steps_ >= 4 * steps_) {
    seen_.type = WheelType::free_spin;
  }
}

std::optional<WheelResult> WheelScorer::finish(std::optional<DeltaMode> mode, bool mode_changed) {
  end_spell();
  end_stages();
  if (seen_.events == 0 || impossible_deltas_ > deltas_) return std::nullopt;
  classify_wheel();
  seen_.average_delta = seen_.scroll_y / static_cast<double>(deltas_);
  seen_.mode = mode;
  seen_.mode_changed = mode_changed;
  return score_wheel(std::move(seen_));
}

namespace {

// What a notch is worth on this page. A browser adds up ticks that come quickly, so it is the
// smallest delta that the commonest is a multiple of, unless that is too small or too large to be
// one.
struct Unit {
  double delta = 1;
  bool is_fine = false;
};

// At 120 a notch, where a notch is a delta of `unit`.
std::int32_t travel_of(double delta, double unit) {
  return static_cast<std::int32_t>(std::lround(std::clamp<double>(
      delta / unit * input::notch, -input::largest_delta, input::largest_delta)));
}

// The delta of a notch in pixels, lines and pages. It differs between browsers and systems.
using NotchSizes = std::array<double, 3>;
constexpr NotchSizes usual_sizes{120, 3, 1};
constexpr NotchSizes other_sizes{100, 6, 1};

Unit unit_in(std::span<const Sample> samples, DeltaMode mode, const NotchSizes& sizes) {
  const double usual = sizes.at(static_cast<std::size_t>(mode));
  std::map<double, int> counts;
  for (const Sample& sample : samples) {
    if (sample.type == SampleType::wheel && sample.mode == mode && sample.value != 0) {
      ++counts[std::abs(sample.value)];
    }
  }
  if (counts.empty()) return {};
  const double commonest = commonest_in(counts);
  if (!input::is_possible_delta(travel_of(commonest, usual))) return {usual, false};
  const double single =
      std::ranges::find_if(counts, [commonest](const auto& entry) {
        const double ticks = commonest / entry.first;
        return ticks < outsized_in_browser && std::abs(std::remainder(ticks, 1)) < 0.01;
      })->first;
  const bool is_part_of_line =
      mode == DeltaMode::lines && single < usual && single != std::round(single);
  return 4 * single <= usual || is_part_of_line ? Unit{usual, true} : Unit{single, false};
}

std::optional<WheelResult> score_with(const NotchSizes& sizes, std::span<const Sample> samples,
                                      bool is_final, int stages) {
  const std::array units{unit_in(samples, DeltaMode::pixels, sizes),
                         unit_in(samples, DeltaMode::lines, sizes),
                         unit_in(samples, DeltaMode::pages, sizes)};
  const bool is_fine = std::ranges::any_of(units, &Unit::is_fine);
  WheelScorer test{is_fine ? WheelScorer::Source::browser_fine : WheelScorer::Source::browser,
                   is_final, stages};
  std::optional<DeltaMode> mode;
  bool mode_changed = false;
  for (const Sample& sample : samples) {
    if (sample.type == SampleType::stage) {
      test.begin_stage(static_cast<int>(sample.value), sample.ms);
      continue;
    }
    mode_changed = mode_changed || (mode && mode != sample.mode);
    mode = sample.mode;
    if (sample.x != 0) test.on_sideways(sample.x);
    const Unit& unit = units.at(static_cast<std::size_t>(sample.mode));
    test.on_wheel(sample.ms, sample.value, travel_of(sample.value, unit.delta));
  }
  return test.finish(mode, mode_changed);
}

}  // namespace

// A high-resolution wheel's deltas do not show how large a notch is, so the size that fits the
// counted stages better is taken.
std::optional<WheelResult> score_wheel_samples(std::span<const Sample> samples, bool is_final,
                                               int stages) {
  auto result = score_with(usual_sizes, samples, is_final, stages);
  if (!result || result->readouts.type != WheelType::high_resolution ||
      result->readouts.counted.empty())
    return result;
  auto other = score_with(other_sizes, samples, is_final, stages);
  const bool fits_better =
      other && other->readouts.largest_miscount < result->readouts.largest_miscount;
  return fits_better ? other : result;
}

}  // namespace detent::scoring
