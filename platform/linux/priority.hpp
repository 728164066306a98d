#pragma once

#include <sys/eventfd.h>
#include <sys/types.h>

#include <atomic>
#include <functional>
#include <vector>

#include "input/time.hpp"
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

  // `on_change` is called on another thread, when all have their priority or have lost it.
  PriorityRequest(Priority priority, std::vector<Thread> threads,
                  std::function<void(bool is_granted)> on_change = {});

  // rtkit often takes the end of a suspend for a runaway thread. It then takes every priority away,
  // and refuses for five minutes. So one of the threads calls this while it is at work, and the
  // request is made again, less and less often, until it is granted. It takes no lock.
  void renew(input::MonotonicTime now);

 private:
  [[nodiscard]] bool has_priority() const;
  void ask(sd_bus* bus);
  void ask_for_next(sd_bus* bus);
  static int on_answer(sd_bus_message* answer, void* request, sd_bus_error* error);

  Priority priority_;
  std::vector<Thread> threads_;
  std::function<void(bool)> on_change_;
  // For `renew`.
  input::MonotonicTime look_at_;
  input::Duration patience_{};
  std::atomic<bool> is_worth_asking_ = false;  // rtkit is there, and has answered
  Descriptor ask_again_{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  // For the bus's thread.
  std::vector<Thread> waiting_;
  bool was_refused_ = false;
  Bus bus_;
};

}  // namespace detent::platform
