#pragma once

#include <span>
#include <vector>

#include "scoring/wheel_result.hpp"

// Which way did the hand mean to scroll? These functions set `is_reversed` on the ticks that went
// the other way.
namespace detent::scoring {

// For a free test or a recording, where only the ticks themselves can tell. `spell` is scrolling
// with no long pause in it.
void mark_by_neighbours(std::span<WheelTick> spell);

// One stage of the guided test. Stages with an even number ask for down, and the others for up.
struct Stage {
  int number = 0;
  input::MonotonicTime began_at;
  std::vector<WheelTick> ticks;
  // How many of the first ticks came from a hand that was still doing the stage before.
  std::size_t late_ticks = 0;
};

struct Directions {
  bool is_natural = false;   // down and up are both swapped, which is a setting and no fault
  bool one_is_dead = false;  // most of the ticks for one direction went the other way
};

// For the guided test. While it is running, the last stage may not have been started on yet.
Directions mark_by_stages(std::span<Stage> stages, bool is_final);

}  // namespace detent::scoring
