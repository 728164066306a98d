#include "wear/contact.hpp"

#include <algorithm>

namespace detent::wear {
namespace {

using namespace std::chrono_literals;
using input::Duration;

// The firmware's debounce stretches a bounce to about 40 ms.
constexpr Duration longest_debounced_gap = 45ms;
// The fastest recorded double clicks leave 11 ms.
constexpr Duration impossible_gap = 10ms;
constexpr Duration longest_echo = 42ms;
constexpr Duration impossible_press = 20ms;
constexpr Duration longest_split_press = 125ms;
constexpr Duration quick_restart = 85ms;
constexpr Duration longest_quick_double = 150ms;

constexpr Duration shortest_rest_of_drag = 300ms;
constexpr Duration longest_drag_break = 60ms;

constexpr Duration longest_gap_in_train = 200ms;
constexpr std::size_t longest_train = 16;
// A triple click with an echo is one press short of a burst.
constexpr std::size_t burst_presses = 5;
constexpr Duration longest_burst = 640ms;

// Nothing for two presses that are too far apart to be suspected.
std::optional<Reason> classify(const PressPair& pair, Duration usual_press, bool is_key) {
  const auto [first, gap, second] = pair;
  if (is_broken_hold(pair)) return Reason::broken_hold;

  if (is_echo(pair, usual_press)) return Reason::echo;

  const Duration both = first + gap + second;
  const bool both_are_short = std::max(first, second) < usual_press * 7 / 10;
  if (both_are_short && gap <= longest_debounced_gap && both <= longest_split_press)
    return Reason::split_press;
  if (gap <= impossible_gap && both <= usual_press * 8 / 5) return Reason::split_press;
  if (is_key && is_quick_double(pair)) return Reason::quick_double;
  if (gap <= longest_echo_gap) return Reason::whole_presses;
  return std::nullopt;
}

bool is_double_count(std::optional<Reason> reason) {
  return reason == Reason::echo || reason == Reason::split_press;
}

}  // namespace

bool is_echo(const PressPair& pair, Duration usual_press) {
  const Duration shorter = std::min(pair.first, pair.second);
  if (shorter >= usual_press * 3 / 5) return false;
  return (pair.gap <= longest_echo_gap && shorter < longest_echo) ||
         (pair.gap <= longest_debounced_gap && pair.second < impossible_press);
}

bool is_broken_hold(const PressPair& pair) {
  return pair.gap <= longest_drag_break && pair.first >= shortest_drag &&
         pair.second >= shortest_rest_of_drag;
}

bool is_quick_double(const PressPair& pair) {
  const Duration both = pair.first + pair.gap + pair.second;
  return both <= longest_split_press ||
         (pair.first + pair.gap <= quick_restart && both <= longest_quick_double);
}

void Contact::on_change(input::MonotonicTime at, bool is_down, PressHabits& hand,
                        DetectorSink& sink) {
  if (!is_down) {
    if (phase_ != Phase::held) return;
    train_.back().up = at;
    phase_ = Phase::awaiting_next_press;
    return;
  }
  if (phase_ == Phase::held) {  // its release is missing
    train_.pop_back();
    phase_ = train_.empty() ? Phase::idle : Phase::awaiting_next_press;
  }
  if (is_at_rest(at) || train_.size() == longest_train) settle(hand, sink);
  train_.push_back({at});
  phase_ = Phase::held;
  hand.on_any_press();
  sink.on_use(at, 1, false);
}

bool Contact::is_at_rest(input::MonotonicTime now) const {
  return phase_ == Phase::idle ||
         (phase_ == Phase::awaiting_next_press && now - *train_.back().up > longest_gap_in_train);
}

void Contact::settle(PressHabits& hand, DetectorSink& sink) {
  if (train_.size() > 1) {
    if (train_.size() >= burst_presses) look_for_burst(hand);
    weigh_train(hand, sink);
  } else if (phase_ == Phase::awaiting_next_press) {
    hand.on_lone_press(train_.front().length());
  }
  train_.erase(train_.begin(), train_.end() - (is_held() ? 1 : 0));
  if (train_.empty()) phase_ = Phase::idle;
}

void Contact::forget_presses() {
  train_.clear();
  phase_ = Phase::idle;
}

PressPair Contact::pair_ending_at(std::size_t second) const {
  return pair_of(train_[second - 1], train_[second]);
}

void Contact::look_for_burst(PressHabits& hand) const {
  bool is_burst = false;
  int suspects = 0;
  for (std::size_t i = 1; i < train_.size(); ++i) {
    if (is_double_count(classify(pair_ending_at(i), hand.usual_press(), !button_))) ++suspects;
    is_burst = is_burst || (i + 1 >= burst_presses &&
                            train_[i].down - train_[i + 1 - burst_presses].down <= longest_burst);
  }
  if (is_burst) hand.on_burst(train_.back().down, suspects > 2);
}

// The presses from `first` up to this one are close enough to have come from one click.
std::size_t Contact::end_of_click(std::size_t first) const {
  std::size_t end = first + 1;
  while (end < train_.size() && pair_ending_at(end).gap <= longest_debounced_gap) ++end;
  return end;
}

bool Contact::has_double_count(std::size_t first, std::size_t end, const PressHabits& hand) const {
  for (std::size_t i = first + 1; i < end; ++i) {
    if (is_double_count(classify(pair_ending_at(i), hand.usual_press(), !button_))) return true;
  }
  return false;
}

bool Contact::is_by_design(std::size_t first, std::size_t end, DetectorSink& sink) {
  const bool was_in_doubt = multi_click_.is_in_doubt();
  const bool is_designed = multi_click_.on_suspect(std::span{train_}.subspan(first, end - first));
  if (multi_click_.is_in_doubt() != was_in_doubt) sink.on_question();
  if (!is_designed) return false;
  const input::MonotonicTime at = train_[first + 1].down;
  if (!multi_click_.is_in_doubt()) {
    sink.on_dismissed({at, Reason::by_design});
    return true;
  }
  sink.on_fault({.at = at,
                 .reason = Reason::by_design,
                 .evidence = evidence_for(first + 1),
                 .window = pair_ending_at(first + 1).gap,
                 .needs_owners_word = true});
  return true;
}

void Contact::weigh_train(PressHabits& hand, DetectorSink& sink) {
  bool is_click_counted = false;
  std::size_t click_end = 0;
  for (std::size_t i = 1; i < train_.size(); ++i) {
    const input::MonotonicTime at = train_[i].down;
    if (const std::size_t first = i - 1; button_ && first >= click_end) {
      click_end = end_of_click(first);
      if (!hand.follows_burst(at) && has_double_count(first, click_end, hand) &&
          is_by_design(first, click_end, sink)) {
        i = click_end - 1;
        continue;
      }
    }
    const PressPair pair = pair_ending_at(i);
    const std::optional<Reason> reason = classify(pair, hand.usual_press(), !button_);
    const bool breaks_hold = reason == Reason::broken_hold;
    if (!reason) {
      is_click_counted = false;
      sink.on_second_press(pair.gap);
    } else if (is_click_counted && !breaks_hold && reason != Reason::whole_presses) {
      // Further bounces can look like a queue, and must not teach that the link is late.
      sink.on_dismissed({at, Reason::same_click});
    } else if (hand.is_late(pair)) {
      sink.on_dismissed({at, Reason::late_link});
    } else if (reason == Reason::whole_presses || (!breaks_hold && hand.follows_burst(at))) {
      sink.on_dismissed({at, reason == Reason::whole_presses ? *reason : Reason::burst});
      sink.on_second_press(pair.gap);
    } else {
      is_click_counted = is_click_counted || !breaks_hold;
      sink.on_fault({.at = at,
                     .reason = *reason,
                     .certain = true,
                     .weight = 1,
                     .evidence = evidence_for(i),
                     .window = pair.gap});
    }
  }
}

// The false events are the release before the second press, and that press.
Evidence Contact::evidence_for(std::size_t second) const {
  const input::EventType type = button_.value_or(input::EventType::left);
  Evidence evidence{.false_count = 2};
  for (std::size_t i = second - 1; i < std::min(train_.size(), second + 3); ++i) {
    evidence.events.push_back({train_[i].down, type, 1});
    if (train_[i].up) evidence.events.push_back({*train_[i].up, type, 0});
  }
  evidence.first_false = 1;
  return evidence;
}

}  // namespace detent::wear
