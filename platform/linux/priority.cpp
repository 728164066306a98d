#include "platform/linux/priority.hpp"

#include <sched.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <utility>

namespace detent::platform {

PriorityRequest::PriorityRequest(Priority priority, std::vector<Thread> threads,
                                 std::function<void(bool)> on_change)
    : priority_{priority},
      threads_{std::move(threads)},
      on_change_{std::move(on_change)},
      bus_{sd_bus_open_system, [](sd_bus* /*bus*/) {}, {ask_again_.get(), [this](sd_bus* bus) {
                                                          ask(bus);
                                                        }}} {
  bus_.post([this](sd_bus* bus) { ask(bus); });
}

// Of the calling thread. rtkit takes it from all of them together.
bool PriorityRequest::has_priority() const {
  if (priority_ == Priority::high) return getpriority(PRIO_PROCESS, 0) < 0;
  return (sched_getscheduler(0) & ~SCHED_RESET_ON_FORK) != SCHED_OTHER;
}

void PriorityRequest::renew(input::MonotonicTime now) {
  constexpr input::Duration shortest_patience = std::chrono::seconds{5};
  constexpr input::Duration longest_patience = std::chrono::minutes{10};
  if (now < look_at_ || !is_worth_asking_) return;
  if (has_priority()) {
    patience_ = {};
  } else {
    patience_ = std::clamp(2 * patience_, shortest_patience, longest_patience);
    is_worth_asking_ = false;
    eventfd_write(ask_again_.get(), 1);
  }
  look_at_ = now + std::max(patience_, shortest_patience);
}

void PriorityRequest::ask(sd_bus* bus) {
  eventfd_t count = 0;
  if (eventfd_read(ask_again_.get(), &count) == 0 && on_change_) on_change_(false);
  waiting_ = threads_;
  if (bus != nullptr) ask_for_next(bus);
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
    if (!std::exchange(self.was_refused_, true)) {
      spdlog::info("{} stays at ordinary priority, because rtkit did not raise it: {}", work,
                   refusal->name);
    }
    self.is_worth_asking_ = sd_bus_error_has_name(refusal, SD_BUS_ERROR_SERVICE_UNKNOWN) == 0;
    return 0;
  }
  self.waiting_.pop_back();
  if (!self.waiting_.empty()) {
    self.ask_for_next(sd_bus_message_get_bus(answer));
  } else {
    spdlog::info("{} now runs ahead of ordinary programs", work);
    self.was_refused_ = false;
    self.is_worth_asking_ = true;
    if (self.on_change_) self.on_change_(true);
  }
  return 0;
}

}  // namespace detent::platform
