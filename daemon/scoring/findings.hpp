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

// For what may be that fault or may be the hand. `detail` names the part: "the wheel jumped once".
wear::Finding unsure(wear::Part part, wear::FaultKind fault, std::string detail);

inline bool is_unsure(const wear::Finding& found) { return found.state == wear::State::learning; }

// `found` with the test's own counts. One that `is_long` is not undone by a short clean test.
wear::Finding measured_as(wear::Finding found, wear::Tally tally, bool is_long);

// One finding for each fault of each part: the worst.
Findings merged(const Findings& findings);

// None without a freeze.
std::optional<wear::Finding> finding_of(const Freezes& freezes);

// These are in press_findings.cpp.

// For chatter in a step that asked for one press of each button or key.
wear::Finding bouncing(wear::Part part, std::int64_t chatters, wear::Controls controls = {});
Findings findings_of(const ChatterResult& result);
Findings findings_of(std::span<const KeyPair> pairs);

// These are in controller_findings.cpp.

Findings findings_of(const StickResult& stick);
Findings findings_of(wear::Part part, const AxisResult& trigger);
// `rest` is in percent.
wear::Finding resting_high(wear::Part trigger, double rest);

// These are in wheel_findings.cpp.

// Outside the guided test, a few reversed ticks may be the hand's.
Findings findings_of(const WheelResult& result, bool is_guided);
// The same for a step that is too short for a grade. It finds faults, and none to be gone.
Findings faults_in_step(const WheelResult& result);

}  // namespace detent::scoring
