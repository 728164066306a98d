#include "wear/wheel_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace detent::wear {
namespace {

using namespace std::chrono_literals;

// A hand that has scrolled too far goes back within the first of these, and whoever reads notch by
// notch goes on within the second.
constexpr input::Duration longest_second_thought = 6s;
constexpr input::Duration longest_reading_pause = 10s;

// A link empties its queue at one pace.
bool is_same_pace(input::Duration one, input::Duration other) {
  return std::chrono::abs(one - other) <= 100us;
}

input::Duration pause_after(std::span<const Tick> spell, std::size_t index) {
  return index + 1 < spell.size() ? spell[index + 1].at - spell[index].at : settling_time;
}

}  // namespace

Evidence evidence_around(std::span<const Tick> spell, std::size_t begin, std::size_t end) {
  const std::size_t from = begin - std::min(begin, context_ticks);
  const std::size_t until = std::min(spell.size(), end + context_ticks);
  Evidence evidence{.first_false = begin - from, .false_count = end - begin};
  evidence.events.reserve(until - from);
  for (const Tick& tick : spell.subspan(from, until - from)) {
    const auto delta = static_cast<std::int32_t>(std::lround(tick.notches * input::notch));
    evidence.events.push_back({tick.at, input::EventType::wheel, delta});
  }
  return evidence;
}

// This is rare. Inlined, it would slow down the look at every other tick.
[[gnu::noinline]] void WheelShapes::on_shape(Reason shape, Likeness likeness,
                                             std::span<const Tick> spell, std::size_t index,
                                             std::optional<input::Duration> window,
                                             DetectorSink& sink) {
  evidence.on_shape({.at = spell[index].at,
                     .reason = shape,
                     .up = spell[index].is_up() != (shape == Reason::wrong_start),
                     .evidence = evidence_around(spell, index, index + 1),
                     .window = window},
                    likeness, sink);
}

void WheelShapes::after_pause(std::span<const Tick> spell, std::size_t index,
                              input::Duration before, bool is_clock_fine, DetectorSink& sink) {
  look_for_repeat(spell, index, before, is_clock_fine, sink);

  if (before < rest_before_start || !is_start(spell.subspan(index))) return;
  evidence.on_chance(Reason::wrong_start, sink);
  if (is_wrong_start(spell.subspan(index)))
    on_shape(Reason::wrong_start, Likeness::plain, spell, index, pause_after(spell, index), sink);
}

// A chance is a tick or two with a pause on each side.
inline void WheelShapes::look_for_repeat(std::span<const Tick> spell, std::size_t index,
                                         input::Duration before, bool is_clock_fine,
                                         DetectorSink& sink) {
  const input::Duration gap = pause_after(spell, index);
  if (gap >= pause_around_repeat({})) {
    evidence.on_chance(Reason::repeat, sink);
    // A slow mouse puts a notch and its repeat into one report.
    if (std::abs(spell[index].notches) == 2 && is_repeat(before, longest_repeat / 2, gap))
      on_shape(Reason::repeat, Likeness::faint, spell, index, 0ms, sink);
  } else if (spell[index].notches == spell[index + 1].notches && (gap != 0ms || is_clock_fine)) {
    on_close_pair(spell, index, before, sink);
  }
}

[[gnu::noinline]] void WheelShapes::on_close_pair(std::span<const Tick> spell, std::size_t index,
                                                  input::Duration before, DetectorSink& sink) {
  const input::Duration gap = pause_after(spell, index);
  const input::Duration after = pause_after(spell, index + 1);
  const bool is_queue = std::max(gap, after) <= quickest_notch || is_same_pace(gap, after);
  if (is_repeat(before, gap, after)) {
    evidence.on_chance(Reason::repeat, sink);
    repeats_alike_ = is_same_pace(gap, repeat_gap_) ? repeats_alike_ + 1 : 0;
    repeat_gap_ = gap;
    const bool is_plain = gap > 0ms && gap <= quickest_notch && repeats_alike_ < 2;
    on_shape(Reason::repeat, is_plain ? Likeness::plain : Likeness::faint, spell, index + 1, gap,
             sink);
  } else if (is_queue && before >= pause_around_repeat(gap)) {
    // A link that has stalled delivers three ticks at once about as often as two.
    evidence.on_shape({.reason = Reason::repeat}, Likeness::near_miss, sink);
  }
}

// A chance is a tick after a quiet time. It is a lone one if another such time follows.
void WheelShapes::after_quiet(input::MonotonicTime at, const Tick* tick, DetectorSink& sink) {
  if (const auto lone = std::exchange(lone_, std::nullopt))
    on_shape(Reason::lone_tick, lone->likeness, {&lone->tick, 1}, 0, {}, sink);
  if (tick == nullptr) return;
  evidence.on_chance(Reason::lone_tick, sink);
  const bool turns = tick->is_up() != last_tick_.is_up();
  if (at - last_tick_.at <= (turns ? longest_second_thought : longest_reading_pause)) {
    lone_ = {*tick, Likeness::near_miss};
  } else {
    lone_ = {*tick, turns ? Likeness::plain : Likeness::faint};
  }
}

void WheelShapes::on_gap(input::MonotonicTime at) {
  settled_at_ = unknown_time;
  lone_.reset();
  active_at_ = at;
}

}  // namespace detent::wear
