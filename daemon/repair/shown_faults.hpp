#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "repair/plan.hpp"
#include "wear/health.hpp"
#include "wear/shape_seen.hpp"

namespace detent::repair {

// One fault of one wheel, button or key, that one of `Rules` can hide.
struct RuleId {
  Sender sender{};  // whose signals are false
  wear::FaultKind fault;
  input::KeyCode brought_by = 0;

  auto operator<=>(const RuleId&) const = default;
};

using Certainty = wear::ShapeSeen::Certainty;

// A detector has seen the shape of such a fault.
struct Match {
  RuleId rule;
  input::MonotonicTime at;
  input::Duration gap{};
  Certainty certainty{};
};

// None for a fault that no rule hides, or that the holds do.
std::optional<Match> match_of(wear::Part part, const wear::ShapeSeen& shape,
                              input::MonotonicTime at);
std::vector<RuleId> rules_against(wear::Part part, const wear::FaultInUse& fault);

// Which of the costly rules one device needs, and their timings. A rule begins when its fault is
// reported, or when the owner has just shown it, and ends after so much use with no report.
class ShownFaults {
 public:
  // What is stored of a rule that is in force.
  struct Rule {
    input::Duration gap{};
    std::int64_t uses_left = 0;
    bool is_sure = false;  // otherwise a habit of the owner's could explain the fault

    bool operator==(const Rule&) const = default;
  };

  // These two return whether a rule has begun, has ended or has another timing.
  bool on_match(const Match& match);
  bool on_use(wear::Part part, std::int64_t uses);

  // For a fault that is known in some other way. With no gap, it keeps the one that it has.
  void begin(const RuleId& given, std::optional<input::Duration> gap = {});
  // Makes sure of the rules that are in force, and begins those whose faults came one after another
  // at some time after `since`.
  void begin_those_shown(input::MonotonicTime since,
                         const std::function<bool(const RuleId&)>& is_meant);
  void end_where(const std::function<bool(const RuleId&)>& is_over);
  void restore(const std::map<RuleId, Rule>& rules);

  [[nodiscard]] const std::map<RuleId, Rule>& in_force() const { return in_force_; }
  // The time of the first match in the run that has led to the latest one.
  [[nodiscard]] input::MonotonicTime first_shown_at(const RuleId& rule) const;

 private:
  struct Seen {
    input::MonotonicTime at;
    input::Duration gap{};
    std::int64_t at_use = 0;
  };

  [[nodiscard]] RuleId as_first_seen(const RuleId& rule) const;
  [[nodiscard]] input::Duration gap_for(const RuleId& rule) const;

  std::map<RuleId, Rule> in_force_;
  std::map<RuleId, std::deque<Seen>> recent_;  // the oldest first
  std::map<wear::Part, std::int64_t> uses_;
};

// Adds one rule to those of its sender.
void add_rule(const RuleId& rule, input::Duration gap, Rules& rules);
Rules rules_for(Sender sender, const ShownFaults& shown);

}  // namespace detent::repair
