#pragma once

#include <systemd/sd-bus.h>

#include <chrono>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "platform/linux/handles.hpp"

namespace detent::platform {

using Connection = Owned<sd_bus, sd_bus_flush_close_unref>;
using Message = Owned<sd_bus_message, sd_bus_message_unref>;
using OpenBus = int (*)(sd_bus**);

// Null if the bus is not there or does not answer.
Connection connect(OpenBus open);

bool has_owner(sd_bus* bus, const char* name);

// Whether the screen saver of that name is running, and covers the screen. `bus` may be null.
bool is_locker_active(sd_bus* bus, const char* name);

// Calls `handler` whenever the name gains, changes or loses its owner.
void follow_owner(sd_bus* bus, const char* name, sd_bus_message_handler_t handler, void* context);
// Tells that handler whether the name now has an owner.
bool has_new_owner(sd_bus_message* signal);

// A connection on a thread of its own, which sleeps until there is a message or work. A bus that
// was never there is tried again with the next work, so that it needs no timer. One that was lost
// is also tried at growing intervals. Make this the last member of what its callbacks use.
class Bus {
 public:
  // Called on the bus's thread; with null when there is no bus.
  using Work = std::function<void(sd_bus*)>;

  // A descriptor to wait on as well.
  struct Extra {
    int fd;
    Work on_readable;
  };

  // `on_connected` runs before any work on each new connection.
  Bus(OpenBus open, Work on_connected, Extra extra = {-1, {}});
  ~Bus();

  void post(Work work);

 private:
  void run();
  void reconnect();
  void wait();

  OpenBus open_;
  Work on_connected_;
  Extra extra_;
  Connection connection_;
  std::optional<std::chrono::milliseconds> retry_delay_;  // while the bus is lost
  Descriptor wake_;
  std::mutex mutex_;
  std::vector<Work> posted_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace detent::platform
