#pragma once

#include <sys/types.h>

#include <functional>
#include <vector>

#include "platform/linux/bus.hpp"

namespace detent::platform {

enum class Priority {
  high,       // a larger share of the processor
  real_time,  // the kernel ends the process if the thread runs for 200 ms without sleeping
};

// Asks the desktop's rtkit to raise some threads' priority. Nobody waits for the answer, which can
// take many seconds when rtkit and polkit have yet to start. The outcome is logged.
class PriorityRequest {
 public:
  struct Thread {
    pid_t process;
    pid_t id;
  };

  // `on_granted` is called on another thread, once all have their priority.
  PriorityRequest(Priority priority, std::vector<Thread> threads,
                  std::function<void()> on_granted = {});

 private:
  void ask_for_next(sd_bus* bus);
  static int on_answer(sd_bus_message* answer, void* request, sd_bus_error* error);

  Priority priority_;
  std::vector<Thread> waiting_;
  std::function<void()> on_granted_;
  Bus bus_;
};

}  // namespace detent::platform
