#pragma once

#include <map>
#include <optional>

#include "repair/shown_faults.hpp"

namespace detent::repair {

// Learns the rules from a recording as the daemon does from use. The owner of a device turns repair
// on once its fault is known, so in a second replay each rule begins with the first of the faults
// that led to it.
class RuleReplay {
 public:
  // For a fault or a dismissal. Returns whether a rule could hide it.
  bool on_seen(wear::Part part, const auto& seen) {
    const auto match = match_of(part, wear::ShapeSeen::of(seen), seen.at);
    if (!match) return false;
    const auto before = shown_.in_force();
    if (!shown_.on_match(*match) || is_second_replay_) return true;
    // What has turned out to be another fault needs no rule.
    std::erase_if(starts_, [&](const auto& start) {
      return before.contains(start.second.first) && !shown_.in_force().contains(start.second.first);
    });
    for (const auto& rule : shown_.in_force()) {
      // A rule may have to hold the event before the false one.
      if (!before.contains(rule.first))
        starts_.emplace(shown_.first_shown_at(rule.first) - std::chrono::seconds{1}, rule);
    }
    return true;
  }
  void on_use(wear::Part part, std::int64_t uses) { shown_.on_use(part, uses); }

  void rewind() {
    shown_ = {};
    is_second_replay_ = true;
  }

  [[nodiscard]] Rules rules_at(input::MonotonicTime now, Sender sender) {
    for (; is_second_replay_ && !starts_.empty() && starts_.begin()->first <= now;
         starts_.erase(starts_.begin())) {
      const auto& [rule, state] = starts_.begin()->second;
      shown_.begin(rule, state.gap);
    }
    return rules_for(sender, shown_);
  }

 private:
  ShownFaults shown_;
  std::multimap<input::MonotonicTime, std::pair<RuleId, ShownFaults::Rule>> starts_;
  bool is_second_replay_ = false;
};

}  // namespace detent::repair
