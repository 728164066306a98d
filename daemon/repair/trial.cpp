#include "repair/trial.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "repair/remapped_filter.hpp"
#include "repair/rule_replay.hpp"
#include "wear/parts.hpp"

namespace detent::repair {
namespace {

using input::Event;
using input::EventType;
using input::MonotonicTime;

// Runs one part's detector, and compares what it finds with what the filter did.
class PartTrial final : private wear::DetectorSink {
 public:
  PartTrial(EventType type, Tuning given)
      : tuning{given},
        longest{given},
        type_{type},
        part_{part_for(type)},
        detector_{wear::spec_of(part_).make_detector()} {
    for (std::size_t i = 0; i < is_needed_.size(); ++i)
      is_needed_.at(i) = detector_->needs(static_cast<EventType>(i));
  }

  void on_event(const Event& event) {
    if (is_needed_.at(static_cast<std::size_t>(event.type))) detector_->on_event(event, *this);
  }

  void on_outcome(const Event& event, bool was_dropped, input::Duration delay) {
    if (!was_dropped && delay > input::Duration{}) {
      ++effect.delayed;
      effect.longest_delay = std::max(effect.longest_delay, delay);
    }
    if (event.value == 0) return;  // a release is counted with its press
    outcomes_.emplace_back(event, was_dropped);
    if (outcomes_.size() > longest_wait) count_oldest();
  }

  void finish() {
    detector_->settle(*this);
    while (!outcomes_.empty()) count_oldest();
  }

  Tuning tuning;   // as the faults so far have left it
  Tuning longest;  // the longest holds that it has had
  RuleReplay rules;
  Effect effect;

 private:
  // A detector has decided on an event once this many of its part have followed.
  static constexpr std::size_t longest_wait = 4096;

  void count_oldest() {
    const auto [event, was_dropped] = outcomes_.front();
    outcomes_.pop_front();
    const auto run = runs_.lower_bound(event.at);
    const bool is_false = run != runs_.end() && run->second.at <= event.at &&
                          std::int64_t{run->second.value} * event.value >= 0;
    ++effect.events;
    if (is_false) ++effect.false_events;
    if (was_dropped) ++(is_false ? effect.false_removed : effect.true_lost);
  }

  // A value of zero stands for either direction.
  void add_run(const Event& first, MonotonicTime end) {
    runs_[end] = first;
    if (runs_.size() > 2 * longest_wait) runs_.erase(runs_.begin());
  }

  void on_use(MonotonicTime /*at*/, std::int32_t count, bool /*up*/) override {
    rules.on_use(part_, count);
    tuner_.on_press(tuning);
  }

  void on_fault(const wear::Fault& fault) override {
    const auto& [events, first, count] = fault.evidence;
    if (rules.on_seen(part_, fault)) return add_run({fault.at, type_, 0}, fault.at);
    if (type_ == EventType::wheel && count > 0)
      return add_run(events.at(first), events.at(first + count - 1).at);
    HoldTuner::on_fault(fault, tuning);
    longest = with_longer_holds(longest, tuning);
    add_run({fault.at, type_, 1}, fault.at);
  }

  void on_dismissed(const wear::Dismissal& dismissal) override {
    const bool is_hidden_by_rule = rules.on_seen(part_, dismissal) &&
                                   rules.rules_at(dismissal.at, sender_of(type_)) != Rules{};
    if (is_hidden_by_rule || dismissal.reason == wear::Reason::same_click)
      add_run({dismissal.at, type_, 0}, dismissal.at);
  }

  EventType type_;
  wear::Part part_;
  HoldTuner tuner_;
  std::unique_ptr<wear::Detector> detector_;
  std::array<bool, names_of(EventType{}).size()> is_needed_{};
  std::deque<std::pair<Event, bool>> outcomes_;  // each with whether it was dropped
  std::map<MonotonicTime, Event> runs_;  // the first event of each false run, by the run's end
};

// The trials of the parts that are on.
using Trials = std::map<EventType, PartTrial>;

Trials trials_for(const Plan& plan) {
  Trials trials;
  for (const EventType type : covered) {
    if (plan[type].is_in_use()) trials.try_emplace(type, type, plan[type]);
  }
  return trials;
}

struct Tuned {
  Plan last;
  Plan longest;
  std::map<EventType, RuleReplay> rules;
};

Tuned tune(const Replay& replay, const Plan& plan) {
  Tuned tuned{plan, plan};
  Trials trials = trials_for(plan);
  if (trials.empty()) return tuned;
  replay([&trials](std::span<const Event> events) {
    for (auto& [type, part] : trials) {
      for (const Event& event : events) part.on_event(event);
    }
  });
  for (auto& [type, part] : trials) {
    part.finish();
    tuned.rules[type] = part.rules;
    if (type == EventType::wheel) continue;  // it has no holds
    tuned.last[type] = part.tuning;
    tuned.longest[type] = part.longest;
  }
  return tuned;
}

}  // namespace

Plan every_part(Strength strength) {
  Plan plan;
  for (const EventType type : covered) plan[type].is_on = true;
  plan[EventType::wheel].strength = strength;
  return plan;
}

Plan tuned_to(const Replay& replay, Plan plan) {
  plan[EventType::wheel] = {};  // its filter learns as it goes
  return tune(replay, plan).last;
}

// Live repair begins with holds that earlier faults have tuned. A recording has no earlier faults,
// so its holds begin as the longest that it needs, and fall no lower than those that it ends with.
Trial try_repair(const Replay& replay, const Plan& plan, const OnDecision& on_decision,
                 input::Pace pace) {
  const Tuned tuned = tune(replay, plan);
  Trial trial{tuned.last};
  Trials trials = trials_for(tuned.longest);
  for (auto& [type, part] : trials) {
    part.rules = tuned.rules.at(type);
    part.rules.rewind();
  }
  const auto count = [&](const input::Decision& decision, MonotonicTime at) {
    const Event event = *decision.signal.event();
    if (on_decision) on_decision(decision, at);
    if (const auto part = trials.find(event.type); part != trials.end())
      part->second.on_outcome(event, decision.is_dropped, at - event.at);
  };
  RemappedFilter filter{pace, count};
  replay([&](std::span<const Event> events) {
    for (const Event& event : events) {
      Tuning tuning;
      for (auto& [type, part] : trials) {
        part.on_event(event);
        if (type != event.type) continue;
        tuning = with_holds_of_strength(with_longer_holds(part.tuning, tuned.last[type]));
        tuning.rules = part.rules.rules_at(event.at, sender_of(type));
      }
      filter.on_signal(input::Signal::of(event), tuning);
    }
  });
  filter.finish();
  for (auto& [type, part] : trials) {
    part.finish();
    trial.effects[type] = part.effect;
  }
  return trial;
}

}  // namespace detent::repair
