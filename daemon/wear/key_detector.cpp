#include "wear/key_detector.hpp"

#include <algorithm>
#include <utility>

namespace detent::wear {
namespace {

using namespace std::chrono_literals;

// Up and down again within this is beyond a finger, however light the trigger.
constexpr input::Duration impossible_cycle = 20ms;
constexpr std::int64_t suspicion_presses = 20'000;

// The gap, with the shorter of the presses beside it.
input::Duration cycle_of(const Evidence& evidence) {
  const auto& events = evidence.events;
  const input::Duration before = events[2].at - events[0].at;
  return events.size() > 3 ? std::min(before, events[3].at - events[1].at) : before;
}

}  // namespace

// Stands between one key's contact and the findings.
class KeyDetector::Sieve final : public Findings {
 public:
  Sieve(KeyDetector& detector, input::KeyCode key, Findings& findings)
      : detector_{detector}, key_{key}, findings_{findings} {}

  void on_use(input::MonotonicTime at, std::int32_t count, bool up) override {
    ++detector_.presses_;
    findings_.on_use(at, count, up);
  }
  void on_fault(const Fault& fault) override { detector_.weigh(key_, fault, findings_); }

 private:
  KeyDetector& detector_;
  input::KeyCode key_;
  Findings& findings_;
};

void KeyDetector::settle_where(const auto& is_due, Findings& findings) {
  for (auto entry = contacts_.begin(); entry != contacts_.end();) {
    auto& [key, contact] = *entry;
    const bool settles = is_due(contact);
    if (Sieve sieve{*this, key, findings}; settles) contact.settle(habit_, sieve);
    entry = settles && !contact.is_held() ? contacts_.erase(entry) : std::next(entry);
  }
}

void KeyDetector::on_event(const input::Event& event, Findings& findings) {
  if (event.type != input::EventType::gap) return;
  settle_where([](const Contact& contact) { return !contact.is_held(); }, findings);
  contacts_.clear();
}

void KeyDetector::on_key(const input::Keystroke& keystroke, Findings& findings) {
  settle_where([&](const Contact& contact) { return contact.is_at_rest(keystroke.at); }, findings);
  Sieve sieve{*this, keystroke.key, findings};
  contacts_[keystroke.key].on_change(keystroke.at, keystroke.is_down, habit_, sieve);
}

void KeyDetector::settle(Findings& findings) {
  settle_where([](const Contact& /*contact*/) { return true; }, findings);
}

void KeyDetector::weigh(input::KeyCode key, Fault fault, Findings& findings) {
  if (!fault.certain || fault.breaks_hold) {
    trigger_.burst_at = fault.at;
    return;
  }
  if (trigger_.follows_burst(fault.at) && cycle_of(fault.evidence) > impossible_cycle) return;
  fault.key = key;
  fault.evidence = {};

  const auto [entry, is_new] = suspects_.try_emplace(key);
  Suspect& suspect = entry->second;
  const bool is_first = is_new || presses_ - suspect.last_press > suspicion_presses;
  suspect.last_press = presses_;
  if (is_first) {
    suspect.first = fault;
    return;
  }
  if (suspect.first) findings.on_fault(*std::exchange(suspect.first, std::nullopt));
  findings.on_fault(fault);
}

}  // namespace detent::wear
