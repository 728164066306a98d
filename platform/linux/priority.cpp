#include "platform/linux/priority.hpp"

#include <sys/resource.h>

#include "platform/linux/bus.hpp"

namespace detent::platform {

void accept_real_time_limit() {
  constexpr rlimit limit{200'000, 200'000};
  setrlimit(RLIMIT_RTTIME, &limit);
}

// The lowest priority is enough, and leaves sound ahead.
bool ask_for_real_time(pid_t process, pid_t thread) {
  constexpr const char* rtkit = "org.freedesktop.RealtimeKit1";
  const Connection bus = connect(sd_bus_open_system);
  return bus && sd_bus_call_method(bus.get(), rtkit, "/org/freedesktop/RealtimeKit1", rtkit,
                                   "MakeThreadRealtimeWithPID", nullptr, nullptr, "ttu",
                                   static_cast<std::uint64_t>(process),
                                   static_cast<std::uint64_t>(thread), 1U) >= 0;
}

}  // namespace detent::platform
