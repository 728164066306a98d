#pragma once

#include <functional>

#include "platform/windows/win32.hpp"

namespace detent::platform {

// The calls on a thread's message queue, so that a test can stand in for Windows.
struct MessageQueue {
  std::function<DWORD(UINT)> status = GetQueueStatus;
  std::function<DWORD(DWORD, const HANDLE*, DWORD, DWORD, DWORD)> wait =
      MsgWaitForMultipleObjectsEx;
};

// Sleeps until there is a message, or `event` is set, and returns whether it is. `event` may be
// null.
//
// GetRawInputBuffer empties the queue, but can leave it marked as holding raw input, and a wait for
// whatever is there would then never sleep. So raw input ends the wait only if it has come since
// `mark_raw_input_seen`. Other messages also do if they were left in the queue.
inline bool wait_for_message(HANDLE event, const MessageQueue& queue = {}) {
  const bool has_others = HIWORD(queue.status(QS_ALLINPUT & ~QS_RAWINPUT)) != 0;
  const DWORD events = event != nullptr ? 1 : 0;
  return queue.wait(events, &event, has_others ? 0 : INFINITE, QS_ALLINPUT, 0) == WAIT_OBJECT_0 &&
         events > 0;
}

// Call it just before raw input is read, and take no message between that and the next wait.
inline void mark_raw_input_seen(const MessageQueue& queue = {}) { queue.status(QS_RAWINPUT); }

}  // namespace detent::platform
