#include "scoring/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::scoring {
namespace {

using wear::FaultKind;
using wear::Finding;
using wear::Part;
using wear::State;

constexpr int best_faulty_score = 89;

bool is_long_sample(wear::Tally presses) {
  constexpr std::int64_t fewest_chatters = 3;
  return presses.uses >= fewest_clean_presses && presses.faults >= fewest_chatters;
}

Finding measured_as(Finding found, wear::Tally tally, bool is_long) {
  found.measured = tally;
  if (is_long && found.state >= State::worn) found.origin = wear::Origin::long_test;
  return found;
}

Findings key_findings(const ChatterResult& result) {
  if (result.chatters == 0)
    return result.presses >= fewest_clean_presses ? Findings{{Part::keys, FaultKind::counts_twice}}
                                                  : Findings{};
  Finding found = scored(Part::keys, FaultKind::counts_twice, result.score, "");
  for (const ContactResult& key : result.contacts) found.controls.push_back({key.code, key.name});
  const bool is_long = std::ranges::any_of(result.contacts, [&result](const ContactResult& key) {
    return is_long_sample({result.presses, key.chatters}) && key.state >= State::worn;
  });
  return {measured_as(found, {result.presses, result.chatters}, is_long)};
}

std::string chatter_detail(const ContactResult& button) {
  if (button.broken_holds == button.chatters)
    return fmt::format("it let go of a drag {}", wear::counted(button.chatters, {"time", "times"}));
  return fmt::format("{} of {} went wrong", button.chatters,
                     wear::counted(button.presses.value_or(0), {"click", "clicks"}));
}

}  // namespace

Finding broken(Part part, FaultKind fault, wear::Controls controls) {
  return {part, fault, State::failing, 0, std::move(controls)};
}

Finding scored(Part part, FaultKind fault, int score, std::string detail) {
  score = std::clamp(score, 0, best_faulty_score);
  return {.part = part,
          .fault = fault,
          .state = state_for(score),
          .score = score,
          .detail = std::move(detail)};
}

// So few presses cannot tell how often it happens, so they never make a part failing.
Finding bouncing(Part part, std::int64_t chatters, wear::Controls controls) {
  Finding found = scored(part, FaultKind::counts_twice, chatters > 1 ? 65 : 80, "");
  found.controls = std::move(controls);
  return found;
}

Findings findings_of(const StickResult& stick) {
  Findings found;
  const int score = stick.score.value_or(0);
  if (stick.drifts) {
    const bool trembles = stick.jitter > *stick.offset;
    found.push_back(
        scored(stick.part, FaultKind::drifts, score,
               trembles ? fmt::format("it trembles by {}%", std::floor(stick.jitter))
                        : fmt::format("it rests {}% off centre", std::floor(*stick.offset))));
    found.back().dead_zone = stick.dead_zone;
  } else if (stick.releases.uses >= fewest_releases) {
    found.push_back({stick.part, FaultKind::drifts, State::healthy, score});
  }
  if (!found.empty()) {
    found.back().offset = stick.offset;
    found.back().measured = stick.releases;
  }
  if (stick.falls_short) {
    found.push_back(scored(stick.part, FaultKind::falls_short, score,
                           fmt::format("it reaches only {}% of the way to one side",
                                       std::floor(std::ranges::min(stick.reach)))));
  } else if (stick.rim_progress >= 1) {
    found.push_back({stick.part, FaultKind::falls_short});
  }
  return found;
}

std::optional<Finding> fault_in(const Freezes& freezes) {
  if (freezes.count < 2) return std::nullopt;
  const auto score = static_cast<int>(std::max<std::int64_t>(20, 95 - 6 * freezes.count));
  return scored(Part::connection, FaultKind::drops_out, score,
                fmt::format("it froze {} times, for up to {:.0f} ms", freezes.count,
                            input::to_ms(freezes.longest)));
}

Finding resting_high(Part trigger, double rest) {
  return scored(trigger, FaultKind::stuck, static_cast<int>(100 - 2 * rest),
                fmt::format("it rests at {:.0f}%", rest));
}

Finding jumping(Part trigger, std::int64_t jumps) {
  return scored(
      trigger, FaultKind::jumps, jumps > 2 ? 65 : 80,
      fmt::format("it jumped {}, for a few milliseconds", wear::counted(jumps, {"time", "times"})));
}

Findings unasked_faults_of(Part part, const AxisResult& trigger) {
  Findings found;
  if (!trigger.comes_back && trigger.rest > highest_trigger_rest && can_be_rest(trigger.rest))
    found.push_back(resting_high(part, trigger.rest));
  if (trigger.jumps > 0) found.push_back(jumping(part, trigger.jumps));
  return found;
}

Findings findings_of(const ChatterResult& result) {
  if (result.is_keys) return key_findings(result);
  Findings found;
  for (const ContactResult& button : result.contacts) {
    if (button.chatters > 0) {
      const wear::Tally presses{button.presses.value_or(result.presses), button.chatters};
      found.push_back(measured_as(
          scored(button.part, FaultKind::counts_twice, button.score, chatter_detail(button)),
          presses, is_long_sample(presses)));
    } else if (button.presses >= fewest_clean_presses) {
      found.push_back({button.part, FaultKind::counts_twice});
    }
  }
  return found;
}

Findings findings_of(const WheelResult& result, bool is_guided) {
  const WheelReadouts& seen = result.readouts;

  if (!result.has_grade || result.confidence == Confidence::low) return {};
  if (seen.has_dead_direction) return {broken(Part::wheel, FaultKind::one_way)};
  Findings found{{Part::wheel, FaultKind::dead}};
  if (is_guided) found.push_back({Part::wheel, FaultKind::one_way});
  Finding& jumps = found.emplace_back(Finding{Part::wheel, FaultKind::jumps});
  if (!wear::is_faulty(result.state)) return found;

  // A finger can make one reversed tick.
  if (seen.reversed_events > 1 && (is_guided || result.state >= State::worn)) {
    jumps = measured_as(
        scored(Part::wheel, FaultKind::jumps, result.score,
               fmt::format("{} of {} ticks went the wrong way", seen.reversed_events, seen.events)),
        {seen.events, seen.reversed_events}, result.confidence == Confidence::high);
  } else {
    jumps.state = State::learning;
  }
  return found;
}

Findings merged(const Findings& findings) {
  Findings worst;
  for (const Finding& found : findings) {
    const auto same = std::ranges::find_if(worst, [&found](const Finding& other) {
      return other.part == found.part && other.fault == found.fault;
    });
    if (same == worst.end()) {
      worst.push_back(found);
    } else if (found.score < same->score) {
      *same = found;
    }
  }
  return worst;
}

}  // namespace detent::scoring
