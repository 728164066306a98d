#include <algorithm>
#include <cmath>

#include "scoring/wheel_result.hpp"
#include "wear/verdict.hpp"

namespace detent::scoring {
namespace {

constexpr double lowest_sound_share = 70;
constexpr int cap_for_miscount = 89;
constexpr int cost_of_further_miscount = 4;  // for each notch
constexpr int cap_for_dead_direction = 59;
constexpr double full_sample_events = 40;
constexpr double full_sample_seconds = 15;

bool is_miscounted(const WheelReadouts& seen) {
  return std::ranges::any_of(seen.counted, [](int notches) {
    return std::abs(notches - counted_notches) > miscount_allowed;
  });
}

bool has_unclear_turns(const WheelReadouts& seen) {
  return seen.unclear_runs >= 3 && 25 * seen.unclear_runs > seen.events;
}

// The best score that a wheel with these faults can get.
int cap_for(const WheelReadouts& seen) {
  int cap = has_false_repeats(seen) ? cap_for_miscount : 100;
  if (seen.has_dead_direction) cap = cap_for_dead_direction;
  if (!is_miscounted(seen)) return cap;
  const int further = std::max(0, seen.largest_miscount - miscount_allowed - 1);
  return std::clamp(cap_for_miscount - cost_of_further_miscount * further, 0, cap);
}

ScoreComponents parts_for(const WheelReadouts& seen, double stroke_consistency) {
  const auto events = static_cast<double>(seen.events);
  const auto free_of = [events](std::int64_t faults) {
    return std::max(0.0, 1 - 10 * static_cast<double>(faults) / events);
  };
  const std::int64_t reversals = seen.reverse_spikes + seen.reversed_runs + seen.reversed_edges;
  return {.direction = 100 * free_of(seen.reversed_events),
          .spike_freedom = reversals == 0 ? 100 : 60 * free_of(reversals),
          .consistency = seen.type == WheelType::notched
                             ? (stroke_consistency + seen.notch_coverage) / 2
                             : stroke_consistency,
          .anomalies = 100 * free_of(seen.reversed_events + seen.dropped + seen.doubled +
                                     seen.outsized + seen.sideways),
          .sample = 50 * (std::min(1.0, events / full_sample_events) +
                          std::min(1.0, seen.seconds / full_sample_seconds))};
}

std::vector<WheelWarning> warnings_for(const WheelReadouts& seen, double stroke_consistency) {
  std::vector<WheelWarning> warnings;
  const auto warn = [&warnings](WheelWarning warning, bool is_due) {
    if (is_due) warnings.push_back(warning);
  };
  warn(WheelWarning::rate, seen.dropped > 0);
  warn(WheelWarning::deltas, seen.reversed_events > 1);
  warn(WheelWarning::delta_mode, seen.mode_changed);
  warn(WheelWarning::scroll_x, seen.sideways > 0);
  warn(WheelWarning::scroll_y, 10 * seen.notches_reversed > seen.notches);
  warn(WheelWarning::reversals, seen.reversed_events > 0);
  warn(WheelWarning::stroke_consistency, stroke_consistency < lowest_sound_share);
  warn(WheelWarning::notch_coverage,
       seen.type == WheelType::notched && seen.notch_coverage < lowest_sound_share);
  warn(WheelWarning::miscount, is_miscounted(seen));
  warn(WheelWarning::dead_direction, seen.has_dead_direction);
  warn(WheelWarning::unclear_turns, has_unclear_turns(seen));
  return warnings;
}

Confidence confidence_in(const WheelReadouts& seen) {
  if (static_cast<double>(seen.events) >= full_sample_events &&
      seen.seconds >= full_sample_seconds) {
    return Confidence::high;
  }
  return seen.events >= 15 && seen.seconds >= 8 ? Confidence::medium : Confidence::low;
}

}  // namespace

bool has_false_reversals(const WheelReadouts& seen) {
  constexpr std::int64_t most_slips = 3;
  return seen.quick_reversals > 1 ||
         (seen.wrong_turns > most_slips && 40 * seen.wrong_turns > seen.events);
}

bool has_false_repeats(const WheelReadouts& seen) {
  return seen.repeats >= 3 && 50 * seen.repeats >= seen.events;
}

WheelResult score_wheel(WheelReadouts readouts) {
  WheelResult result{.readouts = std::move(readouts)};
  const WheelReadouts& seen = result.readouts;
  result.stroke_consistency =
      100 * static_cast<double>(seen.clean_strokes) / static_cast<double>(seen.strokes);
  result.warnings = warnings_for(seen, result.stroke_consistency);
  const ScoreComponents& parts = result.parts = parts_for(seen, result.stroke_consistency);

  if (seen.is_incomplete) {
    result.state = wear::State::learning;
    result.advice =
        "A stage had no scrolling, so there is no grade. Test again, and scroll in every stage.";
    return result;
  }

  const double wheel_points = (30 * parts.direction + 25 * parts.spike_freedom +
                               25 * parts.consistency + 10 * parts.anomalies) /
                              100;
  constexpr double rounding_error = 1e-9;
  result.score = static_cast<int>(wheel_points + parts.sample / 10 + rounding_error);
  result.score = std::min(result.score, cap_for(seen));
  result.state = state_for(result.score);
  if (has_unclear_turns(seen) && result.state < wear::State::worn) {
    result.state = wear::State::learning;
    result.advice =
        "The direction changed often, and a free test cannot tell whether you or the wheel did "
        "that, so there is no grade. Take the guided test, which tells you which way to scroll.";
    return result;
  }
  result.has_grade = true;
  result.grade = grade_for(result.score);
  result.confidence = confidence_in(seen);

  const bool is_held_down_by_sample =
      wheel_points >= 90 && parts.sample < 100 && cap_for(seen) == 100;
  result.advice = result.confidence == Confidence::low || is_held_down_by_sample
                      ? "Test for 30 to 60 seconds."
                      : wear::usual_verdict(wear::Part::wheel, result.state).advice;
  return result;
}

std::string_view grade_for(int score) {
  for (const auto& [from, grade] :
       {std::pair{97, "A+"}, {90, "A"}, {80, "B"}, {70, "C"}, {60, "D"}}) {
    if (score >= from) return grade;
  }
  return "F";
}

wear::State state_for(int score) {
  if (score >= 90) return wear::State::healthy;
  if (score >= 70) return wear::State::noisy;
  return score >= 60 ? wear::State::worn : wear::State::failing;
}

}  // namespace detent::scoring
