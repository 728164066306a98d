#pragma once

#include <array>

#include "input/event_filter.hpp"
#include "repair/plan.hpp"

// A change of a switch may be held for a while. If the switch changes back in that time, both
// changes are dropped. Times are held / let go / held, in ms, with a tuned hold of 46:
//
//   90/38/10     the release is held, and dropped with the next press
//   90/38/10     with Ctrl down, the release goes soon. The press is held, and dropped with its own
//   900/38/900   with Ctrl down the drag breaks, as it would without repair
//   900/110/900  on a button that has let go for so long before, the release is held for longer
//   90/8/8       a button that is not repaired is debounced as libinput does it
//   17/17/17...  butterfly clicking: the hold is 10 ms until it has been over for five seconds
//
// Where the desktop prefers dropping, the release of a whole click is not held:
//
//   90/38/10     the click is delivered as it comes. The press is held, and dropped with its own
//   90/38/900    that press is delivered after 200 ms, since a finger is on the button
//   5/3/90       the first contact is no whole click, so its release is held
namespace detent::repair {

class SwitchFilter {
 public:
  // For how long this change is held, which is mostly zero.
  [[nodiscard]] input::Duration on_change(const input::Signal& change, Tuning tuning,
                                          input::DesktopNeeds desktop);

 private:
  [[nodiscard]] input::Duration on_press(input::MonotonicTime at, input::Holding holding);
  [[nodiscard]] input::Duration on_release(input::MonotonicTime at, Tuning tuning,
                                           input::DesktopNeeds desktop);
  void look_for_butterfly(input::MonotonicTime at, bool may_be_bounce);

  struct RecentPress {
    input::MonotonicTime at = long_ago;
    bool may_be_bounce = true;
  };

  input::MonotonicTime changed_at_ = long_ago;
  input::MonotonicTime pressed_at_ = long_ago;     // by the finger, and not by a bounce
  input::MonotonicTime bounces_until_ = long_ago;  // a press until then is taken for a bounce
  input::MonotonicTime drag_goes_on_until_ = long_ago;
  input::MonotonicTime butterfly_until_ = long_ago;
  input::Duration tuned_hold_{};
  std::array<RecentPress, 7> recent_{};  // the oldest first
  bool follows_short_break_ = false;
  bool has_broken_hold_ = false;
  bool was_click_delivered_ = false;  // its release was not held, because dropping is preferred
};

}  // namespace detent::repair
