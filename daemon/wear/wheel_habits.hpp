#pragma once

#include "wear/detector.hpp"
#include "wear/hand_model.hpp"
#include "wear/stroke_limit.hpp"

namespace detent::wear {

// A hand that switches weapons or rocks the wheel makes runs that the `HandModel` takes for false.
// So what such a run weighs towards an alert depends on what the hand has been doing.
struct WheelHabits {
  // This many ticks one way scroll a page. Fewer may step through weapons, tabs or tools.
  static constexpr int page_ticks = 7;

  void on_tick();
  void on_turns(int count);
  // Sets the fault's reason, weight and certainty. `in` and `out` are the turns at its two ends.
  void weigh(Fault& fault, const Estimate& in, const Estimate& out);

  double turn_share = 0;    // of recent ticks, those on which the hand may have turned
  double queued_share = 0;  // and those whose turn a queue may explain
  bool is_reading = false;  // a page was scrolled since the last slow run outside one
  StrokeLimit queues;
};

}  // namespace detent::wear
