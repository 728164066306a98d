#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "wear/shape_evidence.hpp"
#include "wear/shapes.hpp"

namespace detent::wear {

// The ticks from `begin` up to `end` as the false ones, with a few on each side.
Evidence evidence_around(std::span<const Tick> spell, std::size_t begin, std::size_t end);

// Looks through a wheel's ticks for repeats, wrong starts and lone ticks.
class WheelShapes {
 public:
  // For each tick in turn, once a few more are in or its spell has ended. On a clock that is not
  // fine, two ticks with one timestamp are no repeat.
  void on_settled_tick(std::span<const Tick> spell, std::size_t index, bool is_clock_fine,
                       DetectorSink& sink) {
    const input::MonotonicTime at = spell[index].at;
    const input::Duration before = at - settled_at_;
    settled_at_ = at;
    if (before >= pause_around_repeat({})) after_pause(spell, index, before, is_clock_fine, sink);
  }
  // For each tick as it comes, and with no tick for each change of a button.
  void on_activity(input::MonotonicTime at, const Tick* tick, DetectorSink& sink) {
    if (at - active_at_ >= quiet_around_tick) {
      after_quiet(at, tick, sink);
    } else {
      lone_.reset();
    }
    active_at_ = at;
    if (tick != nullptr) last_tick_ = *tick;
  }
  // What came before is unknown.
  void on_gap(input::MonotonicTime at);

  ShapeEvidence evidence;

 private:
  static constexpr input::Duration quiet_around_tick = std::chrono::seconds{2};

  // No pause is taken to have come before a tick that follows this.
  static constexpr input::MonotonicTime unknown_time{input::Duration::max() / 2};

  struct LoneTick {
    Tick tick;
    Likeness likeness;
  };

  void after_pause(std::span<const Tick> spell, std::size_t index, input::Duration before,
                   bool is_clock_fine, DetectorSink& sink);
  void look_for_repeat(std::span<const Tick> spell, std::size_t index, input::Duration before,
                       bool is_clock_fine, DetectorSink& sink);
  void on_close_pair(std::span<const Tick> spell, std::size_t index, input::Duration before,
                     DetectorSink& sink);
  void on_shape(Reason shape, Likeness likeness, std::span<const Tick> spell, std::size_t index,
                std::optional<input::Duration> window, DetectorSink& sink);
  void after_quiet(input::MonotonicTime at, const Tick* tick, DetectorSink& sink);

  input::MonotonicTime settled_at_ = unknown_time;
  input::Duration repeat_gap_{};
  std::int64_t repeats_alike_ = 0;  // in a row, with that gap
  input::MonotonicTime active_at_;
  Tick last_tick_;
  std::optional<LoneTick> lone_;  // so far
};

}  // namespace detent::wear
