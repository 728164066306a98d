#pragma once

#include <vector>

#include "input/event.hpp"
#include "recordings/dice.hpp"

namespace detent::recordings {

// Simulated wear. Each number is the share of ticks, or of strokes, that the fault strikes.
struct WheelFaults {
  double bounce = 0;         // an opposite tick follows 2-30 ms later
  double reversed = 0;       // the tick goes the wrong way
  double reversed_run = 0;   // so do the next one to three
  double reversed_edge = 0;  // a stroke's first or last tick goes the wrong way
  bool only_down = false;    // scrolling up stays clean
};

std::vector<input::Event> with_faults(const std::vector<input::Event>& events,
                                      const WheelFaults& faults, Dice& dice);

}  // namespace detent::recordings
