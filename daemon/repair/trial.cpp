#include "repair/trial.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "repair/filter.hpp"
#include "wear/parts.hpp"

namespace detent::repair {
namespace {

using input::Event;
using input::EventType;
using input::MonotonicTime;

// Runs one part's detector, and compares what it finds with what the filter did.
class PartTrial final : private wear::Findings {
 public:
  PartTrial(EventType type, Tuning given)
      : tuning{given}, type_{type}, detector_{wear::spec_of(part_for(type)).make_detector()} {
    for (std::size_t i = 0; i < is_needed_.size(); ++i)
      is_needed_.at(i) = detector_->needs(static_cast<EventType>(i));
  }

  void on_event(const Event& event) {
    if (is_needed_.at(static_cast<std::size_t>(event.type))) detector_->on_event(event, *this);
  }

  // A release is counted with its press.
  void on_outcome(const Event& event, bool was_dropped) {
    if (event.value == 0) return;
    outcomes_.emplace_back(event, was_dropped);
    if (outcomes_.size() > longest_wait) count_oldest();
  }

  void finish() {
    detector_->settle(*this);
    while (!outcomes_.empty()) count_oldest();
  }

  Tuning tuning;
  Effect effect;

 private:
  // A detector has decided on an event once this many of its part have followed.
  static constexpr std::size_t longest_wait = 4096;

  void count_oldest() {
    const auto [event, was_dropped] = outcomes_.front();
    outcomes_.pop_front();
    const auto run = runs_.lower_bound(event.at);
    const bool is_false = run != runs_.end() && run->second.at <= event.at &&
                          (run->second.value > 0) == (event.value > 0);
    ++effect.events;
    if (is_false) ++effect.false_events;
    if (was_dropped) ++(is_false ? effect.false_removed : effect.true_lost);
  }

  void add_run(const Event& first, MonotonicTime end) {
    runs_[end] = first;
    if (runs_.size() > 2 * longest_wait) runs_.erase(runs_.begin());
  }

  void on_use(MonotonicTime /*at*/, std::int32_t /*count*/, bool /*up*/) override {}

  void on_fault(const wear::Fault& fault) override {
    const auto& [events, first, count] = fault.evidence;
    if (type_ == EventType::wheel)
      return add_run(events.at(first), events.at(first + count - 1).at);
    tuning.cover(fault);
    add_run({fault.at, type_, 1}, fault.at);
  }

  void on_dismissed(const wear::Dismissal& dismissal) override {
    if (dismissal.reason == wear::Reason::same_click)
      add_run({dismissal.at, type_, 1}, dismissal.at);
  }

  EventType type_;
  std::unique_ptr<wear::Detector> detector_;
  std::array<bool, names_of(EventType{}).size()> is_needed_{};
  std::deque<std::pair<Event, bool>> outcomes_;  // each with whether it was dropped
  std::map<MonotonicTime, Event> runs_;  // the first event of each false run, by the run's end
};

// The trials of the parts that are on.
struct Trials final : Outcomes {
  explicit Trials(const Plan& plan) {
    for (const EventType type : covered) {
      if (plan[type].is_on) parts.try_emplace(type, type, plan[type]);
    }
  }

  void on_delivered(const Event& event, MonotonicTime at) override {
    if (deliver) deliver({at, event.type, event.value});
    const auto found = parts.find(event.type);
    if (found == parts.end()) return;
    PartTrial& part = found->second;
    part.on_outcome(event, false);
    if (at > event.at) ++part.effect.delayed;
    part.effect.longest_delay = std::max(part.effect.longest_delay, at - event.at);
  }

  void on_dropped(const Event& event) override { parts.at(event.type).on_outcome(event, true); }

  std::function<void(const Event&)> deliver;
  std::map<EventType, PartTrial> parts;
};

}  // namespace

Plan every_part(Strength strength) {
  Plan plan;
  for (const EventType type : covered) plan[type] = {.is_on = true, .strength = strength};
  return plan;
}

Plan tuned_to(const Replay& replay, Plan plan) {
  Trials trials{plan};
  trials.parts.erase(EventType::wheel);  // its filter learns as it goes
  if (trials.parts.empty()) return plan;
  replay([&trials](std::span<const Event> events) {
    for (auto& [type, part] : trials.parts) {
      for (const Event& event : events) part.on_event(event);
    }
  });
  for (auto& [type, part] : trials.parts) {
    part.finish();
    plan[type] = part.tuning;
  }
  return plan;
}

Trial try_repair(const Replay& replay, const Plan& plan,
                 const std::function<void(const Event&)>& deliver) {
  Trial trial{tuned_to(replay, plan)};
  Trials trials{plan};
  trials.deliver = deliver;
  Filter filter{trials};
  replay([&](std::span<const Event> events) {
    for (const Event& event : events) {
      for (auto& [type, part] : trials.parts) part.on_event(event);
      filter.on_event(event, trial.plan);
    }
  });
  filter.finish();
  for (auto& [type, part] : trials.parts) {
    part.finish();
    trial.effects[type] = part.effect;
  }
  return trial;
}

}  // namespace detent::repair
