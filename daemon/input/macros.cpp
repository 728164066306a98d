#include "input/macros.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "input/key.hpp"

namespace detent::input {
namespace {

using namespace std::chrono_literals;

// No finger taps a key again this soon, and keyd repeats a macro only after 50 ms.
constexpr Duration latest_echo_of_tap = 40ms;
// Taps that are closer than this may be one macro, with pauses in it.
constexpr Duration quiet_around_tap = 100ms;
// A macro that repeats begins with one tap, and then waits for less than this.
constexpr Duration rest_before_tap = 1s;
// A macro that taps a key twice does so every time, and a worn switch only now and then.
constexpr int lone_taps_to_trust = 4;
constexpr int most_lone_taps = 12;

constexpr Duration ordinary_press = 60ms;
// With no gap, or an even one, a bounce would pass for presses that a slow link delivered together.
constexpr Duration gap_of_bounce = 1ms;
constexpr Duration bounced_press = 20ms;

bool is_switch(const Signal& signal) { return !signal.event() || is_button(signal.event()->type); }

bool is_typed(Sender sender) {
  return sender >= sender_of_key(0) && sender < sender_of_key(key_codes);
}

bool is_modifier_sender(Sender sender) {
  constexpr std::array<unsigned, 8> modifiers{29, 97, 42, 54, 56, 100, 125, 126};
  return std::ranges::count(modifiers, sender, sender_of_key) > 0;
}

}  // namespace

void MacroFinder::add(const Signal& signal, bool may_wait) {
  Waiting added{{signal}, never};
  if (signal.is(EventType::gap)) {
    for (Waiting& one : line_) one.until = never;
  } else if (is_switch(signal) && pace_ != Pace{}) {
    mark_what_came_with(signal);
    if (signal.value == 0) {
      on_release(signal);
    } else if (const Origin origin = on_press(signal); may_wait) {
      added = {{signal, origin}, signal.at + pace_.tap};
    }
    changed_at_ = signal.at;
    if (!is_modifier_sender(signal.sender)) plain_changed_at_ = signal.at;
  }
  line_.push_back(added);
}

void MacroFinder::mark_what_came_with(const Signal& change) {
  for (auto& [found, until] : line_) {
    if (until == never || change.at > until) continue;
    const bool is_tap = found.origin == Origin::lone_tap || found.origin == Origin::echo_of_tap;
    if (is_tap && !is_modifier_sender(change.sender)) found.origin = Origin::macro;
    if (found.origin == Origin::hand && is_modifier_sender(found.signal.sender) &&
        found.signal.sender != change.sender && change.at - found.signal.at <= pace_.step)
      found.origin = Origin::remapper;
  }
}

Origin MacroFinder::on_press(const Signal& press) {
  Switch& pressed = switches_[press.sender];
  pressed.pressed_at = press.at;
  pressed.came_alone = press.at - plain_changed_at_ > pace_.step;
  const MonotonicTime before = is_modifier_sender(press.sender) ? changed_at_ : pressed.released_at;
  return press.at - before <= pace_.step ? Origin::remapper : Origin::hand;
}

void MacroFinder::on_release(const Signal& release) {
  Switch& released = switches_[release.sender];
  released.released_at = release.at;
  if (release.at - released.pressed_at > pace_.tap) return;
  const Origin origin = on_tap(release, released);
  const auto press = std::find_if(line_.rbegin(), line_.rend(), [&release](const Waiting& one) {
    return one.found.signal.sender == release.sender;
  });
  if (press != line_.rend() && press->until != never)
    *press = {{press->found.signal, origin}, release.at + pace_.step};
}

Origin MacroFinder::on_tap(const Signal& release, Switch& tapped) {
  if (!is_typed(release.sender) || is_modifier_sender(release.sender)) return Origin::macro;
  const Duration gap = tapped.pressed_at - last_tap_.at;
  const bool is_lone = tapped.came_alone && gap > quiet_around_tap;
  const bool is_after_rest =
      release.at - std::exchange(tapped.tapped_at, release.at) > rest_before_tap;
  const Tap last = std::exchange(last_tap_, {release.sender, release.at, is_lone, is_after_rest});
  if (is_lone) {
    tapped.lone_taps = std::min(most_lone_taps, tapped.lone_taps + 1);
    return Origin::lone_tap;
  }
  if (!last.is_lone || gap > quiet_around_tap) return Origin::macro;
  int& lone_taps = switches_[last.sender].lone_taps;
  const bool is_echo = last.sender == release.sender && last.is_after_rest && tapped.came_alone &&
                       gap <= latest_echo_of_tap && lone_taps >= lone_taps_to_trust;
  lone_taps = std::max(0, lone_taps - 2);
  return is_echo ? Origin::echo_of_tap : Origin::macro;
}

std::optional<MacroFinder::Found> MacroFinder::take(MonotonicTime now) {
  if (line_.empty() || now <= line_.front().until) return std::nullopt;
  Found found = line_.front().found;
  line_.pop_front();
  if (const auto its = switches_.find(found.signal.sender); its != switches_.end()) {
    Origin& delivered = its->second.delivered;
    if (found.signal.value == 0) found.origin = delivered;
    delivered = found.signal.value != 0 ? found.origin : Origin::hand;
  }
  return found;
}

std::optional<MonotonicTime> MacroFinder::deadline() const {
  if (line_.empty()) return std::nullopt;
  return std::max(line_.front().until + Duration{1}, line_.front().found.signal.at);
}

void MacroRemover::take(MonotonicTime now, std::vector<Signal>& signals) {
  while (const auto found = finder_.take(now)) pass_on(*found, signals);
  if (end_of_tap_ && end_of_tap_->at <= now && !finder_.deadline()) end_tap(now, signals);
}

void MacroRemover::pass_on(const MacroFinder::Found& found, std::vector<Signal>& signals) {
  const auto& [signal, origin] = found;
  const bool is_tap =
      signal.value != 0 && (origin == Origin::lone_tap || origin == Origin::echo_of_tap);
  if (origin != Origin::hand && !is_tap) return;
  const bool cuts_tap_short = end_of_tap_ && (is_tap || end_of_tap_->sender == signal.sender) &&
                              signal.at < end_of_tap_->at;
  if (cuts_tap_short ||
      (end_of_tap_ && (end_of_tap_->at <= signal.at || signal.is(EventType::gap))))
    end_tap(signal.at, signals);
  if (cuts_tap_short) latest_ += gap_of_bounce;
  signals.push_back(signal);
  signals.back().at = latest_ = std::max(latest_, signal.at);
  if (!is_tap) return;
  const Duration length = origin == Origin::lone_tap ? ordinary_press : bounced_press;
  end_of_tap_ = {latest_ + length, signal.sender, 0};
}

void MacroRemover::end_tap(MonotonicTime at, std::vector<Signal>& signals) {
  signals.push_back(*std::exchange(end_of_tap_, std::nullopt));
  signals.back().at = latest_ = std::max(latest_, std::min(at, signals.back().at));
}

std::optional<MonotonicTime> MacroRemover::deadline() const {
  if (const auto waiting = finder_.deadline()) return waiting;
  return end_of_tap_ ? std::optional{end_of_tap_->at} : std::nullopt;
}

}  // namespace detent::input
