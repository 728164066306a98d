#pragma once

#include "tests/support/timeline.hpp"
#include "wear/device_wear.hpp"

namespace detent::test {

// A wheel, or whichever `part` names, under the real detector and judge, with a record of what they
// found.
class Judged final : private wear::WearObserver {
 public:
  explicit Judged(const input::Description& device = {.has_wheel = true},
                  const wear::JudgeMemories& memories = {})
      : wear{device, *this, memories} {}
  explicit Judged(wear::Part watched, const wear::JudgeMemory& memory = {})
      : part{watched}, wear{{}, *this, {{watched, memory}}} {}

  Judged& scroll(const Events& events) {
    wear.on_events(events);
    wear.settle();
    return *this;
  }
  Judged& scroll(const Timeline& timeline) { return scroll(timeline.events()); }

  Judged& type(const std::vector<input::Keystroke>& keystrokes) {
    wear.on_keys(keystrokes);
    wear.settle();
    return *this;
  }

  [[nodiscard]] wear::Health health() const { return wear.health_of(part); }
  // The names of the keys that are blamed most: "Space, E".
  [[nodiscard]] std::string worst_keys() const {
    std::map<std::string, int> counts;
    for (const wear::Fault& fault : faults) counts[input::key_name(fault.key)] += fault.count;
    std::vector<std::pair<std::string, int>> keys{counts.begin(), counts.end()};
    std::ranges::stable_sort(keys, std::greater{}, [](const auto& key) { return key.second; });
    std::string names;
    for (const auto& [name, count] : keys) names += (names.empty() ? "" : ", ") + name;
    return names;
  }
  [[nodiscard]] const wear::JudgeMemory& memory() const { return wear.judge(part).memory(); }

  wear::Part part = wear::Part::wheel;
  wear::DeviceWear wear;
  std::vector<wear::Fault> faults;  // the doubtful ones too
  std::vector<wear::Reason> dismissed;
  std::vector<wear::State> states;
  std::optional<std::int64_t> first_alert_at;
  std::optional<std::int64_t> first_question_at;

 private:
  void on_fault(wear::Part /*part*/, const wear::Fault& fault, std::int64_t /*counted*/) override {
    faults.push_back(fault);
  }
  void on_dismissed(wear::Part /*part*/, const wear::Dismissal& dismissal) override {
    dismissed.push_back(dismissal.reason);
  }
  void on_question(wear::Part /*part*/) override {
    if (!first_question_at) first_question_at = memory().lifetime.uses;
  }
  void on_verdict(wear::Part judged, input::MonotonicTime /*at*/,
                  const wear::Judge& judge) override {
    if (judged != part) return;
    states.push_back(judge.memory().state);
    if (!first_alert_at && is_faulty(states.back())) first_alert_at = judge.memory().lifetime.uses;
  }
};

}  // namespace detent::test
