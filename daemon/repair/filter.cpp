#include "repair/filter.hpp"

#include <algorithm>
#include <utility>

#include "wear/contact.hpp"

namespace detent::repair {
namespace {

using input::Event;
using input::EventType;
using input::MonotonicTime;
using std::chrono::milliseconds;

bool has_tuning(const Event& event) { return event.type <= EventType::forward; }

class LiveFilter final : public input::EventFilter, private Outcomes {
 public:
  explicit LiveFilter(std::shared_ptr<Shared> shared) : shared_{std::move(shared)} {}

  void on_event(const Event& event, std::vector<Event>& delivered) override {
    delivered_ = &delivered;
    filter_.on_event(event, has_tuning(event) ? shared_->plan[event.type].load() : Tuning{});
  }

  void on_time(MonotonicTime now, std::vector<Event>& delivered) override {
    delivered_ = &delivered;
    filter_.on_time(now);
  }

  [[nodiscard]] std::optional<MonotonicTime> deadline() const override {
    return filter_.deadline();
  }

 private:
  void on_delivered(const Event& event, MonotonicTime at) override {
    delivered_->push_back({at, event.type, event.value});
  }

  void on_dropped(const Event& event) override {
    if (event.value != 0) ++shared_->dropped[event.type];
  }

  std::shared_ptr<Shared> shared_;
  std::vector<Event>* delivered_ = nullptr;
  Filter filter_{*this};
};

}  // namespace

void Filter::on_event(const Event& event, const Plan& plan) {
  on_event(event, has_tuning(event) ? plan[event.type] : Tuning{});
}

void Filter::on_event(const Event& event, Tuning tuning) {
  // What comes at the very moment of a deadline is still in time.
  if (release_ || wheel_.deadline()) on_time(event.at - input::Duration{1});
  if (input::is_button(event.type)) return on_button(event, tuning);
  if (event.type == EventType::wheel && tuning.is_on && event.value != 0)
    return wheel_.on_report(event, tuning.strength, outcomes_);
  if (event.type == EventType::wheel || event.type == EventType::gap) {
    wheel_.deliver_held(event.at, outcomes_);
  }
  if (event.type == EventType::gap) {
    deliver_release(event.at);
    wheel_ = {};
  }
  outcomes_.on_delivered(event, event.at);
}

void Filter::on_button(const Event& event, Tuning tuning) {
  const bool is_press = event.value != 0;
  if (is_press && release_ && release_->event.type == event.type) {
    outcomes_.on_dropped(std::exchange(release_, {})->event);
    return outcomes_.on_dropped(event);
  }
  deliver_release(event.at);
  if (is_press) pressed_at_[event.type] = event.at;
  if (is_press || !tuning.is_on) return outcomes_.on_delivered(event, event.at);
  const bool was_drag = event.at - pressed_at_[event.type] >= wear::shortest_drag;
  release_ = {event,
              event.at + milliseconds{was_drag ? tuning.drag_hold_ms : tuning.click_hold_ms}};
}

void Filter::deliver_release(MonotonicTime at) {
  if (release_) outcomes_.on_delivered(std::exchange(release_, {})->event, at);
}

void Filter::on_time(MonotonicTime now) {
  for (auto due = deadline(); due && *due <= now; due = deadline()) {
    due == wheel_.deadline() ? wheel_.decide(*due, outcomes_) : deliver_release(*due);
  }
}

std::optional<MonotonicTime> Filter::deadline() const {
  const auto ticks = wheel_.deadline();
  if (!release_) return ticks;
  return std::min(release_->until, ticks.value_or(release_->until));
}

std::unique_ptr<input::EventFilter> make_live_filter(std::shared_ptr<Shared> shared) {
  return std::make_unique<LiveFilter>(std::move(shared));
}

std::vector<Event> with_wheel_repaired(std::span<const Event> events) {
  struct Kept final : Outcomes {
    void on_delivered(const Event& event, MonotonicTime /*at*/) override { all.push_back(event); }
    void on_dropped(const Event& /*event*/) override {}
    std::vector<Event> all;
  } kept;
  Filter filter{kept};
  for (const Event& event : events)
    filter.on_event(event, Tuning{.is_on = event.type == EventType::wheel});
  filter.finish();
  std::ranges::stable_sort(kept.all, {}, &Event::at);
  return kept.all;
}

}  // namespace detent::repair
