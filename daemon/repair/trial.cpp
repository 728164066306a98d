#include "repair/trial.hpp"

#include <algorithm>
#include <map>

#include "repair/filter.hpp"
#include "wear/parts.hpp"

namespace detent::repair {
namespace {

using input::Event;
using input::EventType;
using input::MonotonicTime;

bool is_covered(EventType type) { return std::ranges::find(covered, type) != covered.end(); }

// Finds one part's false events, and the tuning that hides them.
class Faults final : private wear::Findings {
 public:
  explicit Faults(EventType type)
      : type_{type}, detector_{wear::spec_of(part_for(type)).make_detector()} {
    for (std::size_t i = 0; i < is_needed_.size(); ++i)
      is_needed_.at(i) = detector_->needs(static_cast<EventType>(i));
  }

  void on_events(std::span<const Event> events) {
    for (const Event& event : events) {
      if (is_needed_.at(static_cast<std::size_t>(event.type))) detector_->on_event(event, *this);
    }
  }
  void settle() { detector_->settle(*this); }
  [[nodiscard]] Tuning tuning() const { return tuning_; }

  [[nodiscard]] bool is_false(const Event& event) const {
    const auto run = runs_.lower_bound(event.at);
    return run != runs_.end() && run->second.at <= event.at &&
           (run->second.value > 0) == (event.value > 0);
  }

 private:
  void on_use(MonotonicTime /*at*/, std::int32_t /*count*/, bool /*up*/) override {}

  void on_fault(const wear::Fault& fault) override {
    if (type_ != EventType::wheel) {
      tuning_.cover(fault);
      runs_[fault.at] = {fault.at, type_, 1};
      return;
    }
    const auto& [events, first, count] = fault.evidence;
    runs_[events.at(first + count - 1).at] = events.at(first);
  }

  void on_dismissed(const wear::Dismissal& dismissal) override {
    if (dismissal.reason == wear::Reason::same_click)
      runs_[dismissal.at] = {dismissal.at, type_, 1};
  }

  EventType type_;
  std::unique_ptr<wear::Detector> detector_;
  std::array<bool, names_of(EventType{}).size()> is_needed_{};
  Tuning tuning_{.is_on = true};
  std::map<MonotonicTime, Event> runs_;  // the first event of each false run, by the run's end
};

struct Scorer final : Outcomes {
  void on_delivered(const Event& event, MonotonicTime at) override {
    if (deliver) deliver({at, event.type, event.value});
    if (!is_covered(event.type)) return;
    Effect& effect = count(event);
    if (at > event.at) ++effect.delayed;
    effect.longest_delay = std::max(effect.longest_delay, at - event.at);
  }

  void on_dropped(const Event& event) override {
    Effect& effect = count(event);
    if (event.value == 0) return;
    ++(faults[event.type]->is_false(event) ? effect.false_removed : effect.true_lost);
  }

  // A release is counted with its press.
  Effect& count(const Event& event) {
    Effect& effect = trial.effects[event.type];
    if (event.value != 0) ++effect.events;
    if (event.value != 0 && faults[event.type]->is_false(event)) ++effect.false_events;
    return effect;
  }

  std::function<void(const Event&)> deliver;
  ByPart<std::unique_ptr<Faults>> faults;
  Trial trial;
};

}  // namespace

Trial try_repair(const Replay& replay, const std::function<void(const Event&)>& deliver) {
  Scorer scorer;
  scorer.deliver = deliver;
  for (const EventType type : covered) scorer.faults[type] = std::make_unique<Faults>(type);
  replay([&scorer](std::span<const Event> events) {
    for (const EventType type : covered) scorer.faults[type]->on_events(events);
  });
  for (const EventType type : covered) {
    scorer.faults[type]->settle();
    scorer.trial.plan[type] = scorer.faults[type]->tuning();
  }
  Filter filter{scorer};
  replay([&](std::span<const Event> events) {
    for (const Event& event : events) filter.on_event(event, scorer.trial.plan);
  });
  filter.finish();
  return scorer.trial;
}

}  // namespace detent::repair
