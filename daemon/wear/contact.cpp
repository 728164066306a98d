#include "wear/contact.hpp"

#include <algorithm>
#include <utility>

namespace detent::wear {
namespace {

using namespace std::chrono_literals;
using input::Duration;

// A gap of 22 ms reads as 24 at 125 Hz. Fast double clicks leave 30 ms and more.
constexpr Duration shortest_human_gap = 26ms;
constexpr Duration shortest_human_press = 42ms;
// Recorded hands, on a clock with 16 ms steps, do leave gaps of one step, twice in 1,000 presses.
constexpr Duration rare_gap = 12ms;
constexpr double rare_gap_weight = 0.8;
constexpr double quick_gap_weight = 0.35;

// Recorded hands hold the first click of a double click for up to 440 ms.
constexpr Duration shortest_drag = 500ms;
constexpr Duration shortest_rest_of_drag = 300ms;
constexpr Duration longest_break = 60ms;

// A triple click with an echo is one press short of a burst.
constexpr Duration longest_gap_in_train = 120ms;
constexpr Duration longest_press_in_burst = 150ms;
constexpr std::ptrdiff_t burst_presses = 5;
constexpr std::size_t longest_train = 16;
constexpr Duration burst_memory = 30s;

// Reports closer than the first were read together. A queue of late reports
// drains evenly, at 8 ms at the slowest.
constexpr Duration same_instant = 1500us;
constexpr Duration slowest_drain = 9ms;
constexpr Duration drain_jitter = 300us;
constexpr int link_memory_presses = 300;

bool is_drain(Duration gap, Duration press) {
  return gap >= same_instant && gap <= slowest_drain && press > gap - drain_jitter &&
         press < gap + drain_jitter;
}

std::optional<Fault> suspect(Duration before, Duration gap, Duration after) {
  if (gap < same_instant || before < same_instant || after == Duration{} || gap > longest_break)
    return std::nullopt;
  if (before >= shortest_drag && after >= shortest_rest_of_drag) {
    return Fault{.certain = true, .weight = 1, .breaks_hold = true};
  }
  if (gap > shortest_human_gap) return std::nullopt;
  if (std::min(before, after) < shortest_human_press) return Fault{.certain = true, .weight = 1};
  return Fault{.weight = gap <= rare_gap ? rare_gap_weight : quick_gap_weight};
}

}  // namespace

bool Clicking::follows_burst(input::MonotonicTime at) const {
  return burst_at && at - *burst_at < burst_memory;
}

void Contact::on_change(input::MonotonicTime at, bool is_down, Clicking& habit,
                        Findings& findings) {
  if (!is_down) {
    if (is_held()) train_.back().up = at;
    return;
  }
  if (is_held()) train_.pop_back();  // its release is missing
  if (is_at_rest(at) || train_.size() == longest_train) settle(habit, findings);
  train_.push_back({at});
  habit.presses_to_distrust_link = std::max(0, habit.presses_to_distrust_link - 1);
  findings.on_use(at, 1, false);
}

bool Contact::is_at_rest(input::MonotonicTime now) const {
  return train_.empty() || (train_.back().up && now - *train_.back().up > longest_gap_in_train);
}

void Contact::settle(Clicking& habit, Findings& findings) {
  if (train_.size() > 1) weigh_train(habit, findings);
  std::erase_if(train_, [](const Press& press) { return press.up.has_value(); });
}

void Contact::weigh_train(Clicking& habit, Findings& findings) const {
  const auto is_brief = [](const Press& press) { return press.length() < longest_press_in_burst; };
  if (std::ranges::count_if(train_, is_brief) >= burst_presses) habit.burst_at = train_.back().down;
  const auto gap_before = [this](std::size_t i) { return train_[i].down - *train_[i - 1].up; };
  for (std::size_t i = 1; i < train_.size(); ++i) {
    if (is_drain(gap_before(i), train_[i].length()) ||
        is_drain(gap_before(i), train_[i - 1].length())) {
      habit.presses_to_distrust_link = link_memory_presses;
    }
  }

  bool is_click_counted = false;
  for (std::size_t i = 1; i < train_.size(); ++i) {
    const Duration gap = gap_before(i);
    if (gap <= slowest_drain && habit.presses_to_distrust_link > 0) continue;
    auto fault = suspect(train_[i - 1].length(), gap, train_[i].length());
    if (!fault || (!fault->breaks_hold && habit.follows_burst(train_[i].down))) {
      if (gap >= same_instant) findings.on_deliberate_turn(gap);
      continue;
    }
    if (!fault->breaks_hold && std::exchange(is_click_counted, true)) continue;
    fault->at = train_[i].down;
    fault->window = gap;
    fault->evidence = evidence_for(i);
    findings.on_fault(*fault);
  }
}

// The false events are the release before the second press, and that press.
Evidence Contact::evidence_for(std::size_t second) const {
  Evidence evidence{.false_count = 2};
  for (std::size_t i = second - 1; i < std::min(train_.size(), second + 3); ++i) {
    evidence.events.push_back({train_[i].down, type_, 1});
    if (train_[i].up) evidence.events.push_back({*train_[i].up, type_, 0});
  }
  evidence.first_false = 1;
  return evidence;
}

}  // namespace detent::wear
