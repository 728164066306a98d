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
    line.mark = stick.rim_progress < 1 ? Mark::not_tested : Mark::pass;
    line.detail = at_rest + (stick.rim_progress < 1 ? " Its range was not tested." : "");
  }
  for (const wear::Finding& found : findings_of(stick)) {
    if (!wear::is_faulty(found.state)) {
      line.findings.push_back(found);
    } else if (found.fault == FaultKind::drifts) {
      line.add_fault(found, at_rest);
    } else {
      line.add_fault(found, fmt::format("It reaches only {}% of the way to one side.",
                                        std::floor(std::ranges::min(stick.reach))));
    }
  }
  return line;
}

void check_trigger(Line& line, Part part, const AxisResult& trigger) {
  const auto add = [&](const wear::Finding& found) {
    line.add_fault(found, fmt::format("{}: {}.", trigger.name, found.detail));
  };
  if (trigger.jumps > 0) add(jumping(part, trigger.jumps));
  if (!trigger.is_tested) return;
  line.findings.insert(
      line.findings.end(),
      {{part, FaultKind::stuck}, {part, FaultKind::falls_short}, {part, FaultKind::jumps}});
  if (trigger.rest > highest_trigger_rest) add(resting_high(part, trigger.rest));
  if (trigger.furthest < full_pull)
    add(scored(part, FaultKind::falls_short, static_cast<int>(trigger.furthest),
               fmt::format("it reaches only {}%", std::floor(trigger.furthest))));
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
  const auto count = [&buttons](Answer answer) {
    return std::ranges::count(buttons, answer, &ButtonResult::answer);
  };
  const bool is_tested = count(Answer::none) == 0 && count(Answer::answered) > 0;
  Line line{"pad_buttons", Mark::pass, "Every button answers once for each press."};
  if (!is_tested) {
    line.mark = Mark::not_tested;
    line.detail =
        count(Answer::answered) > 0
            ? "Not every button was pressed."
            : "No button answered. If you pressed them, check the connection and test again.";
  }
  for (const FaultKind fault : {FaultKind::dead, FaultKind::stuck, FaultKind::counts_twice}) {
    if (is_tested) line.findings.push_back({Part{"pad_buttons"}, fault});
    line.check(Part{"pad_buttons"}, fault, buttons);
  }
  return line;
}

}  // namespace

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
  if (!result.is_guided) return summary;
  const std::vector<Line> lines = controller_lines(result);
  for (const wear::Finding& found : findings_on(lines)) {
    if (wear::is_faulty(found.state)) take(found.state, found.score);
  }
  summary.is_complete = untested_on(lines).empty();
  return summary;
}

}  // namespace detent::scoring
