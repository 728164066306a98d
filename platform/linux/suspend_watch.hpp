#pragma once

#include <chrono>
#include <ctime>

#include "input/clock.hpp"

namespace detent::platform {

// The monotonic clock stands still during suspend, so the ticks on either side of a night's sleep
// can look milliseconds apart. The boot clock runs on, and the difference gives it away without
// any wake-up of its own.
class SuspendWatch {
 public:
  [[nodiscard]] bool slept_since_last_asked() {
    constexpr std::chrono::milliseconds shortest_sleep{100};
    const auto before = asleep_;
    asleep_ = time_asleep();
    return asleep_ - before > shortest_sleep;
  }

 private:
  static std::chrono::nanoseconds time_asleep() {
    timespec boot{};
    clock_gettime(CLOCK_BOOTTIME, &boot);
    return std::chrono::seconds{boot.tv_sec} + std::chrono::nanoseconds{boot.tv_nsec} -
           input::monotonic_now().time_since_epoch();
  }

  std::chrono::nanoseconds asleep_ = time_asleep();
};

}  // namespace detent::platform
