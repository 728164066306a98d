#include "wear/wheel_detector.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace detent::wear {
namespace {

using namespace std::chrono_literals;
using input::EventType;

// A wheel that is clearly worn, behind a link that is often late.
constexpr Assumptions everyday{.false_share = 0.04, .late_share = 0.12};

constexpr input::Duration nudge_time = 300ms;

// Three impossible reports in a row are enough, and one stray report is not.
constexpr double report_memory = 16;
constexpr double worrying_impossible_share = 0.15;

constexpr std::size_t most_ticks_held = 128;

}  // namespace

void WheelDetector::on_event(const input::Event& event, DetectorSink& sink) {
  cuts_.on_event(event);
  if (event.type == EventType::wheel) return on_wheel(event, sink);

  if (input::is_button(event.type)) shapes_.on_activity(event.at, nullptr, sink);
  if (event.type == EventType::middle) {
    on_middle(event, sink);
  } else if (event.type == EventType::gap) {
    settle(sink);
    shapes_.on_gap(event.at);
    ticks_ = {};
    hand_ = {};
    is_middle_held_ = false;
    middle_released_at_.reset();
  }
}

void WheelDetector::settle(DetectorSink& sink) {
  decide_until(spell_.size(), sink);
  spell_.clear();
  undecided_ = 0;
  steady_ticks_ = 0;
  was_false_ = false;
}

bool WheelDetector::gets_impossible_values() const {
  return impossible_share_ > worrying_impossible_share;
}

std::vector<Cause> WheelDetector::doubts() const {
  std::vector<Cause> doubts = shapes_.evidence.doubts();
  if (!question_.is_open()) return doubts;
  // A wheel that jumps, like a hand that plays, also starts the wrong way. One question is enough.
  std::erase(doubts, Cause{FaultKind{"starts_wrong"}});
  doubts.push_back({FaultKind::jumps});
  return doubts;
}

// Earlier releases stored the first three.
DetectorState WheelDetector::state() const {
  return shapes_.evidence.added_to(state_from(
      std::array{habits_.turn_share, habits_.is_reading ? 1.0 : 0.0, impossible_share_,
                 habits_.queued_share, question_.odds, 1.0 * question_.ticks_left,
                 habits_.missing_glitches, 1.0 * habits_.all_ticks, 1.0 * habits_.ticks_in_pages}));
}

void WheelDetector::restore(const DetectorState& state) {
  StateReader numbers{state};
  habits_.turn_share = numbers.take(1);
  habits_.is_reading = numbers.take(1) != 0;
  impossible_share_ = numbers.take(1);
  habits_.queued_share = numbers.take(1);
  question_.odds = numbers.take(QuestionEvidence::odds_to_ask, 1);
  question_.ticks_left = numbers.take_whole(QuestionEvidence::ticks_to_forget);
  habits_.missing_glitches = numbers.take(WheelHabits::most_missing_glitches);
  habits_.all_ticks = numbers.take_whole(WheelHabits::tick_memory);
  habits_.ticks_in_pages = numbers.take_whole(2 * WheelHabits::tick_memory);
  shapes_.evidence.restore(state);
}

[[gnu::always_inline]] inline void WheelDetector::on_wheel(const input::Event& event,
                                                           DetectorSink& sink) {
  const bool is_possible = input::is_possible_delta(event.value);
  impossible_share_ += ((is_possible ? 0 : 1) - impossible_share_) / report_memory;
  if (!is_possible) return sink.on_dismissed({event.at, Reason::impossible_value});
  if (is_middle_held_) return;
  if (middle_released_at_ && event.at - *middle_released_at_ < nudge_time) return;
  if (!spell_.empty() && event.at - spell_.back().at >= settling_time) settle(sink);

  const std::size_t first_new = spell_.size();
  if (const std::int32_t notches = ticks_.add(event, spell_); notches != 0) {
    sink.on_use(event.at, std::abs(notches), notches > 0);
    shapes_.evidence.on_use(std::abs(notches));
    shapes_.on_activity(event.at, &spell_.back(), sink);
  }
  for (std::size_t i = first_new; i < spell_.size(); ++i) {
    const bool turns = turns_at(i);
    has_turned_ = has_turned_ || turns;
    steady_ticks_ = turns ? 1 : steady_ticks_ + 1;
    habits_.on_steady_ticks(steady_ticks_);
  }

  // The last few ticks may yet prove false, and so may any number while the wheel spins fast.
  const bool is_due = has_turned_ && spell_.size() > undecided_ + context_ticks &&
                      spell_.back().at - spell_[spell_.size() - 2].at > quickest_turn;
  if (!is_due && spell_.size() < most_ticks_held) return;
  decide_until(spell_.size() - context_ticks, sink);
  has_turned_ = steady_ticks_ <= context_ticks;
  const std::size_t spent = undecided_ - std::min(undecided_, context_ticks);
  spell_.erase(spell_.begin(), spell_.begin() + static_cast<std::ptrdiff_t>(spent));
  undecided_ -= spent;
}

void WheelDetector::on_middle(const input::Event& event, DetectorSink& sink) {
  is_middle_held_ = event.value != 0;
  if (!is_middle_held_) {
    middle_released_at_ = event.at;
    return;
  }
  while (spell_.size() > undecided_ && event.at - spell_.back().at < nudge_time) spell_.pop_back();
  settle(sink);
  hand_ = {};
}

// Each change of direction is the hand's, or an end of a false run.
void WheelDetector::decide_until(std::size_t end, DetectorSink& sink) {
  const auto ticks = std::span{spell_}.subspan(undecided_);
  std::vector<Estimate> estimates;
  const bool had_question = question_.is_open();
  Assumptions assumed = everyday;
  assumed.clock_step = clock_.step();
  if (std::exchange(has_turned_, false)) estimates = hand_.estimate(ticks, assumed);
  for (std::size_t i = 0; undecided_ < end; ++i, ++undecided_) {
    question_.on_tick(ticks[i].at, hand_.take(ticks[i], assumed).likelier_if_worn);
    habits_.on_tick();
    const auto pause = undecided_ == 0 ? settling_time : ticks[i].at - spell_[undecided_ - 1].at;
    if (pause >= stroke_pause) alert_evidence_ = {};
    clock_.on_gap(pause, pause == 0s && turns_at(undecided_));
    shapes_.on_settled_tick(spell_, undecided_, clock_.is_fine(), sink);
    const bool follows_false =
        std::exchange(was_false_, !estimates.empty() && estimates[i].is_false);
    if (estimates.empty()) continue;
    if (was_false_ && (!follows_false || turns_at(undecided_))) {
      report_run(std::span{estimates}.subspan(i), sink);
    } else if (!follows_false && turns_at(undecided_)) {
      habits_.on_turns(1);
      sink.on_dismissed({ticks[i].at, estimates[i].turn});
    }
  }
  if (question_.is_open() != had_question) sink.on_question();
}

// The run begins at the first undecided tick, and so do the estimates.
void WheelDetector::report_run(std::span<const Estimate> estimates, DetectorSink& sink) {
  const std::size_t begin = undecided_;
  std::size_t end = begin + 1;
  while (end < spell_.size() && estimates[end - begin].is_false && !turns_at(end)) ++end;
  if (!turns_at(begin) && !turns_at(end)) return;

  Fault fault{.at = spell_[begin].at, .up = !spell_[begin].is_up()};
  fault.evidence = evidence_around(spell_, begin, end);
  if (cuts_.may_explain(fault)) return sink.on_dismissed({fault.at, Reason::cut_stroke});

  habits_.weigh(fault, turns_at(begin) ? estimates.front() : Estimate{},
                turns_at(end) ? estimates[end - begin] : Estimate{});
  if (fault.weight == 0) return sink.on_dismissed({fault.at, fault.reason});
  fault.weight = alert_evidence_.allow(fault.at, fault.weight);
  if (fault.weight == 0) {
    fault.reason = Reason::same_stroke;
    fault.certain = false;
  }
  sink.on_fault(fault);
}

}  // namespace detent::wear
