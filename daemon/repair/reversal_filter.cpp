#include "repair/reversal_filter.hpp"

#include <algorithm>
#include <utility>

namespace detent::repair {

constexpr double kept_each_tick = 1 - 1.0 / 150;
constexpr int enough_evidence_of_play = 12;
constexpr int most_evidence_of_play = 26;

void ReversalFilter::on_report(const input::Event& report, Strength strength) {
  const auto goes_on = [&] { return std::int64_t{report.value} * travel_.value >= 0; };
  is_strong_ = strength == Strength::strong;
  const std::size_t earlier = ticks_.size();
  tick_maker_.add(report, ticks_);
  if (goes_on()) decide();
  if (held_.empty()) learn_from(earlier);
  const bool is_spared = (strength == Strength::gentle || is_playing()) && held_.empty() &&
                         report.at - travel_.at > wear::impossible_turn;
  held_.push_back(report);
  if (goes_on() || is_spared || chance_held_is_false() <= (is_strong_ ? 0.05 : 0.1)) pass_held();
}

// A high-resolution wheel's reports may not make a tick yet. They are then judged as if they did.
double ReversalFilter::chance_held_is_false() const {
  std::vector<wear::Tick> ticks = ticks_;
  if (ticks.empty() || ticks.front().is_up() == (travel_.value > 0))
    ticks.insert(ticks.begin(), {held_.back().at, travel_.value > 0 ? -1.0 : 1.0});
  return hand_.estimate(ticks, assumed_).front().chance_false;
}

void ReversalFilter::decide() {
  if (held_.empty()) return;
  chance_held_is_false() <= (is_strong_ ? 0.3 : 0.5) ? pass_held() : drop_held();
}

void ReversalFilter::drop_held() {
  decisions_.insert(decisions_.end(), held_.size(), false);
  held_.clear();
}

void ReversalFilter::pass_held() {
  travel_ = held_.back();
  decisions_.insert(decisions_.end(), held_.size(), true);
  held_.clear();
}

std::optional<bool> ReversalFilter::take_decision() {
  if (decisions_.empty()) return std::nullopt;
  const bool passes = decisions_.front();
  decisions_.pop_front();
  return passes;
}

void ReversalFilter::learn_from(std::size_t ticks) {
  for (const wear::Tick& tick : std::span{ticks_}.first(ticks)) {
    const wear::HandModel::Lesson lesson = hand_.take(tick, assumed_);
    if (!is_learning_) continue;
    look_for_play(tick);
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

// Turns at a hand's pace speak for play. Scrolling has fast ticks, and long runs one way.
void ReversalFilter::look_for_play(const wear::Tick& tick) {
  using namespace std::chrono_literals;
  const wear::Tick last = std::exchange(last_tick_, tick);
  const input::Duration pause = tick.at - last.at;
  const bool turns = tick.is_up() != last.is_up();
  ticks_one_way_ = turns || pause > 1500ms ? 1 : ticks_one_way_ + 1;
  if (pause <= 55ms) {
    evidence_of_play_ -= 1;
  } else if (turns && pause <= 600ms) {
    evidence_of_play_ += 1;
  } else if (ticks_one_way_ > 4) {
    evidence_of_play_ -= 3;
  }
  evidence_of_play_ = std::clamp(evidence_of_play_, 0, most_evidence_of_play);
}

bool ReversalFilter::is_playing() const {
  return !is_strong_ && evidence_of_play_ >= enough_evidence_of_play;
}

}  // namespace detent::repair
