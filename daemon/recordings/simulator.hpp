#pragma once

#include <vector>

#include "input/event.hpp"
#include "recordings/dice.hpp"

namespace detent::recordings {

// A simulated person reading a page on a sound wheel: a few flicks, mostly down, then perhaps a
// click.
std::vector<input::Event> simulate_spell(input::MonotonicTime start, Dice& dice);

// The same turning, as a wheel that reports eighths of a notch would send it.
std::vector<input::Event> in_high_resolution(const std::vector<input::Event>& events);

}  // namespace detent::recordings
