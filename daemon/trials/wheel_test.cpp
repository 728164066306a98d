#include "trials/wheel_test.hpp"

#include <algorithm>
#include <cmath>

#include "wear/reversal.hpp"

namespace detent::trials {
namespace {

constexpr double spell_pause_ms = 1000;
constexpr double stroke_pause_ms = input::to_ms(wear::stroke_pause);
// More lenient than in everyday use, since someone testing a wheel is not playing with it.
constexpr double quick_turn_ms = 60;
// A longer gap is the finger lifting for the next flick.
constexpr double longest_dropout_ms = 120;
constexpr std::size_t most_ticks_held = 4096;
constexpr std::size_t longest_trace = 600;
constexpr double largest_magnitude = 100;

auto commonest_in(const auto& counts) {
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

bool is_up(const WheelTick& tick) { return tick.notches > 0; }

// A short run is false when most of the travel nearby goes the other way, unless the hand had time
// to turn round for it and did not have to turn straight back.
bool is_false_run(std::span<const WheelTick> spell, std::size_t begin, std::size_t end) {
  if (end - begin > wear::longest_false_run) return false;
  const bool up = is_up(spell[begin]);
  int with = 0;
  int against = 0;
  for (std::size_t i = begin - std::min(begin, wear::context_ticks);
       i < std::min(spell.size(), end + wear::context_ticks); ++i) {
    ++(is_up(spell[i]) == up ? with : against);
  }
  const double in =
      begin > 0 && is_up(spell[begin - 1]) != up ? spell[begin].ms - spell[begin - 1].ms : HUGE_VAL;
  const double out =
      end < spell.size() && is_up(spell[end]) != up ? spell[end].ms - spell[end - 1].ms : HUGE_VAL;
  if (std::min(in, out) <= quick_turn_ms) return against > with;
  return against >= 2 * with &&
         std::max(in, out) < (end - begin == 1 ? spell_pause_ms : stroke_pause_ms);
}

void mark_against_neighbours(std::span<WheelTick> spell) {
  for (std::size_t begin = 0, end = 1; begin < spell.size(); begin = end++) {
    while (end < spell.size() && is_up(spell[end]) == is_up(spell[begin]) &&
           spell[end].ms - spell[end - 1].ms < stroke_pause_ms) {
      ++end;
    }
    const bool is_way_back =
        begin > 0 && spell[begin - 1].is_reversed && is_up(spell[begin - 1]) != is_up(spell[begin]);
    if (is_way_back || !is_false_run(spell, begin, end)) continue;
    for (WheelTick& tick : spell.subspan(begin, end - begin)) tick.is_reversed = true;
  }
}

}  // namespace

void WheelTest::begin_stage(int stage) {
  fold();
  stage_ = stage;
  notches_ = {};
}

void WheelTest::on_event(const input::Event& event) {
  if (event.type == input::EventType::wheel) {
    on_wheel(input::to_ms(event.at.time_since_epoch()), event.value, event.value);
  } else if (event.type == input::EventType::hwheel) {
    on_sideways(event.value);
  } else if (event.type == input::EventType::gap && !stage_) {
    fold();
  }
}

void WheelTest::on_sideways(double delta) {
  seen_.scroll_x += delta;
  ++seen_.sideways;
}

void WheelTest::on_wheel(double ms, double delta, std::int32_t travel) {
  if (travel == 0) return;
  seen_.largest_delta = deltas_ == 0 ? delta : std::max(seen_.largest_delta, delta);
  seen_.smallest_delta = deltas_ == 0 ? delta : std::min(seen_.smallest_delta, delta);
  seen_.last_delta = delta;
  seen_.scroll_y += delta;
  ++deltas_;
  if (source_ != Source::browser && travel % input::notch != 0) ++fine_deltas_;
  if (!first_ms_) first_ms_ = ms;
  seen_.seconds = (ms - *first_ms_) / 1000;

  const double notches =
      source_ == Source::browser ? 1.0 * travel / input::notch : notches_.add(travel);
  if (notches == 0) return;
  const bool ends_spell = !stage_ && !held_.empty() && ms - held_.back().ms >= spell_pause_ms;
  if (ends_spell || held_.size() == most_ticks_held) fold();
  held_.push_back({ms, notches});

  last_second_.push_back(ms);
  while (ms - last_second_.front() >= 1000 || last_second_.size() > most_ticks_held) {
    last_second_.pop_front();
  }
  seen_.peak_rate = std::max<std::int64_t>(seen_.peak_rate, std::ssize(last_second_));
}

void WheelTest::mark_against_stage() {
  double net = 0;
  double travel = 0;
  for (const WheelTick& tick : held_) {
    net += tick.notches;
    travel += std::abs(tick.notches);
  }
  const bool asked_up = *stage_ % 2 == 1;
  const bool up = net == 0 ? asked_up : net > 0;
  ++stages_as_asked_and_not_.at(up == asked_up ? 0 : 1);
  for (WheelTick& tick : held_) tick.is_reversed = is_up(tick) != up;
  if (*stage_ >= first_counted_stage) {
    seen_.counted.push_back(static_cast<int>(std::lround(travel)));
  }
}

void WheelTest::fold() {
  if (held_.empty()) return;
  stage_ ? mark_against_stage() : mark_against_neighbours(held_);
  std::size_t begin = 0;
  for (std::size_t end = 1; end <= held_.size(); ++end) {
    if (end < held_.size() && held_[end].ms - held_[end - 1].ms < stroke_pause_ms) continue;
    count_stroke(std::span{held_}.subspan(begin, end - begin));
    begin = end;
  }
  seen_.trace.insert(seen_.trace.end(), held_.begin(), held_.end());
  while (seen_.trace.size() > longest_trace) seen_.trace.pop_front();
  held_.clear();
}

void WheelTest::count_stroke(std::span<const WheelTick> stroke) {
  bool is_clean = count_irregularities(stroke);
  for (std::size_t i = 0; i < stroke.size(); ++i) {
    const double size = std::abs(stroke[i].notches);
    ++seen_.events;
    seen_.notches += size;
    if (is_up(stroke[i])) seen_.notches_up += size;
    const bool is_merged = merges_ticks() && size > 1 && std::abs(std::remainder(size, 1)) < 0.01;
    ++magnitudes_[static_cast<int>(
        std::lround(10 * (is_merged ? 1 : std::min(size, largest_magnitude))))];
    if (!stroke[i].is_reversed) continue;

    is_clean = false;
    ++seen_.reversed_events;
    seen_.notches_reversed += size;
    if (i > 0 && stroke[i - 1].is_reversed) continue;
    const bool is_last = i + 1 == stroke.size();
    if (!is_last && stroke[i + 1].is_reversed) {
      ++seen_.reversed_runs;
    } else {
      ++((i == 0) != is_last ? seen_.reversed_edges : seen_.reverse_spikes);
    }
  }
  ++seen_.strokes;
  if (is_clean) ++seen_.clean_strokes;
}

// Each tick is compared with both its neighbours. Returns whether there were none.
bool WheelTest::count_irregularities(std::span<const WheelTick> stroke) {
  const auto size = [stroke](std::size_t i) { return std::abs(stroke[i].notches); };
  const auto gap = [&](std::size_t i) { return (stroke[i].ms - stroke[i - 1].ms) / size(i); };
  const std::int64_t before = seen_.dropped + seen_.doubled + seen_.outsized;
  for (std::size_t i = 1; i + 1 < stroke.size(); ++i) {
    const double beside = std::max(size(i - 1), size(i + 1));
    ++steps_;
    // Speeding up or slowing down, rather than jumping about.
    if ((size(i) - size(i - 1)) * (size(i + 1) - size(i)) >= 0) ++smooth_steps_;
    if (size(i) >= (merges_ticks() ? 6 : 3) * beside) {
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

void WheelTest::classify_wheel() {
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

std::optional<WheelResult> WheelTest::finish(std::optional<DeltaMode> mode, bool mode_changed) {
  fold();
  if (seen_.events == 0) return std::nullopt;
  classify_wheel();
  seen_.average_delta = seen_.scroll_y / static_cast<double>(deltas_);
  seen_.mode = mode;
  seen_.mode_changed = mode_changed;
  seen_.is_natural = stages_as_asked_and_not_[1] > stages_as_asked_and_not_[0];
  return score_wheel(std::move(seen_));
}

namespace {

// What a notch is worth on this page. It is the commonest delta, unless that is too small to be
// one.
struct Unit {
  double delta = 1;
  bool is_fine = false;
};

Unit unit_in(std::span<const Sample> samples, DeltaMode mode) {
  std::map<double, int> counts;
  for (const Sample& sample : samples) {
    if (sample.type == SampleType::wheel && sample.mode == mode && sample.value != 0) {
      ++counts[std::abs(sample.value)];
    }
  }
  if (counts.empty()) return {};
  const double commonest = commonest_in(counts);
  const double usual = mode == DeltaMode::pixels ? 120 : mode == DeltaMode::lines ? 3 : 1;
  return 4 * commonest <= usual ? Unit{usual, true} : Unit{commonest, false};
}

}  // namespace

std::optional<WheelResult> score_wheel_samples(std::span<const Sample> samples) {
  const std::array units{unit_in(samples, DeltaMode::pixels), unit_in(samples, DeltaMode::lines),
                         unit_in(samples, DeltaMode::pages)};
  const bool is_fine = std::ranges::any_of(units, &Unit::is_fine);
  WheelTest test{is_fine ? WheelTest::Source::browser_fine : WheelTest::Source::browser};
  std::optional<DeltaMode> mode;
  bool mode_changed = false;
  for (const Sample& sample : samples) {
    if (sample.type == SampleType::stage) {
      test.begin_stage(static_cast<int>(sample.value));
      continue;
    }
    mode_changed = mode_changed || (mode && mode != sample.mode);
    mode = sample.mode;
    if (sample.x != 0) test.on_sideways(sample.x);
    const double notches = sample.value / units.at(static_cast<std::size_t>(sample.mode)).delta;
    const double travel =
        std::clamp<double>(notches * input::notch, -input::largest_delta, input::largest_delta);
    test.on_wheel(sample.ms, sample.value, static_cast<std::int32_t>(std::lround(travel)));
  }
  return test.finish(mode, mode_changed);
}

}  // namespace detent::trials
