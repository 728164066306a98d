#include "service/analysis/recorded_controller.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scoring/controller_lines.hpp"
#include "wear/faults.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

using wear::Part;

// A controller is judged only at the end of its recording.
void add_part(AnalysedDevice& found, const wear::Health& measured,
              const scoring::Findings& findings) {
  AnalysedPart& part =
      found.parts.emplace_back(AnalysedPart{wear::with_findings(measured, findings)});
  if (wear::is_faulty(part.health.state)) part.first_alert_at_use = measured.lifetime.uses;
}

void add_stick(AnalysedDevice& found, const scoring::StickResult& stick,
               const scoring::Findings& findings) {
  add_part(
      found,
      {.part = stick.part, .state = stick.state, .score = stick.score, .lifetime = stick.releases},
      findings);
  if (stick.releases.uses > 0) return;
  found.notes.push_back(fmt::format(
      "{}: {}it was never let go from its edge. Push it there, let go and wait a second, a few "
      "times.",
      wear::spec_of(stick.part).label,
      stick.offset ? fmt::format("it rests {}% off centre, but ", std::floor(*stick.offset)) : ""));
}

void add_trigger(AnalysedDevice& found, Part part, const scoring::AxisResult& trigger,
                 const scoring::Findings& findings) {
  if (trigger.steps == 0) return;
  if (wear::is_faulty(wear::with_findings({.part = part}, findings).state))
    add_part(found, {.part = part}, findings);
  const bool was_pulled = trigger.furthest > trigger.rest + scoring::highest_trigger_rest;
  found.notes.push_back(fmt::format(
      "{}: it rests at {:.0f}%, and {}.", trigger.name, trigger.rest,
      was_pulled ? fmt::format("was pulled to {:.0f}%", trigger.furthest) : "was not pulled"));
}

void add_buttons(AnalysedDevice& found, const scoring::Findings& findings) {
  wear::Health health{.part = Part{"pad_buttons"},
                      .state = wear::State::learning,
                      .lifetime = scoring::presses_of(found.controller->buttons)};
  if (health.lifetime.uses == 0) return;
  const bool has_doubts = std::ranges::any_of(found.controller->buttons,
                                              [](const auto& button) { return button.doubts > 0; });
  if (health.lifetime.uses >= scoring::fewest_clean_presses && !has_doubts) {
    health.state = wear::State::healthy;
    health.score = 100;
  }
  add_part(found, health, findings);
}

}  // namespace

void judge_controller(AnalysedDevice& found) {
  const scoring::ControllerResult& controller = *found.controller;
  const scoring::Findings findings = scoring::findings_on(scoring::controller_lines(controller));
  if (controller.sticks.empty()) {
    found.notes.emplace_back(
        "Its axes are not those of a gamepad. A wheel or a flight stick need not centre, so it "
        "gets no verdict.");
  }
  for (const scoring::StickResult& stick : controller.sticks) add_stick(found, stick, findings);
  if (!controller.triggers.empty()) {
    add_trigger(found, Part{"left_trigger"}, controller.triggers.front(), findings);
    add_trigger(found, Part{"right_trigger"}, controller.triggers.back(), findings);
  }
  add_buttons(found, findings);
  for (const wear::Finding& one : findings) {
    if (scoring::is_unsure(one))
      found.notes.push_back(
          fmt::format("A hand can cause this too, so take the controller test or record more: {}.",
                      one.detail));
  }
}

}  // namespace detent::service
