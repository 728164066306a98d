#include "recordings/simulator.hpp"

#include <algorithm>

namespace detent::recordings {

using namespace std::chrono_literals;
using input::Event;
using input::EventType;

std::vector<Event> simulate_spell(input::MonotonicTime start, Dice& dice) {
  std::vector<Event> events;
  input::MonotonicTime now = start;
  int direction = dice.chance(0.7) ? -1 : 1;
  for (int strokes = dice.whole(1, 5); strokes > 0; --strokes) {
    const double pace_ms = dice.chance(0.8) ? dice.between(18, 45) : dice.between(60, 160);
    for (int ticks = dice.whole(2, 8); ticks > 0; --ticks) {
      events.push_back({now, EventType::wheel, direction * input::notch});
      now += dice.ms(0.8 * pace_ms, 1.2 * pace_ms);
    }
    now += dice.ms(200, 700);
    if (dice.chance(0.15)) direction = -direction;
  }
  if (dice.chance(0.6)) {
    const EventType button = dice.chance(0.92) ? EventType::left : EventType::right;
    events.push_back({now, button, 1});
    events.push_back({now + dice.ms(60, 130), button, 0});
  }
  return events;
}

std::vector<Event> in_high_resolution(const std::vector<Event>& events) {
  constexpr int steps = 8;
  constexpr input::Duration slowest_notch = 80ms;
  std::vector<Event> fine;
  for (const Event& event : events) {
    if (event.type != EventType::wheel) {
      fine.push_back(event);
      continue;
    }
    const input::Duration took =
        fine.empty() ? slowest_notch : std::min(slowest_notch, event.at - fine.back().at);
    for (int left = steps - 1; left >= 0; --left) {
      fine.push_back({event.at - took * left / steps, event.type, event.value / steps});
    }
  }
  return fine;
}

}  // namespace detent::recordings
