#pragma once

#include "wear/detector.hpp"
#include "wear/hand_model.hpp"
#include "wear/stroke_limit.hpp"

namespace detent::wear {

// A hand that switches weapons or rocks the wheel makes runs that the `HandModel` takes for false.
// So what such a run weighs towards an alert depends on what the hand has been doing.
struct WheelHabits {
  static constexpr std::size_t page_ticks = 7;  // fewer may step through weapons, tabs or tools

  void on_tick();
  void on_turns(int count) { turn_share = std::min(1.0, turn_share + count / 32.0); }
  // Sets the fault's reason, weight and certainty. `in` and `out` are the turns at its two ends.
  void weigh(Fault& fault, const Estimate& in, const Estimate& out);

  double turn_share = 0;    // of about the last 32 ticks, those on which the hand may have turned
  double queued_share = 0;  // of about the last 200, those whose turn a queue may explain
  bool is_reading = false;  // a page was scrolled since the last slow run outside one
  StrokeLimit queues;
};

}  // namespace detent::wear
