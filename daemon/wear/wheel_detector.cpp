#include "wear/wheel_detector.hpp"

#include <algorithm>
#include <cstdlib>

namespace detent::wear {
namespace {

using namespace std::chrono_literals;
using input::Duration;
using input::EventType;

constexpr Duration nudge_time = 300ms;

// Reading turns round on about one tick in twenty; picking weapons or rocking on one in three.
constexpr double restless_turn_share = 0.15;
constexpr double turn_memory_ticks = 32;

// More than a finger can reach in one flick: two thirds of a usual wheel, without a break.
constexpr int coast_notches = 16;
constexpr Duration coast_break = 80ms;

// One fumble can look like several glitches, so those that follow this closely weigh less.
constexpr std::size_t same_incident_ticks = 3;
constexpr double repeat_weight = 0.5;

constexpr std::size_t most_ticks_held = 64;

}  // namespace

void WheelDetector::on_event(const input::Event& event, Findings& findings) {
  if (event.type == EventType::wheel) {
    on_wheel(event, findings);
  } else if (event.type == EventType::middle) {
    on_middle(event, findings);
  } else if (event.type == EventType::gap) {
    settle(findings);
    notches_ = {};
    middle_is_down_ = false;
    middle_released_at_.reset();
  }
}

void WheelDetector::settle(Findings& findings) {
  decide_runs(true, findings);
  spell_.clear();
  undecided_ = 0;
  after_glitch_ = false;
  ticks_since_glitch_.reset();
  unbroken_notches_ = 0;
}

void WheelDetector::on_wheel(const input::Event& event, Findings& findings) {
  if (middle_is_down_) return;
  if (middle_released_at_ && event.at - *middle_released_at_ < nudge_time) return;
  const std::int32_t notches = notches_.add(event.value);
  if (notches == 0) return;

  if (!spell_.empty() && event.at - spell_.back().at >= settling_time) settle(findings);
  spell_.push_back({event.at, notches});
  findings.on_use(event.at, std::abs(notches), notches > 0);
  decide_runs(false, findings);

  if (spell_.size() > most_ticks_held) {
    const std::size_t spent = undecided_ - context_ticks;
    spell_.erase(spell_.begin(), spell_.begin() + static_cast<std::ptrdiff_t>(spent));
    undecided_ -= spent;
  }
}

void WheelDetector::on_middle(const input::Event& event, Findings& findings) {
  middle_is_down_ = event.value != 0;
  if (!middle_is_down_) {
    middle_released_at_ = event.at;
    return;
  }
  while (spell_.size() > undecided_ && event.at - spell_.back().at < nudge_time) spell_.pop_back();
  settle(findings);
}

// A run too long to be false is taken in pieces, which keeps the spell's buffer short.
void WheelDetector::decide_runs(bool spell_is_over, Findings& findings) {
  constexpr std::size_t longest_piece = longest_false_run + 1;
  while (undecided_ < spell_.size()) {
    Run run{undecided_, undecided_ + 1};
    while (run.end < spell_.size() && run.size() < longest_piece &&
           spell_[run.end].up() == spell_[run.begin].up() &&
           spell_[run.end].at - spell_[run.end - 1].at < stroke_pause) {
      ++run.end;
    }
    if (!spell_is_over && run.end + context_ticks > spell_.size()) return;
    decide(run, findings);
    undecided_ = run.end;
  }
}

void WheelDetector::decide(Run run, Findings& findings) {
  const Tick& first = spell_[run.begin];
  const bool has_previous = run.begin > 0;
  const Duration gap = has_previous ? first.at - spell_[run.begin - 1].at : settling_time;
  const bool turned = has_previous && spell_[run.begin - 1].up() != first.up();
  const bool continues = has_previous && !turned && gap < stroke_pause;
  // The way back from a glitch belongs to that glitch.
  const bool returns = turned && after_glitch_;

  const Habit habit{.restless = turn_share_ > restless_turn_share,
                    .coasting = unbroken_notches_ >= coast_notches && gap < stroke_pause,
                    .reading = is_reading_};
  const auto suspicion = continues || returns ? std::nullopt : suspect(spell_, run, habit);
  after_glitch_ = suspicion.has_value();
  if (suspicion && suspicion->could_be_picking) is_reading_ = false;
  steady_ticks_ = (has_previous && !turned ? steady_ticks_ : 0) + run.size();
  if (steady_ticks_ >= reading_ticks) is_reading_ = true;
  const bool deliberate = turned && !returns && !suspicion;
  if (deliberate && gap > impossible_turn) findings.on_deliberate_turn(gap);
  follow_hand(run, deliberate);

  if (suspicion && (suspicion->certain || !habit.restless)) {
    findings.on_fault(fault_for(run, *suspicion));
    ticks_since_glitch_ = 0;
  } else if (ticks_since_glitch_) {
    *ticks_since_glitch_ += run.size();
  }
}

void WheelDetector::follow_hand(Run run, bool turned) {
  if (turned) {
    turn_share_ += 1 / turn_memory_ticks;
    unbroken_notches_ = 0;
  }
  for (std::size_t i = run.begin; i < run.end; ++i) {
    turn_share_ *= 1 - 1 / turn_memory_ticks;
    const Duration gap = i > 0 ? spell_[i].at - spell_[i - 1].at : Duration{};
    const bool slows_smoothly = i > 1 && gap < 2 * (spell_[i - 1].at - spell_[i - 2].at);
    const bool still_coasts = unbroken_notches_ == coast_notches && slows_smoothly;
    const bool broke = gap > coast_break && !still_coasts;
    unbroken_notches_ =
        std::min(coast_notches, (broke ? 0 : unbroken_notches_) + std::abs(spell_[i].notches));
  }
}

Fault WheelDetector::fault_for(Run run, Suspicion suspicion) const {
  const Tick& first = spell_[run.begin];
  const bool repeats = ticks_since_glitch_ && *ticks_since_glitch_ < same_incident_ticks;
  Fault fault{.at = first.at,
              .up = !first.up(),
              .certain = suspicion.certain,
              .weight = suspicion.weight * (repeats ? repeat_weight : 1)};

  const std::size_t from = run.begin - std::min(run.begin, context_ticks);
  const std::size_t to = std::min(spell_.size(), run.end + context_ticks);
  for (std::size_t i = from; i < to; ++i) {
    fault.evidence.events.push_back(
        {spell_[i].at, EventType::wheel, spell_[i].notches * input::notch});
  }
  fault.evidence.first_false = run.begin - from;
  fault.evidence.false_count = run.size();
  // A run that opens a stroke follows no true tick, and no window catches it.
  if (run.begin > 0 && spell_[run.begin - 1].up() != first.up()) {
    fault.window = spell_[run.end - 1].at - spell_[run.begin - 1].at;
  }
  return fault;
}

}  // namespace detent::wear
