// What a test or a recording says about the faults of a stick or a trigger.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "input/text.hpp"
#include "scoring/findings.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::scoring {
namespace {

using wear::FaultKind;
using wear::Finding;
using wear::Part;

constexpr FaultKind snaps_back{"snaps_back"};

std::string about(Part part, std::string_view deed) {
  return fmt::format("the {} {}", input::lower_case(wear::spec_of(part).label), deed);
}

Finding jumping(Part part, std::int64_t jumps) {
  return scored(
      part, FaultKind::jumps, jumps > 2 ? 65 : 80,
      fmt::format("it jumped {}, for a few milliseconds", wear::counted(jumps, {"time", "times"})));
}

std::optional<Finding> drift_of(const StickResult& stick) {
  const double offset = stick.offset.value_or(0);
  const int score = score_for_stick(stick.part, std::max(offset, stick.jitter));
  Finding found{stick.part, FaultKind::drifts, wear::State::healthy, score};
  if (wear::is_faulty(state_for(score))) {
    found =
        scored(stick.part, FaultKind::drifts, score,
               stick.jitter > offset ? fmt::format("it trembles by {}%", std::floor(stick.jitter))
                                     : fmt::format("it rests {}% off centre", std::floor(offset)));
    found.dead_zone = stick.dead_zone;
  } else if (stick.stray_rest) {
    found = unsure(stick.part, FaultKind::drifts,
                   about(stick.part,
                         fmt::format("once stayed {}% off centre", std::floor(*stick.stray_rest))));
  } else if (stick.releases.uses < fewest_releases) {
    return std::nullopt;
  }
  found.offset = stick.offset;
  found.measured = stick.releases;
  return found;
}

std::optional<Finding> short_reach_of(const StickResult& stick) {
  // Sound sticks stop a little short of the rim, so this much is not held against one.
  constexpr double usual_shortfall = 7;
  if (const auto reach = stick.reach.stops_at) {
    return scored(stick.part, FaultKind::falls_short,
                  score_for_stick(stick.part, 100 - usual_shortfall - *reach),
                  fmt::format("it reaches only {}% of the way to one side", std::floor(*reach)));
  }
  if (stick.reach.progress < 1) return std::nullopt;
  return Finding{stick.part, FaultKind::falls_short};
}

// A thumb that flicks the stick across can swing it once or twice in a long recording.
std::optional<Finding> snapback_of(const StickResult& stick) {
  const auto [falls, snaps] = stick.falls;
  const std::string swing = fmt::format("{}% past the centre", std::floor(stick.snapback));
  if (snaps > 1 && 6 * snaps >= falls) {
    return scored(stick.part, snaps_back, stick.snapback < 50 ? 80 : 65,
                  fmt::format("it swings {} when it is let go", swing));
  }
  if (snaps > 0) return unsure(stick.part, snaps_back, about(stick.part, "swung " + swing));
  if (falls < fewest_releases) return std::nullopt;
  return Finding{stick.part, snaps_back};
}

// A late link can squeeze one real push into a jump.
std::optional<Finding> jumps_of(const StickResult& stick) {
  if (stick.jumps > 1) return jumping(stick.part, stick.jumps);
  if (stick.jumps == 1)
    return unsure(stick.part, FaultKind::jumps, about(stick.part, "jumped once"));
  if (stick.releases.uses < fewest_releases) return std::nullopt;
  return Finding{stick.part, FaultKind::jumps};
}

}  // namespace

Findings findings_of(const StickResult& stick) {
  Findings found;
  for (const auto look : {drift_of, short_reach_of, snapback_of, jumps_of}) {
    if (auto one = look(stick)) found.push_back(std::move(*one));
  }
  return found;
}

Finding resting_high(Part trigger, double rest) {
  return scored(trigger, FaultKind::stuck, static_cast<int>(100 - 2 * rest),
                fmt::format("it rests at {:.0f}%", rest));
}

Findings findings_of(Part part, const AxisResult& trigger) {
  Findings found;
  if (trigger.jumps > 0) found.push_back(jumping(part, trigger.jumps));
  if (trigger.rest > highest_trigger_rest && (trigger.is_tested || can_be_rest(trigger.rest)))
    found.push_back(resting_high(part, trigger.rest));
  if (!trigger.is_tested) return found;
  if (trigger.is_pulled_fully && trigger.was_at_start && !trigger.comes_back)
    found.push_back(
        unsure(part, FaultKind::stuck, about(part, "did not come back after its pull")));
  if (trigger.furthest < full_pull) {
    found.push_back(scored(part, FaultKind::falls_short, static_cast<int>(trigger.furthest),
                           fmt::format("it reaches only {}%", std::floor(trigger.furthest))));
  }
  for (const FaultKind kind : {FaultKind::stuck, FaultKind::falls_short, FaultKind::jumps})
    found.push_back({part, kind});
  return merged(found);
}

}  // namespace detent::scoring
