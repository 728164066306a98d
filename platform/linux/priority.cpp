#include "platform/linux/priority.hpp"

#include <spdlog/spdlog.h>
#include <sys/resource.h>

namespace detent::platform {

PriorityRequest::PriorityRequest(Priority priority, std::vector<Thread> threads,
                                 std::function<void()> on_granted)
    : priority_{priority},
      waiting_{std::move(threads)},
      on_granted_{std::move(on_granted)},
      bus_{sd_bus_open_system, [](sd_bus* /*bus*/) {}} {
  bus_.post([this](sd_bus* bus) {
    if (bus != nullptr) ask_for_next(bus);
  });
}

void PriorityRequest::ask_for_next(sd_bus* bus) {
  static constexpr const char* rtkit = "org.freedesktop.RealtimeKit1";
  constexpr std::uint64_t two_minutes_us = 120'000'000;
  const auto [process, thread] = waiting_.back();
  const auto call = [&, ids = std::pair<std::uint64_t, std::uint64_t>{process, thread}](
                        const char* method, const char* types, int level) {
    sd_bus_set_method_call_timeout(bus, two_minutes_us);
    sd_bus_call_method_async(bus, nullptr, rtkit, "/org/freedesktop/RealtimeKit1", rtkit, method,
                             on_answer, this, types, ids.first, ids.second, level);
  };
  if (priority_ == Priority::high) return call("MakeThreadHighPriorityWithPID", "tti", -10);
  // rtkit insists on this limit. The lowest real-time priority is enough, and leaves sound ahead.
  constexpr rlimit longest_run_us{200'000, 200'000};
  prlimit(process, RLIMIT_RTTIME, &longest_run_us, nullptr);
  call("MakeThreadRealtimeWithPID", "ttu", 1);
}

int PriorityRequest::on_answer(sd_bus_message* answer, void* request, sd_bus_error* /*error*/) {
  auto& self = *static_cast<PriorityRequest*>(request);
  const char* work = self.priority_ == Priority::high ? "Listening" : "Repair";
  if (const sd_bus_error* refusal = sd_bus_message_get_error(answer)) {
    spdlog::info("{} stays at ordinary priority, because rtkit did not raise it: {}", work,
                 refusal->name);
    return 0;
  }
  self.waiting_.pop_back();
  if (!self.waiting_.empty()) {
    self.ask_for_next(sd_bus_message_get_bus(answer));
  } else {
    spdlog::info("{} now runs ahead of ordinary programs", work);
    if (self.on_granted_) self.on_granted_();
  }
  return 0;
}

}  // namespace detent::platform
