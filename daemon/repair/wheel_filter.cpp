#include "repair/wheel_filter.hpp"

#include <algorithm>
#include <utility>

namespace detent::repair {

constexpr double kept_each_tick = 1 - 1.0 / 150;

void WheelFilter::on_report(const input::Event& report, Strength strength) {
  const auto goes_on = [&] { return std::int64_t{report.value} * travel_.value >= 0; };
  is_strong_ = strength == Strength::strong;
  const std::size_t earlier = ticks_.size();
  tick_maker_.add(report, ticks_);
  if (goes_on()) decide();
  if (held_.empty()) learn_from(earlier);
  const bool is_spared = strength == Strength::gentle && held_.empty() &&
                         report.at - travel_.at > wear::impossible_turn;
  held_.push_back(report);
  if (goes_on() || is_spared || chance_held_is_false() <= (is_strong_ ? 0.05 : 0.1)) pass_held();
}

// A high-resolution wheel's reports may not make a tick yet. They are then judged as if they did.
double WheelFilter::chance_held_is_false() const {
  std::vector<wear::Tick> ticks = ticks_;
  if (ticks.empty() || ticks.front().is_up() == (travel_.value > 0))
    ticks.insert(ticks.begin(), {held_.back().at, travel_.value > 0 ? -1.0 : 1.0});
  return hand_.estimate(ticks, assumed_).front().chance_false;
}

void WheelFilter::decide() {
  if (held_.empty()) return;
  chance_held_is_false() <= (is_strong_ ? 0.3 : 0.5) ? pass_held() : drop_held();
}

void WheelFilter::drop_held() {
  decisions_.insert(decisions_.end(), held_.size(), false);
  held_.clear();
}

void WheelFilter::pass_held() {
  travel_ = held_.back();
  decisions_.insert(decisions_.end(), held_.size(), true);
  held_.clear();
}

std::optional<bool> WheelFilter::take_decision() {
  if (decisions_.empty()) return std::nullopt;
  const bool passes = decisions_.front();
  decisions_.pop_front();
  return passes;
}

void WheelFilter::learn_from(std::size_t ticks) {
  for (const wear::Tick& tick : std::span{ticks_}.first(ticks)) {
    const wear::HandModel::Lesson lesson = hand_.take(tick, assumed_);
    auto& [all, wrong] = recent_.at(lesson.could_previous_bounce ? 1 : 0);
    // The shares are of runs that begin, so a tick counts as far as the one before it was true.
    const double counts = 1 - std::exchange(chance_last_false_, lesson.chance_previous_false);
    all = kept_each_tick * all + counts;
    wrong = kept_each_tick * wrong + counts * chance_last_false_;
  }
  ticks_.erase(ticks_.begin(), ticks_.begin() + static_cast<std::ptrdiff_t>(ticks));
  // Above a half, a fast flick would be taken for one long burst.
  const auto [paced, close] = recent_;
  assumed_ = {std::clamp(paced.second / paced.first, is_strong_ ? 0.05 : 0.002, 0.25),
              std::clamp(close.second / close.first, is_strong_ ? 0.05 : 0.01, 0.5)};
}

}  // namespace detent::repair
