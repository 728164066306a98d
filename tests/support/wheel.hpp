#pragma once

#include "tests/support/timeline.hpp"
#include "wear/device_wear.hpp"

namespace detent::test {

// A wheel under the real detector and judge, with a record of what they found.
class Wheel final : private wear::WearObserver {
 public:
  explicit Wheel(const input::Description& device = {.has_wheel = true},
                 const wear::JudgeMemories& memories = {})
      : wear{device, *this, memories} {}

  Wheel& scroll(const Events& events) {
    wear.on_events(events);
    wear.settle();
    return *this;
  }
  Wheel& scroll(const Timeline& timeline) { return scroll(timeline.events()); }

  [[nodiscard]] wear::Health health() const { return wear.health_of(wear::Part::wheel); }
  [[nodiscard]] const wear::JudgeMemory& memory() const {
    return wear.judge(wear::Part::wheel).memory();
  }

  wear::DeviceWear wear;
  std::vector<wear::Fault> faults;  // the doubtful ones too
  std::vector<wear::State> states;
  std::optional<std::int64_t> first_alert_at;

 private:
  void on_fault(wear::Part /*part*/, const wear::Fault& fault, bool /*counted*/) override {
    faults.push_back(fault);
  }
  void on_verdict(wear::Part /*part*/, input::MonotonicTime /*at*/,
                  const wear::Judge& judge) override {
    states.push_back(judge.memory().state);
    if (!first_alert_at && is_faulty(states.back())) first_alert_at = judge.memory().lifetime.uses;
  }
};

}  // namespace detent::test
