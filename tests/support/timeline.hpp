#pragma once

#include <vector>

#include "input/event.hpp"
#include "recordings/dice.hpp"

namespace detent::test {

using namespace std::chrono_literals;
using Events = std::vector<input::Event>;

// Events written as a story. Each `gap` is the time before an event.
class Timeline {
 public:
  Timeline& add(input::EventType type, int value, input::Duration gap) {
    events_.push_back({now_ += gap, type, value});
    return *this;
  }
  Timeline& turn(int delta, int ticks, input::Duration gap) {
    for (int i = 0; i < ticks; ++i) add(input::EventType::wheel, delta, gap);
    return *this;
  }
  Timeline& up(int ticks, input::Duration gap) { return turn(input::notch, ticks, gap); }
  Timeline& down(int ticks, input::Duration gap) { return turn(-input::notch, ticks, gap); }
  Timeline& middle(int value, input::Duration gap) {
    return add(input::EventType::middle, value, gap);
  }
  Timeline& click(input::Duration gap, input::Duration length) {
    return add(input::EventType::left, 1, gap).add(input::EventType::left, 0, length);
  }
  Timeline& pause(input::Duration length) {
    now_ += length;
    return *this;
  }

  // Flicks of ten clean notches.
  Timeline& clean(int notches) {
    for (int i = 0; i < notches / 10; ++i) pause(1s).down(10, 25ms);
    return *this;
  }

  // Flicks of ten notches, one of which is a bounce.
  Timeline& glitches(int count) {
    for (int i = 0; i < count; ++i) pause(1s).down(5, 25ms).up(1, 12ms).down(4, 25ms);
    return *this;
  }

  [[nodiscard]] const Events& events() const { return events_; }

 private:
  input::MonotonicTime now_;
  Events events_;
};

// A link that stalls now and then, and then delivers what it held, `spacing` apart.
inline Events through_bad_link(Events events, input::Duration spacing) {
  recordings::Dice dice{4};
  input::MonotonicTime free_at;
  for (input::Event& event : events) {
    if (event.at > free_at && dice.chance(0.03)) free_at = event.at + dice.ms(30, 400);
    event.at = std::max(event.at, free_at);
    free_at = event.at + spacing;
  }
  return events;
}

// As through a remote desktop, whose clock moves in steps.
inline Events on_coarse_clock(Events events, input::Duration step) {
  for (input::Event& event : events) event.at -= event.at.time_since_epoch() % step;
  return events;
}

}  // namespace detent::test
