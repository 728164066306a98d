#pragma once

#include <systemd/sd-bus.h>

#include <mutex>
#include <thread>
#include <vector>

#include "platform/linux/handles.hpp"
#include "platform/notifier.hpp"
#include "tests/kernel/rig.hpp"

namespace detent::test {

// The user's session bus, with a notification service on it that remembers what it is shown.
class Desktop {
 public:
  Desktop();

  [[nodiscard]] std::vector<platform::Notification> notifications();

 private:
  static int on_call(sd_bus_message* call, void* desktop, sd_bus_error* error);

  Process bus_daemon_{{"dbus-daemon", "--config-file=/session.conf", "--print-address"}};
  platform::Owned<sd_bus, sd_bus_close_unref> bus_;
  std::mutex mutex_;
  std::vector<platform::Notification> shown_;
  std::jthread serving_;
};

}  // namespace detent::test
