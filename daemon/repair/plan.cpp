#include "repair/plan.hpp"

#include <algorithm>
#include <cmath>

namespace detent::repair {

void HoldTuner::on_fault(const wear::Fault& chatter, Tuning& tuning) {
  if (!chatter.window) return;
  // The next bounce may be a little longer than this one.
  const double gap = input::to_ms(*chatter.window);
  const double needed = std::clamp<double>(std::ceil(gap + std::max(3.0, gap / 5)),
                                           Tuning::shortest_hold_ms, Tuning::longest_hold_ms);
  const auto followed = [needed](double hold) {
    return static_cast<std::uint8_t>(std::max(needed, hold - (hold - needed) / 16));
  };
  // A hold that broken drags have made longer is not shortened by faults of another kind.
  const bool is_break = chatter.reason == wear::Reason::broken_hold;
  if (is_break || tuning.drag_hold_ms == tuning.click_hold_ms)
    tuning.drag_hold_ms = followed(tuning.drag_hold_ms);
  if (!is_break) tuning.click_hold_ms = followed(tuning.click_hold_ms);
  tuning.drag_hold_ms = std::max(tuning.drag_hold_ms, tuning.click_hold_ms);
}

void HoldTuner::on_press(Tuning& tuning) {
  if (++presses_ < 200) return;
  presses_ = 0;
  for (std::uint8_t* hold : {&tuning.click_hold_ms, &tuning.drag_hold_ms}) {
    if (*hold > Tuning::shortest_hold_ms) --*hold;
  }
}

}  // namespace detent::repair
