#pragma once

#include "repair/plan.hpp"

// A key's press is never held. Its release is, and is dropped with the next press if that comes
// first. Times are held / let go / held, in ms, with the first hold of 35:
//
//   85/30/25     dropped: the gap is within the hold
//   20/60/25     dropped: no finger presses one key twice within 95 ms
//   900/45/900   dropped: a long press has a longer hold, so the key goes on repeating
//   85/30/25     where another key has ended the hold, the press is dropped, and later its release
namespace detent::repair {

class KeyFilter {
 public:
  // For how long this change is held. None if it is dropped at once. `undoes_held` says that the
  // release before this press is still held.
  [[nodiscard]] std::optional<input::Duration> on_change(const input::Signal& change, Tuning tuning,
                                                         input::Holding holding, bool undoes_held);

 private:
  input::MonotonicTime pressed_at_;  // by the finger, and not by a bounce
  input::MonotonicTime bounces_until_ = input::MonotonicTime::min();
  bool was_long_press_ = false;
  bool is_dropping_press_ = false;
};

}  // namespace detent::repair
