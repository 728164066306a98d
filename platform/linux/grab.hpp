#pragma once

#include <stdexcept>

#include "platform/linux/tap.hpp"
#include "platform/relay.hpp"

namespace detent::platform {

struct NeedsPermit : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Event descriptors by which another thread wakes a grab.
struct GrabAlarms {
  int stop = -1;
  int plan_changed = -1;
};

// Grabs the request's node and passes it on through a clone, taking no lock while it holds the
// grab. It ends when `stop` becomes readable, or when the guard has freed the mouse, and returns
// whether it was the guard. Throws std::runtime_error.
bool grab_and_pass_on(const RelayRequest& request, GrabAlarms alarms, Tap& tap);

}  // namespace detent::platform
