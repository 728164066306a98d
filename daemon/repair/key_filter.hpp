#pragma once

#include "repair/plan.hpp"

// A key's release is held, and is dropped with the next press if that comes first. A press is held
// only if it closely follows the same key's release, and is then dropped if it is over soon. Times
// are held / let go / held, in ms, with the first hold of 35:
//
//   85/30/25     dropped: the gap is within the hold
//   20/60/25     dropped: no finger presses one key twice within 95 ms
//   900/45/900   dropped: a long press has a longer hold, so the key goes on repeating
//   85/30/25     where another key has ended the hold, the press is held, and dropped
//   85/30/900    the same, but the finger is still there, so the press is delivered
//   90/80/30     on a key that has echoed late before, the press is held, and dropped
//
// Ctrl, Shift, Alt and Super change what a click on another device does, and that click cannot be
// made to wait. So they are held for only as long as no hand can notice.
namespace detent::repair {

class KeyFilter {
 public:
  // For how long this change is held, which is mostly zero for a press.
  [[nodiscard]] input::Duration on_change(const input::Signal& change, const Tuning& tuning);
  // Whether the key's last press was a bounce, if it was no true one. It may be a late echo
  // instead.
  [[nodiscard]] bool may_have_bounced() const { return echoes_until_ == long_ago; }

 private:
  [[nodiscard]] input::Duration on_press(input::MonotonicTime at, const Tuning& tuning);
  [[nodiscard]] input::Duration on_release(input::MonotonicTime at, const Tuning& tuning);

  input::MonotonicTime pressed_at_ = long_ago;  // by the finger, and not by a bounce
  input::MonotonicTime released_at_ = long_ago;
  input::MonotonicTime bounces_until_ = long_ago;
  input::MonotonicTime echoes_until_ = long_ago;  // a release until then ends a late echo
  input::Duration last_length_{};                 // of the last press that was no late echo
};

}  // namespace detent::repair
