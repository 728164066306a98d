#include "repair/key_filter.hpp"

#include <algorithm>
#include <utility>

#include "wear/contact.hpp"

namespace detent::repair {

std::optional<input::Duration> KeyFilter::on_change(const input::Signal& change, Tuning tuning,
                                                    input::Holding holding, bool undoes_held) {
  using namespace std::chrono_literals;
  if (change.value != 0) {
    const bool is_bounce = change.at <= bounces_until_;
    if (!is_bounce) pressed_at_ = change.at;
    // After a long press the finger is probably still there, and must not lose its key.
    is_dropping_press_ = is_bounce && !undoes_held && !was_long_press_;
    return is_dropping_press_ ? std::nullopt : std::optional{input::Duration{}};
  }
  const input::Duration length = change.at - pressed_at_;
  const input::Duration quickest_repeat = tuning.strength == Strength::gentle   ? 70ms
                                          : tuning.strength == Strength::strong ? 120ms
                                                                                : 95ms;
  was_long_press_ = length >= wear::shortest_drag / 2;
  bounces_until_ =
      std::max(change.at + 1ms * (was_long_press_ ? tuning.drag_hold_ms : tuning.click_hold_ms),
               pressed_at_ + quickest_repeat);
  if (std::exchange(is_dropping_press_, false)) return std::nullopt;
  return holding == input::Holding::never ? input::Duration{} : bounces_until_ - change.at;
}

}  // namespace detent::repair
