#pragma once

#include "wear/detector.hpp"
#include "wear/hand_model.hpp"
#include "wear/stroke_limit.hpp"

namespace detent::wear {

// A hand that switches weapons or rocks the wheel makes runs that the `HandModel` takes for false.
// So what such a run weighs towards an alert depends on what the hand has been doing.
struct WheelHabits {
  static constexpr std::size_t page_ticks = 7;  // fewer may step through weapons, tabs or tools

  static constexpr double most_missing_glitches = 30;
  static constexpr int tick_memory = 400;

  // For each tick as it comes, with the number that have gone the same way without a break.
  void on_steady_ticks(std::size_t count) {
    if (count == page_ticks) {
      is_reading = true;
      ticks_in_pages += static_cast<int>(page_ticks);
    } else if (count > page_ticks) {
      ++ticks_in_pages;
    }
    if (++all_ticks < tick_memory) return;
    all_ticks /= 2;
    ticks_in_pages /= 2;
  }
  // For each tick once it is decided.
  void on_tick();
  void on_turns(int count) { turn_share = std::min(1.0, turn_share + count / 32.0); }
  // Sets the fault's reason, weight and certainty. `in` and `out` are the turns at its two ends.
  void weigh(Fault& fault, const Estimate& in, const Estimate& out);

  double turn_share = 0;    // of about the last 32 ticks, those on which the hand may have turned
  double queued_share = 0;  // of about the last 200, those whose turn a queue may explain
  bool is_reading = false;  // a page was scrolled since the last slow run outside one
  // Wear would strike in pages as often as outside them. This many more were due there than came.
  double missing_glitches = 0;
  int all_ticks = 0;  // these two are of the last few hundred
  int ticks_in_pages = 0;
  StrokeLimit queues;

 private:
  void on_weighed(const Fault& fault, bool is_unlike_play);
  [[nodiscard]] bool may_be_wear_outside_page();
};

}  // namespace detent::wear
