#include "recordings/shape_faults.hpp"

#include <algorithm>
#include <chrono>
#include <optional>

namespace detent::recordings {
namespace {

using namespace std::chrono_literals;
using input::Event;
using input::EventType;
using input::Keystroke;

input::Duration time_of(Strikes strikes, Dice& dice) {
  return dice.ms(strikes.least_ms, strikes.most_ms);
}

template <class Change>
std::vector<Change> in_order(std::vector<Change> changes) {
  std::ranges::stable_sort(changes, {}, &Change::at);
  return changes;
}

}  // namespace

std::vector<Event> with_repeats(const std::vector<Event>& events, Strikes strikes, Dice& dice) {
  std::vector<Event> worn = events;
  for (const Event& event : events) {
    if (event.type == EventType::wheel && dice.chance(strikes.share))
      worn.push_back({event.at + time_of(strikes, dice), event.type, event.value});
  }
  return in_order(std::move(worn));
}

std::vector<Event> with_wrong_starts(const std::vector<Event>& events, Strikes strikes,
                                     Dice& dice) {
  std::vector<Event> worn = events;
  std::optional<input::MonotonicTime> last;
  for (const Event& event : events) {
    if (event.type != EventType::wheel) continue;
    if (last && event.at - *last >= 1500ms && dice.chance(strikes.share)) {
      worn.push_back({event.at - time_of(strikes, dice), event.type,
                      event.value > 0 ? -input::notch : input::notch});
    }
    last = event.at;
  }
  return in_order(std::move(worn));
}

std::vector<Event> with_stray_ticks(const std::vector<Event>& events, Strikes strikes, Dice& dice) {
  std::vector<Event> worn = events;
  for (auto at = events.front().at; (at += time_of(strikes, dice)) < events.back().at;)
    worn.push_back(
        {at, EventType::wheel, dice.chance(strikes.share) ? input::notch : -input::notch});
  return in_order(std::move(worn));
}

std::vector<Event> with_stray_clicks(const std::vector<Event>& events, Strikes strikes,
                                     Dice& dice) {
  std::vector<Event> worn = events;
  input::MonotonicTime at = events.front().at + time_of(strikes, dice);
  for (const Event& event : events) {
    if (event.type != EventType::left) continue;
    for (; at + 20ms < event.at; at += time_of(strikes, dice)) {
      if (event.value == 0) continue;
      worn.insert(worn.end(), {{at, event.type, 1}, {at + dice.ms(4, 20), event.type, 0}});
    }
    if (at <= event.at) at += time_of(strikes, dice);
  }
  return in_order(std::move(worn));
}

std::vector<Event> with_long_breaks(const std::vector<Event>& events, Strikes strikes, Dice& dice) {
  std::vector<Event> worn = events;
  std::optional<input::MonotonicTime> down;
  for (const Event& event : events) {
    if (event.type != EventType::left) continue;
    if (down && event.value == 0 && event.at - *down > 1s && dice.chance(strikes.share)) {
      const input::MonotonicTime middle = *down + (event.at - *down) / 2;
      worn.insert(worn.end(),
                  {{middle, event.type, 0}, {middle + time_of(strikes, dice), event.type, 1}});
    }
    down = event.value != 0 ? std::optional{event.at} : std::nullopt;
  }
  return in_order(std::move(worn));
}

std::vector<Keystroke> with_late_echoes(const std::vector<Keystroke>& typing, input::KeyCode key,
                                        Strikes strikes, Dice& dice) {
  std::vector<Keystroke> worn = typing;
  for (auto one = typing.begin(); one != typing.end(); ++one) {
    if (one->is_down || (key != 0 && one->key != key) || !dice.chance(strikes.share)) continue;
    const input::MonotonicTime down = one->at + time_of(strikes, dice);
    const input::MonotonicTime up = down + dice.ms(20, 40);
    const auto next = std::ranges::find(one + 1, typing.end(), one->key, &Keystroke::key);
    if (next == typing.end() || next->at > up)
      worn.insert(worn.end(), {{down, one->key, true}, {up, one->key, false}});
  }
  return in_order(std::move(worn));
}

std::vector<Keystroke> with_ghost(const std::vector<Keystroke>& typing, input::KeyCode key,
                                  input::KeyCode ghost, Strikes strikes, Dice& dice) {
  std::vector<Keystroke> worn = typing;
  bool has_ghost = false;
  for (const Keystroke& one : typing) {
    if (one.key != key) continue;
    if (one.is_down) has_ghost = dice.chance(strikes.share);
    if (has_ghost) worn.push_back({one.at + time_of(strikes, dice), ghost, one.is_down});
  }
  return in_order(std::move(worn));
}

}  // namespace detent::recordings
