#include "repair/key_filter.hpp"

#include <algorithm>

#include "wear/contact.hpp"
#include "wear/shapes.hpp"

namespace detent::repair {
namespace {

using namespace std::chrono_literals;
using input::Duration;

constexpr Duration shortest_long_press = wear::shortest_drag / 2;
constexpr Duration longest_bounced_press = 80ms;
constexpr Duration longest_wait_for_echo = wear::longest_late_echo + 1ms;

// No finger presses one key twice within this time.
Duration quickest_repeat(Strength strength) {
  if (strength == Strength::gentle) return 70ms;
  return strength == Strength::strong ? 120ms : 95ms;
}

// A second tap of Super closes the menu that the first has opened, so its presses may wait.
bool must_not_wait(const input::Signal& change) {
  constexpr input::KeyCode left_super = 125;
  const input::KeyCode key = key_in(change.sender).value_or(0);
  return wear::is_modifier(key) && (change.value == 0 || key < left_super);
}

}  // namespace

Duration KeyFilter::on_change(const input::Signal& change, const Tuning& tuning) {
  const Duration hold =
      change.value != 0 ? on_press(change.at, tuning) : on_release(change.at, tuning);
  return must_not_wait(change) ? std::min<Duration>(hold, 1ms * Tuning::shortest_hold_ms) : hold;
}

Duration KeyFilter::on_press(input::MonotonicTime at, const Tuning& tuning) {
  echoes_until_ = long_ago;
  // After a long press the finger is probably still there, and must not wait for its key.
  if (at <= bounces_until_)
    return last_length_ < shortest_long_press ? longest_bounced_press : Duration{};
  pressed_at_ = at;
  if (tuning.rules.echo_ms == 0 || at - released_at_ > 1ms * tuning.rules.echo_ms) return {};
  // A finger that taps a key twice holds it about as long each time.
  const Duration wait = std::min(longest_wait_for_echo, last_length_ / 4 * 3);
  echoes_until_ = at + wait;
  return wait;
}

Duration KeyFilter::on_release(input::MonotonicTime at, const Tuning& tuning) {
  released_at_ = at;
  if (at > echoes_until_) last_length_ = at - pressed_at_;
  bounces_until_ = long_ago;
  if (!tuning.is_on || at <= echoes_until_) return {};
  const bool was_long = last_length_ >= shortest_long_press;
  bounces_until_ = std::max(at + 1ms * (was_long ? tuning.drag_hold_ms : tuning.click_hold_ms),
                            pressed_at_ + quickest_repeat(tuning.strength));
  return bounces_until_ - at;
}

}  // namespace detent::repair
