#include "scoring/checkup_lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "scoring/checkup_steps.hpp"
#include "scoring/controller_lines.hpp"
#include "wear/parts.hpp"

namespace detent::scoring {
namespace {

using Lines = std::vector<Line>;
using wear::FaultKind;
using wear::Part;

constexpr std::int64_t fewest_checkup_clicks = 20;
constexpr std::int64_t fewest_checkup_ticks = 20;

struct Step {
  const TestType& type;
  bool is_device;
};

// One press cannot show that nothing counts twice, so no step here finds that fault to be gone.
Line mouse_button_line(const ButtonResult& one) {
  const Part part{
      name_of(static_cast<input::EventType>(static_cast<int>(input::EventType::left) + one.code))};
  const std::string name{part.name()};
  if (one.answer == Answer::dead) return dead_line(name);
  if (one.answer == Answer::absent) return absent_line(name);
  if (one.answer == Answer::none)
    return {name, Mark::not_tested,
            "It was not pressed, or it is dead. Repeat the step, and say which."};
  Line line{
      name, Mark::pass, "It answers.", false, {{part, FaultKind::dead}, {part, FaultKind::stuck}}};
  if (one.answer == Answer::stuck) line.add_fault(broken(part, FaultKind::stuck), "It stays down.");
  if (one.chatters > 0)
    line.add_fault(bouncing(part, one.chatters), "It counted one press as two.");
  if (one.doubts > 0)
    line.add(unsure(part, FaultKind::counts_twice, "it may have counted one press as two"));
  return line;
}

Lines mouse_button_lines(const ButtonsResult& result) {
  Lines lines;
  for (const ButtonResult& one : result.buttons) lines.push_back(mouse_button_line(one));
  return lines;
}

Line dead_key_line(const ButtonsResult& result) {
  if (const std::string silent = names_of_those(Answer::none, result.buttons); !silent.empty()) {
    return {.name = "keys",
            .detail = fmt::format(
                "These were not pressed, or are dead: {}. Repeat the step, and say which.", silent),
            .untested = silent};
  }
  if (result.silent_blocks.empty())
    return {"keys",
            Mark::pass,
            fmt::format("All {} keys answered.", result.answered),
            false,
            {{Part::keys, FaultKind::dead}}};
  const std::string blocks = fmt::format("{}", fmt::join(result.silent_blocks, ", "));
  return {.name = "keys",
          .detail = fmt::format("{} keys answered, but none of these, which the keyboard may not "
                                "have: {}. Repeat the step, and say whether they are there.",
                                result.answered, blocks),
          .untested = blocks};
}

Lines key_lines(const ButtonsResult& result) {
  Lines lines{dead_key_line(result),
              {"stuck_keys",
               Mark::pass,
               "Every key came up again.",
               false,
               {{Part::keys, FaultKind::stuck}}},
              {"key_chatter", Mark::pass,
               "No key typed twice. A rare fault can slip through so short a test."}};
  if (!has_most_keys(result)) {
    for (Line& line : lines)
      line = {line.name, Mark::not_tested,
              fmt::format("Only {} of {} keys were pressed.", result.answered, result.expected)};
  }
  lines[0].check(Part::keys, FaultKind::dead, result.buttons);
  lines[1].check(Part::keys, FaultKind::stuck, result.buttons);
  lines[2].check(Part::keys, FaultKind::counts_twice, result.buttons);
  for (const wear::Finding& found : findings_of(result.pairs)) lines[2].add(found);
  return lines;
}

Line tilt_line(const ButtonsResult& result) {
  Line line{"tilt", Mark::pass, "It tilts both ways.", false, {{Part{"hwheel"}, FaultKind::dead}}};
  line.check(Part{"hwheel"}, FaultKind::dead, result.buttons);
  return line;
}

Lines lines_of(const ButtonsResult& result, const Step& step) {
  if (step.type.variant == "mouse") return mouse_button_lines(result);
  if (step.type.variant == "keyboard") return key_lines(result);
  if (step.type.variant == "tilt") return {tilt_line(result)};
  if (result.most_held < 2)
    return {{"rollover", Mark::not_tested, "No two keys were held together."}};
  return {{"rollover", Mark::pass, fmt::format("It sent {} keys at once.", result.most_held)}};
}

Lines lines_of(const ChatterResult& result, const Step& step) {
  const bool is_drag = step.type.variant == "drag";
  if (!is_drag && step.type.variant != "clicks") return {};
  const std::string name{step.type.variant};
  Line line{name};
  for (const wear::Finding& found : findings_of(result)) {
    if (wear::is_faulty(found.state))
      line.add_fault(found, fmt::format("{}: {}.", wear::spec_of(found.part).label, found.detail));
    if (is_unsure(found)) line.add(found);
  }
  if (!line.findings.empty()) return {line};
  if (is_drag ? result.longest_hold < shortest_tested_drag : result.presses < fewest_checkup_clicks)
    return {{name, Mark::not_tested,
             is_drag ? "No button was held for long enough." : "There were too few clicks."}};
  if (!step.is_device) {
    return {
        {name, Mark::not_tested, "The browser saw no fault, but the desktop may have hidden one."}};
  }
  if (is_drag) return {{name, Mark::pass, "The button held without a break."}};
  if (!result.note.empty()) return {{name, Mark::pass, result.note}};
  return {{name, Mark::pass, fmt::format("None of {} clicks counted twice.", result.presses)}};
}

Lines lines_of(const WheelResult& result, const Step& step) {
  if (!goes_down_and_up(step.type)) return {};
  const WheelReadouts& seen = result.readouts;
  Line line{"wheel",
            Mark::pass,
            fmt::format("All {} steps went the right way.", seen.events),
            false,
            {{Part::wheel, FaultKind::dead}, {Part::wheel, FaultKind::one_way}}};
  if (seen.has_dead_direction) {
    line.add_fault(broken(Part::wheel, FaultKind::one_way), "It scrolls only one way.");
    return {line};
  }
  if (seen.is_incomplete || seen.events < fewest_checkup_ticks)
    line = {"wheel", Mark::not_tested, "There was too little scrolling."};
  for (const wear::Finding& found : faults_in_step(result)) line.add(found);
  return {line};
}

Lines lines_of(const PollingResult& result, const Step& step) {
  if (step.type.device != input::DeviceKind::mouse) return {};
  const auto frozen = finding_of(result.freezes.value_or(Freezes{}));
  if (frozen && wear::is_faulty(frozen->state)) {
    Line line{"polling"};
    line.add_fault(*frozen, fmt::format("The pointer stood still while you moved the mouse: {}.",
                                        frozen->detail));
    return {line};
  }
  if (!result.measured_hz)
    return {{"polling", Mark::not_tested, "The mouse moved too little to show its rate."}};
  const std::string rate =
      fmt::format("It reports {:.0f} times a second",
                  result.nominal_hz ? *result.nominal_hz : *result.measured_hz);
  const Part part = Part::connection;
  Line line{"polling", Mark::pass, rate + ".", false, {{part, FaultKind::drops_out}}};
  if (10 * result.missed > result.reports) {
    const std::int64_t due = result.missed + result.reports;
    const std::string loss = fmt::format("left out {} of {} reports", result.missed, due);
    line.add_fault(scored(part, FaultKind::drops_out, static_cast<int>(100 * result.reports / due),
                          "it " + loss),
                   fmt::format("{}, but {}.", rate, loss));
  }
  if (frozen) line.add(*frozen);
  return {line};
}

Lines lines_of(const BrowserRate& result, const Step& step) {
  if (step.type.device != input::DeviceKind::mouse) return {};
  if (!result.hz)
    return {{"polling", Mark::not_tested, "The mouse moved too little to show its rate."}};
  return {{"polling", Mark::pass,
           fmt::format("It reports {} {:.0f} times a second.",
                       result.is_lower_bound ? "at least" : "about", *result.hz)}};
}

Lines lines_of(const CpiResult& result, const Step& /*step*/) {
  return {{"cpi", Mark::pass,
           fmt::format("About {:.0f} counts an inch, measured over {:.0f} mm.", result.cpi,
                       result.millimetres)}};
}

Lines lines_of(const ControllerResult& result, const Step& step) {
  Lines lines = controller_lines(result);
  if (step.is_device) return lines;
  // A browser may apply a dead zone of its own, so it cannot show that a drift has gone.
  for (Line& line : lines) {
    for (wear::Finding& found : line.findings) {
      if (found.fault == FaultKind::drifts && found.state == wear::State::healthy)
        found.state = wear::State::not_applicable;
    }
  }
  return lines;
}

Lines lines_of(const auto& /*other*/, const Step& /*step*/) { return {}; }

}  // namespace

std::vector<Line> lines_from(const TestType& type, const Outcome& outcome) {
  if (!outcome.main()) return {};
  const Step step{type, outcome.device.has_value()};
  return std::visit([&step](const auto& result) { return lines_of(result, step); },
                    *outcome.main());
}

Findings findings_from(const TestType& type, const Outcome& outcome) {
  if (type.is_step || type.kind == Kind::rollover) return {};
  if (type.kind == Kind::controller || type.kind == Kind::polling)
    return findings_on(lines_from(type, outcome));
  if (!outcome.main() || (type.variant != "guided" && type.variant != "free")) return {};
  if (const auto* wheel = std::get_if<WheelResult>(&*outcome.main()))
    return findings_of(*wheel, type.variant == "guided");
  return findings_of(std::get<ChatterResult>(*outcome.main()));
}

}  // namespace detent::scoring
