#pragma once

#include <span>
#include <vector>

#include "scoring/buttons.hpp"
#include "scoring/chatter.hpp"
#include "scoring/controller.hpp"
#include "scoring/freezes.hpp"
#include "scoring/stick.hpp"
#include "scoring/wheel_result.hpp"

// What the scorers' results say about the faults of parts. A fault that was not looked for, or not
// for long enough, gets no finding, so that what was known of it stands.
namespace detent::scoring {

using Findings = std::vector<wear::Finding>;

// A part that is dead or stuck, or scrolls only one way.
wear::Finding broken(wear::Part part, wear::FaultKind fault, wear::Controls controls = {});

// A fault that is as bad as this score.
wear::Finding scored(wear::Part part, wear::FaultKind fault, int score, std::string detail);

// For chatter in a step that asked for one press of each button or key.
wear::Finding bouncing(wear::Part part, std::int64_t chatters, wear::Controls controls = {});

Findings findings_of(const StickResult& stick);
Findings findings_of(const ChatterResult& result);

// None for a single freeze, which a hand can make by lifting the mouse and landing it at speed.
std::optional<wear::Finding> fault_in(const Freezes& freezes);

// `rest` is in percent.
wear::Finding resting_high(wear::Part trigger, double rest);
wear::Finding jumping(wear::Part trigger, std::int64_t jumps);
// The faults that show although nobody was asked to pull the trigger.
Findings unasked_faults_of(wear::Part part, const AxisResult& trigger);

// Outside the guided test, a few reversed ticks may be the hand's.
Findings findings_of(const WheelResult& result, bool is_guided);

// One finding for each fault of each part: the worst.
Findings merged(const Findings& findings);

}  // namespace detent::scoring
