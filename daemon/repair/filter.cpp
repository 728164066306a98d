#include "repair/filter.hpp"

#include <algorithm>
#include <utility>

namespace detent::repair {
namespace {

using namespace std::chrono_literals;
using input::Decision;
using input::Duration;
using input::Event;
using input::EventType;
using input::Holding;
using input::MonotonicTime;
using input::Signal;

// A key that another has brought with it comes up within this time of that one.
constexpr Duration longest_lag_of_brought_key = 30ms;
// A typist's press that has bounced as it began is over within this time.
constexpr Duration longest_rest_of_press = 200ms;

bool is_mouse_button(const Signal& signal) {
  constexpr unsigned first = 0x110;  // Linux's codes for a mouse's eight buttons
  constexpr unsigned last = 0x117;
  if (const auto event = signal.event()) return input::is_button(event->type);
  return signal.sender >= input::sender_of_key(first) &&
         signal.sender <= input::sender_of_key(last);
}

}  // namespace

void Filter::on_event(const Event& event, const Plan& plan) {
  const Signal signal = Signal::of(event);
  on_signal(signal, is_covered(signal.sender) ? plan[event.type] : Tuning{});
}

void Filter::on_signal(const Signal& signal, const Tuning& tuning) {
  // What comes at the very moment of a deadline is still in time.
  if (!line_.empty() || !down_.empty()) on_time(signal.at - Duration{1});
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

void Filter::on_decided(const Decision& decision) {
  const MonotonicTime at = decision.signal.at;
  on_time(at - Duration{1});
  line_.push_back({decision});
  decision.is_dropped ? hand_on(at) : end_holds(at);
}

void Filter::on_wheel(const Signal& report, const Tuning& tuning) {
  const Duration window{tuning.rules.repeat_us};
  if (tuning.is_switched_off || (window > Duration{} && repeats_.drops(*report.event(), window)))
    return line_.push_back({{report, true}});
  if (desktop_.holding == Holding::never) end_holds(report.at);
  if (!tuning.is_in_use() || report.value == 0) {
    wheel_.decide();
    return line_.push_back({{report}});
  }
  held_reports_.push_back(&line_.emplace_back(Waiting{{report}, true}));
  wheel_.on_report(*report.event(), tuning);
  if (desktop_.holding != Holding::freely) wheel_.decide();
}

void Filter::on_switch(const Signal& change, const Tuning& tuning) {
  const bool is_hidden = change.value != 0 ? hides_press(change, tuning) : hides_release(change);
  Duration hold{};
  if (is_mouse_button(change)) {
    hold = switches_[change.sender].on_change(change, tuning, desktop_);
  } else if (tuning.is_in_use()) {
    hold = keys_[change.sender].on_change(change, tuning);
  }
  if (is_hidden || undoes_held(change)) return line_.push_back({{change, true}});
  if (desktop_.holding == Holding::never && !is_mouse_button(change))
    return on_key_without_holds(change, hold);
  end_holds_for(change);
  const Duration wait =
      std::max<Duration>(hold, 1ms * (change.value != 0 ? tuning.rules.together_ms : 0));
  if (wait <= Duration{}) return line_.push_back({{change}});
  line_.push_back({{change}, true, change.at + wait, hold > Duration{}, tuning.rules});
  held_changes_.push_back(&line_.back());
}

// The release has gone, so a doubtful press is hidden, and delivered later if it lasts.
void Filter::on_key_without_holds(const Signal& change, Duration hold) {
  for (Down& down : down_) {
    if (down.is_shown_before_next_key && change.value != 0) show(down, change.at);
  }
  const bool is_doubtful = change.value != 0 && hold > 1ms * Tuning::shortest_hold_ms;
  line_.push_back({{change, is_doubtful}});
  if (!is_doubtful) return;
  const bool is_bounce = keys_.at(change.sender).may_have_bounced();
  down_.back() = {.sender = change.sender,
                  .since = change.at,
                  .is_hidden = true,
                  .shown_at = change.at + (is_bounce ? longest_rest_of_press : hold),
                  .is_shown_before_next_key = !is_bounce};
}

void Filter::show(Down& key, MonotonicTime at) {
  key = {key.sender, key.since};
  line_.push_back({{.signal = {at, key.sender, 1}, .is_added = true}});
}

bool Filter::hides_press(const Signal& press, const Tuning& tuning) {
  std::erase_if(down_, [&press](const Down& one) { return one.sender == press.sender; });
  Down down{press.sender, press.at, tuning.is_switched_off};
  for (Down& other : down_) {
    if (other.brought_by == press.sender) other.shown_at = no_time;
    if (!down.is_hidden && tuning.rules.is_brought_by(other.sender) &&
        press.at - other.since <= 1ms * tuning.rules.together_ms && !other.brought_by)
      down = {press.sender, press.at, true, other.sender};
  }
  down_.push_back(down);
  if (!down.brought_by) hide_keys_brought_by(press);
  return down.is_hidden;
}

// The false key may come first.
void Filter::hide_keys_brought_by(const Signal& press) {
  std::erase_if(held_changes_, [&](Waiting* held) {
    const Signal earlier = held->decision.signal;
    const auto down = std::ranges::find(down_, earlier.sender, &Down::sender);
    if (earlier.value == 0 || down == down_.end() || !held->rules.is_brought_by(press.sender) ||
        press.at - earlier.at > 1ms * held->rules.together_ms)
      return false;
    *held = {{earlier, true}};
    *down = {earlier.sender, earlier.at, true, press.sender};
    return true;
  });
}

bool Filter::hides_release(const Signal& release) {
  for (Down& other : down_) {
    if (other.brought_by == release.sender)
      other.shown_at = release.at + longest_lag_of_brought_key;
  }
  const auto down = std::ranges::find(down_, release.sender, &Down::sender);
  if (down == down_.end()) return false;
  const bool was_hidden = down->is_hidden;
  down_.erase(down);
  return was_hidden;
}

// A switch has at most one change held. Any other change of it ends that hold.
bool Filter::undoes_held(const Signal& change) {
  const auto found = std::ranges::find(held_changes_, change.sender, [](const Waiting* held) {
    return held->decision.signal.sender;
  });
  if (found == held_changes_.end()) return false;
  Waiting& held = **found;
  held_changes_.erase(found);
  held.is_held = false;
  held.decision.is_dropped = held.may_be_undone && held.decision.signal.value != change.value;
  return held.decision.is_dropped;
}

void Filter::end_holds_for(const Signal& change) {
  wheel_.decide();
  const bool is_button = is_mouse_button(change);
  if (is_button && change.value == 0) return;
  end_holds_where([is_button](const Waiting& held) {
    const Signal& earlier = held.decision.signal;
    return is_button || earlier.value == 0 || is_mouse_button(earlier);
  });
}

void Filter::end_holds_where(const std::function<bool(const Waiting&)>& is_over) {
  for (Waiting* held : held_changes_) held->is_held = !is_over(*held);
  std::erase_if(held_changes_, [](const Waiting* held) { return !held->is_held; });
}

void Filter::end_holds(MonotonicTime now) {
  wheel_.decide();
  end_holds_where([](const Waiting& /*held*/) { return true; });
  hand_on(now);
}

void Filter::release_where(const std::function<bool(Sender)>& is_switched_off, MonotonicTime now) {
  for (Down& down : down_) {
    if (!is_switched_off(down.sender)) continue;
    const bool was_hidden = down.is_hidden;
    down = {down.sender, down.since, true};
    if (was_hidden) continue;
    line_.push_back({{.signal = {now, down.sender, 0}, .is_added = true}});
    end_holds(now);
  }
}

void Filter::on_time(MonotonicTime now) {
  // Delivered now, a tick that was made before Ctrl went down would zoom.
  if (desktop_.holding != Holding::freely && wheel_.deadline()) {
    wheel_.drop_held();
    hand_on(now);
  }
  for (auto due = deadline(); due && *due <= now; due = deadline()) {
    if (due == wheel_.deadline()) wheel_.decide();
    end_holds_where([&due](const Waiting& held) { return held.until <= *due; });
    for (Down& down : down_) {
      if (down.shown_at <= *due) show(down, *due);
    }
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
  MonotonicTime first = wheel_.deadline().value_or(no_time);
  for (const Waiting* change : held_changes_) first = std::min(first, change->until);
  for (const Down& down : down_) first = std::min(first, down.shown_at);
  return first == no_time ? std::nullopt : std::optional{first};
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
