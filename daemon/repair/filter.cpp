#include "repair/filter.hpp"

#include <algorithm>
#include <utility>

namespace detent::repair {
namespace {

using input::Decision;
using input::Decisions;
using input::Event;
using input::EventType;
using input::Holding;
using input::MonotonicTime;
using input::Signal;

bool has_tuning(const Signal& signal) { return is_covered(signal.sender); }

bool is_mouse_button(const Signal& signal) {
  constexpr unsigned first = 0x110;  // Linux's codes for a mouse's eight buttons
  constexpr unsigned last = 0x117;
  if (const auto event = signal.event()) return input::is_button(event->type);
  return signal.sender >= input::sender_of_key(first) &&
         signal.sender <= input::sender_of_key(last);
}

class LiveFilter final : public input::EventFilter {
 public:
  explicit LiveFilter(std::shared_ptr<Shared> shared) : shared_{std::move(shared)} {}

  void set(input::Surroundings surroundings) override { filter_.set(surroundings); }

  void on_signal(const Signal& signal, Decisions& decisions) override {
    decisions_ = &decisions;
    if (!signal.is(EventType::gap)) shared_->used_at = signal.at;
    filter_.on_signal(signal, has_tuning(signal) ? shared_->plan[signal.sender].load() : Tuning{});
  }

  void on_time(MonotonicTime now, Decisions& decisions) override {
    decisions_ = &decisions;
    filter_.on_time(now);
  }

  void end_holds(MonotonicTime now, Decisions& decisions) override {
    decisions_ = &decisions;
    filter_.end_holds(now);
  }

  [[nodiscard]] std::optional<MonotonicTime> deadline() const override {
    return filter_.deadline();
  }

 private:
  // What is only debounced in the desktop's place is not counted.
  void on_decision(const Decision& decision) {
    decisions_->push_back(decision);
    if (!decision.is_dropped || decision.signal.value == 0 || !has_tuning(decision.signal)) return;
    const Sender sender = decision.signal.sender;
    if (shared_->plan[sender].load().is_on) ++shared_->dropped[sender];
  }

  std::shared_ptr<Shared> shared_;
  Decisions* decisions_ = nullptr;
  Filter filter_{[this](const Decision& decision, MonotonicTime /*at*/) { on_decision(decision); }};
};

}  // namespace

void Filter::on_event(const Event& event, const Plan& plan) {
  const Signal signal = Signal::of(event);
  on_signal(signal, has_tuning(signal) ? plan[event.type] : Tuning{});
}

void Filter::on_signal(const Signal& signal, Tuning tuning) {
  // What comes at the very moment of a deadline is still in time.
  if (!line_.empty()) on_time(signal.at - input::Duration{1});
  if (signal.is(EventType::wheel)) {
    on_wheel(signal, tuning);
  } else if (is_mouse_button(signal) || !signal.event()) {
    on_switch(signal, tuning);
  } else {
    if (signal.is(EventType::gap)) {
      end_holds(signal.at);
      wheel_ = {};
    }
    line_.push_back({{signal}});
  }
  hand_on(signal.at);
}

void Filter::on_wheel(const Signal& report, Tuning tuning) {
  if (!tuning.is_on || report.value == 0) {
    wheel_.decide();
    line_.push_back({{report}});
    return;
  }
  held_reports_.push_back(&line_.emplace_back(Waiting{{report}, true}));
  wheel_.on_report(*report.event(), tuning.strength);
  if (surroundings_.holding != Holding::freely) wheel_.decide();
}

void Filter::on_switch(const Signal& change, Tuning tuning) {
  const auto undone = std::ranges::find_if(held_changes_, [&change](const Waiting* held) {
    const Signal& earlier = held->decision.signal;
    return earlier.sender == change.sender && earlier.value != change.value;
  });
  std::optional hold{input::Duration{}};
  if (is_mouse_button(change)) {
    hold = switches_[change.sender].on_change(change, tuning, surroundings_);
  } else if (tuning.is_on) {
    hold = keys_[change.sender].on_change(change, tuning, surroundings_.holding,
                                          undone != held_changes_.end());
  }
  if (hold && undone != held_changes_.end()) {
    **undone = {{(*undone)->decision.signal, true}};
    held_changes_.erase(undone);
    line_.push_back({{change, true}});
    return;
  }
  change.value != 0 || !is_mouse_button(change) ? end_holds(change.at) : wheel_.decide();
  line_.push_back({{change, !hold}});
  if (hold <= input::Duration{}) return;
  line_.back() = {{change}, true, change.at + *hold};
  held_changes_.push_back(&line_.back());
}

void Filter::end_holds(MonotonicTime now) {
  wheel_.decide();
  for (Waiting* change : std::exchange(held_changes_, {})) change->is_held = false;
  hand_on(now);
}

void Filter::on_time(MonotonicTime now) {
  // Delivered now, a tick that was made before Ctrl went down would zoom.
  if (surroundings_.holding != Holding::freely && wheel_.deadline()) {
    wheel_.drop_held();
    hand_on(now);
  }
  for (auto due = deadline(); due && *due <= now; due = deadline()) {
    if (due == wheel_.deadline()) wheel_.decide();
    for (Waiting* change : held_changes_) change->is_held = change->until > *due;
    std::erase_if(held_changes_, [](const Waiting* change) { return !change->is_held; });
    hand_on(*due);
  }
}

void Filter::hand_on(MonotonicTime at) {
  while (const auto passes = wheel_.take_decision()) {
    *held_reports_.front() = {{held_reports_.front()->decision.signal, !*passes}};
    held_reports_.pop_front();
  }
  for (; !line_.empty() && !line_.front().is_held; line_.pop_front())
    on_decision_(line_.front().decision, at);
}

std::optional<MonotonicTime> Filter::deadline() const {
  std::optional<MonotonicTime> first = wheel_.deadline();
  for (const Waiting* change : held_changes_)
    first = std::min(change->until, first.value_or(change->until));
  return first;
}

std::unique_ptr<input::EventFilter> make_live_filter(std::shared_ptr<Shared> shared) {
  return std::make_unique<LiveFilter>(std::move(shared));
}

std::vector<Event> with_wheel_repaired(std::span<const Event> events) {
  std::vector<Event> kept;
  Filter filter{[&kept](const Decision& decision, MonotonicTime /*at*/) {
    if (!decision.is_dropped) kept.push_back(*decision.signal.event());
  }};
  Plan plan;
  plan[EventType::wheel].is_on = true;
  for (const Event& event : events) filter.on_event(event, plan);
  filter.finish();
  return kept;
}

}  // namespace detent::repair
