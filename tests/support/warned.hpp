#pragma once

#include <optional>
#include <vector>

#include "wear/device_wear.hpp"

namespace detent::test {

// The first alert and the first question that some use brings about, on any part.
class Warned final : private wear::WearObserver {
 public:
  struct Warning {
    input::MonotonicTime at;
    wear::Part part;
    wear::FaultInUse fault;
  };

  explicit Warned(const std::vector<input::Event>& events) {
    for (const input::Event& event : events) {
      now_ = event.at;
      wear.on_events({&event, 1});
    }
    wear.settle();
  }

  explicit Warned(const std::vector<input::Keystroke>& typing) {
    for (const input::Keystroke& keystroke : typing) {
      now_ = keystroke.at;
      wear.on_keys({&keystroke, 1});
    }
    wear.settle();
  }

  [[nodiscard]] const std::optional<Warning>& first() const {
    return question && (!alert || question->at < alert->at) ? question : alert;
  }

  std::optional<Warning> alert;
  std::optional<Warning> question;
  wear::DeviceWear wear{{.has_wheel = true}, *this};

 private:
  void on_question(wear::Part part) override {
    const wear::Health health = wear.health_of(part);
    if (!question && !health.doubts.empty()) question = {now_, part, health.doubts.front()};
  }

  void on_verdict(wear::Part part, input::MonotonicTime /*at*/,
                  const wear::Judge& /*judge*/) override {
    const wear::Health health = wear.health_of(part);
    if (!alert && !health.faults_in_use.empty()) alert = {now_, part, health.faults_in_use.front()};
  }

  input::MonotonicTime now_;
};

}  // namespace detent::test
