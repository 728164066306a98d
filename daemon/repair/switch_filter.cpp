#include "repair/switch_filter.hpp"

#include <algorithm>

#include "wear/contact.hpp"
#include "wear/shapes.hpp"

namespace detent::repair {
namespace {

using namespace std::chrono_literals;
using input::Duration;
using input::Holding;

// libinput holds a change that follows another within the first of these. Once a held button has
// opened for less than the second, it holds every release for that long.
constexpr Duration desktop_debounce = 25ms;
constexpr Duration short_break = 12ms;

constexpr Duration longest_false_press = 45ms;
// A click that has broken in the middle is over within this time.
constexpr Duration longest_rest_of_click = 200ms;

constexpr bool is_whole_click(Duration length) {
  return length >= desktop_debounce && length < wear::shortest_drag / 2;
}

// Seven presses in this time, with three that are no bounces, are ten clicks a second.
constexpr Duration longest_butterfly = 700ms;
constexpr int fewest_true_presses = 3;
constexpr Duration butterfly_memory = 5s;

}  // namespace

Duration SwitchFilter::on_change(const input::Signal& change, Tuning tuning,
                                 input::DesktopNeeds desktop) {
  const Duration since_change = change.at - changed_at_;
  Duration hold{};
  if (change.value != 0) {
    look_for_butterfly(change.at, since_change <= std::max(tuned_hold_, desktop_debounce));
    hold = on_press(change.at, desktop.holding);
  } else {
    hold = on_release(change.at, tuning, desktop);
  }
  changed_at_ = change.at;
  const bool is_debounced =
      desktop.needs_debouncing && since_change < desktop_debounce && change.at > butterfly_until_;
  return is_debounced ? std::max(hold, desktop_debounce) : hold;
}

Duration SwitchFilter::on_press(input::MonotonicTime at, Holding holding) {
  const Duration length_before = changed_at_ - pressed_at_;
  follows_short_break_ = at - changed_at_ < short_break && length_before >= desktop_debounce;
  if (at > bounces_until_) {
    if (at > drag_goes_on_until_) pressed_at_ = at;
    return Duration{};
  }
  if (holding != Holding::never)
    return was_click_delivered_ ? longest_rest_of_click : longest_false_press;
  // After anything but a whole click, this press may be the one that the finger goes on holding.
  return is_whole_click(length_before) ? longest_false_press : Duration{};
}

Duration SwitchFilter::on_release(input::MonotonicTime at, Tuning tuning,
                                  input::DesktopNeeds desktop) {
  has_broken_hold_ =
      has_broken_hold_ || (follows_short_break_ && at - changed_at_ >= desktop_debounce);
  const bool was_drag = at - pressed_at_ >= wear::shortest_drag;
  tuned_hold_ = 1ms * (!tuning.is_on ? 0 : was_drag ? tuning.drag_hold_ms : tuning.click_hold_ms);
  Duration hold = tuned_hold_;
  if (at <= butterfly_until_ && !was_drag)
    hold = std::min<Duration>(hold, 1ms * Tuning::shortest_hold_ms);
  bounces_until_ = tuning.is_on ? at + hold : long_ago;
  const bool may_let_go = tuning.rules.break_ms > 0 && at - pressed_at_ >= wear::shortest_hold &&
                          desktop.holding == Holding::freely;
  if (may_let_go) hold = std::max<Duration>(hold, 1ms * tuning.rules.break_ms);
  drag_goes_on_until_ = may_let_go ? at + hold : long_ago;

  if (desktop.needs_debouncing && has_broken_hold_) hold = std::max(hold, short_break);
  was_click_delivered_ = desktop.prefers_dropping && is_whole_click(at - pressed_at_);
  if (desktop.holding == Holding::never || was_click_delivered_) return {};
  return desktop.holding == Holding::briefly ? std::min(hold, short_break) : hold;
}

void SwitchFilter::look_for_butterfly(input::MonotonicTime at, bool may_be_bounce) {
  std::shift_left(recent_.begin(), recent_.end(), 1);
  recent_.back() = {at, may_be_bounce};
  if (at - recent_.front().at <= longest_butterfly &&
      std::ranges::count(recent_, false, &RecentPress::may_be_bounce) >= fewest_true_presses)
    butterfly_until_ = at + butterfly_memory;
}

}  // namespace detent::repair
