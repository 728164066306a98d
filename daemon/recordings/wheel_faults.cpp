#include "recordings/wheel_faults.hpp"

#include <algorithm>

namespace detent::recordings {

using input::Event;

namespace {

bool is_edge_of_stroke(const std::vector<Event>& events, std::size_t index) {
  constexpr std::chrono::milliseconds stroke_pause{200};
  const bool opens = index == 0 || events[index].at - events[index - 1].at >= stroke_pause;
  const bool closes =
      index + 1 == events.size() || events[index + 1].at - events[index].at >= stroke_pause;
  return opens || closes;
}

}  // namespace

std::vector<Event> with_faults(const std::vector<Event>& events, const WheelFaults& faults,
                               Dice& dice) {
  std::vector<Event> worn;
  int still_to_reverse = 0;
  for (std::size_t i = 0; i < events.size(); ++i) {
    Event event = events[i];
    if (event.type == input::EventType::wheel && (!faults.only_down || event.value < 0)) {
      if (dice.chance(faults.reversed_run)) still_to_reverse = dice.whole(2, 4);
      if (dice.chance(faults.bounce)) {
        worn.push_back({event.at + dice.ms(2, 30), event.type, -event.value});
      }
      if (still_to_reverse > 0 || dice.chance(faults.reversed) ||
          (is_edge_of_stroke(events, i) && dice.chance(faults.reversed_edge))) {
        event.value = -event.value;
      }
      still_to_reverse = std::max(0, still_to_reverse - 1);
    }
    worn.push_back(event);
  }
  std::ranges::stable_sort(worn, {}, &Event::at);
  return worn;
}

}  // namespace detent::recordings
