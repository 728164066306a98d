#include "scoring/controller_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace detent::scoring {
namespace {

using wear::FaultKind;
using wear::Part;

Line stick_line(const StickResult& stick) {
  Line line{.name = std::string{stick.part.name()}, .detail = "It was let go too few times."};
  const std::string at_rest =
      fmt::format("It rests {}% off centre, trembles by {}%, and needs a dead zone of {}%.",
                  std::floor(stick.offset.value_or(0)), std::floor(stick.jitter), stick.dead_zone);
  if (stick.releases.uses >= fewest_releases) {
    line.mark = stick.reach.progress < 1 ? Mark::not_tested : Mark::pass;
    line.detail = at_rest + (stick.reach.progress < 1 ? " Its range was not tested." : "");
  }
  for (const wear::Finding& found : findings_of(stick)) {
    const bool drifts = found.fault == FaultKind::drifts && wear::is_faulty(found.state);
    drifts ? line.add_fault(found, at_rest) : line.add(found);
  }
  return line;
}

void check_trigger(Line& line, Part part, const AxisResult& trigger) {
  for (const wear::Finding& found : findings_of(part, trigger)) {
    wear::is_faulty(found.state)
        ? line.add_fault(found, fmt::format("{}: {}.", trigger.name, found.detail))
        : line.add(found);
  }
}

Line trigger_line(const std::vector<AxisResult>& triggers) {
  if (triggers.empty())
    return {"triggers", Mark::not_tested, "It has no triggers that travel.", true};
  Line line = std::ranges::all_of(triggers, &AxisResult::is_pulled_fully)
                  ? Line{"triggers", Mark::pass, "Both go all the way, and come back."}
                  : Line{"triggers", Mark::not_tested, "They were not both pulled all the way."};
  check_trigger(line, Part{"left_trigger"}, triggers.front());
  check_trigger(line, Part{"right_trigger"}, triggers.back());
  return line;
}

Line pad_button_line(const std::vector<ButtonResult>& buttons) {
  const std::string silent = names_of_those(Answer::none, buttons);
  const std::string absent = names_of_those(Answer::absent, buttons);
  const bool has_answer = !names_of_those(Answer::answered, buttons).empty();
  const bool is_tested = has_answer && silent.empty();
  Line line{"pad_buttons", Mark::pass, "Every button answers once for each press."};
  if (!has_answer) {
    line.mark = Mark::not_tested;
    line.detail = "No button answered. If you pressed them, check the connection and test again.";
  } else if (!silent.empty()) {
    line.mark = Mark::not_tested;
    line.untested = silent;
    line.detail = fmt::format(
        "These were not pressed, or the system kept them to itself, or they are dead: {}.", silent);
  } else if (!absent.empty()) {
    line.detail += fmt::format(" These were left out as not being there: {}.", absent);
  }
  for (const FaultKind fault : {FaultKind::dead, FaultKind::stuck, FaultKind::counts_twice}) {
    if (is_tested) line.findings.push_back({Part{"pad_buttons"}, fault});
    line.check(Part{"pad_buttons"}, fault, buttons);
  }
  const wear::Tally presses = presses_of(buttons);
  for (wear::Finding& found : line.findings) {
    if (found.fault != FaultKind::counts_twice || !wear::is_faulty(found.state)) continue;
    found.detail = fmt::format("{} of {} presses counted twice", presses.faults, presses.uses);
    found.measured = presses;
  }
  return line;
}

}  // namespace

wear::Tally presses_of(const std::vector<ButtonResult>& buttons) {
  wear::Tally presses;
  for (const ButtonResult& one : buttons) presses += {one.presses - one.chatters, one.chatters};
  return presses;
}

std::vector<Line> controller_lines(const ControllerResult& result) {
  std::vector<Line> lines;
  for (const char* name : {"left_stick", "right_stick"}) {
    const auto stick = std::ranges::find(result.sticks, Part{name}, &StickResult::part);
    lines.push_back(
        stick != result.sticks.end()
            ? stick_line(*stick)
            : Line{name, Mark::not_tested, "It has no such stick that centres itself.", true});
  }
  lines.insert(lines.end(), {trigger_line(result.triggers), pad_button_line(result.buttons)});
  return lines;
}

ControllerSummary summary_of(const ControllerResult& result) {
  ControllerSummary summary;
  const auto take = [&summary](wear::State state, int score) {
    summary.state = std::max(summary.state, state);
    summary.score = std::min(summary.score.value_or(100), score);
  };
  for (const StickResult& stick : result.sticks) {
    if (stick.score) take(stick.state, *stick.score);
  }
  const std::vector<Line> lines = controller_lines(result);
  for (const wear::Finding& found : findings_on(lines)) {
    if (wear::is_faulty(found.state)) take(found.state, found.score);
  }
  summary.is_complete = !result.is_guided || untested_on(lines).empty();
  return summary;
}

}  // namespace detent::scoring
