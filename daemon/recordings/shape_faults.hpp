#pragma once

#include <vector>

#include "input/event.hpp"
#include "input/key.hpp"
#include "recordings/dice.hpp"

namespace detent::recordings {

// Simulated faults, laid over sound use. Each strikes that share of its chances, and takes a time
// between the two bounds.
struct Strikes {
  double share = 0;
  double least_ms = 0;
  double most_ms = 0;
};

// A tick comes again after that time.
std::vector<input::Event> with_repeats(const std::vector<input::Event>& events, Strikes strikes,
                                       Dice& dice);

// A stroke after a rest of 1.5 s has a tick the wrong way, that long before it.
std::vector<input::Event> with_wrong_starts(const std::vector<input::Event>& events,
                                            Strikes strikes, Dice& dice);

// A tick comes each time that the time has passed. The share is of those that go up.
std::vector<input::Event> with_stray_ticks(const std::vector<input::Event>& events, Strikes strikes,
                                           Dice& dice);

// The left button clicks for 4 to 20 ms each time that the time has passed, unless it is held.
std::vector<input::Event> with_stray_clicks(const std::vector<input::Event>& events,
                                            Strikes strikes, Dice& dice);

// The left button lets go for that time, in the middle of a drag of over a second.
std::vector<input::Event> with_long_breaks(const std::vector<input::Event>& events, Strikes strikes,
                                           Dice& dice);

// The key, or any if it is 0, is pressed again for 20 to 40 ms, that long after its release.
std::vector<input::Keystroke> with_late_echoes(const std::vector<input::Keystroke>& typing,
                                               input::KeyCode key, Strikes strikes, Dice& dice);

// The ghost goes down and up that long after the key.
std::vector<input::Keystroke> with_ghost(const std::vector<input::Keystroke>& typing,
                                         input::KeyCode key, input::KeyCode ghost, Strikes strikes,
                                         Dice& dice);

}  // namespace detent::recordings
