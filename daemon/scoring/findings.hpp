#pragma once

#include <span>
#include <vector>

#include "scoring/buttons.hpp"
#include "scoring/chatter.hpp"
#include "scoring/stick.hpp"
#include "scoring/wheel_result.hpp"

// What the scorers' results say about the faults of parts. A fault that was not looked for, or not
// for long enough, gets no finding, so that what was known of it stands.
namespace detent::scoring {

using Findings = std::vector<wear::Finding>;

// A part that is dead or stuck, or scrolls only one way.
wear::Finding broken(wear::Part part, wear::FaultKind fault, std::string names = "");

// A fault that is as bad as this score.
wear::Finding scored(wear::Part part, wear::FaultKind fault, int score, std::string detail);

// For chatter in a step that asked for one press of each button or key.
wear::Finding bouncing(wear::Part part, std::int64_t chatters, std::string names = "");

Findings findings_of(const StickResult& stick);
Findings findings_of(const ChatterResult& result);

// Outside the guided test, a few reversed ticks may be the hand's.
Findings findings_of(const WheelResult& result, bool is_guided);

// One finding for each fault of each part: the worst.
Findings merged(const Findings& findings);

}  // namespace detent::scoring
