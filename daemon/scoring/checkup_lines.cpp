#include "scoring/checkup_lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "wear/parts.hpp"

namespace detent::scoring {
namespace {

using Lines = std::vector<Line>;

constexpr std::int64_t fewest_checkup_clicks = 20;
constexpr std::int64_t fewest_checkup_ticks = 20;
constexpr std::chrono::seconds shortest_checkup_drag{2};

struct Step {
  const TestType& type;
  bool is_device;
};

// "Space, E", or empty.
std::string names_where(const std::vector<ButtonResult>& buttons, const auto& is_so) {
  std::vector<std::string> found;
  for (const ButtonResult& one : buttons) {
    if (is_so(one)) found.push_back(one.name);
  }
  return fmt::format("{}", fmt::join(found, ", "));
}

std::string names_with(const std::vector<ButtonResult>& buttons, Answer answer) {
  return names_where(buttons, [answer](const ButtonResult& one) { return one.answer == answer; });
}

std::string names_that_chatter(const std::vector<ButtonResult>& buttons) {
  return names_where(buttons, [](const ButtonResult& one) { return one.chatters > 0; });
}

Line unless_any(std::string name, const std::string& culprits, std::string_view fault,
                std::string otherwise) {
  if (culprits.empty()) return {std::move(name), Mark::pass, std::move(otherwise)};
  return {std::move(name), Mark::fail, fmt::format("{}: {}.", fault, culprits)};
}

Lines mouse_button_lines(const ButtonsResult& result) {
  Lines lines;
  for (const ButtonResult& one : result.buttons) {
    const std::string name{name_of(
        static_cast<input::EventType>(static_cast<int>(input::EventType::left) + one.code))};
    if (one.answer == Answer::answered) lines.push_back({name, Mark::pass, "It answers."});
    if (one.answer == Answer::stuck) lines.push_back({name, Mark::fail, "It stays down."});
    if (one.answer == Answer::dead) lines.push_back(dead_line(name));
    if (one.answer == Answer::absent) lines.push_back(absent_line(name));
  }
  return lines;
}

Lines key_lines(const ButtonsResult& result) {
  Lines lines{unless_any("keys", names_with(result.buttons, Answer::dead), "These did not answer",
                         fmt::format("All {} keys answered.", result.answered)),
              unless_any("stuck_keys", names_with(result.buttons, Answer::stuck), "These stay down",
                         "Every key came up again."),
              unless_any("key_chatter", names_that_chatter(result.buttons), "These typed twice",
                         "No key typed twice. A rare fault can slip through so short a test.")};
  for (Line& line : lines) {
    if (line.mark == Mark::fail || has_most_keys(result)) continue;
    line = {line.name, Mark::not_tested,
            fmt::format("Only {} of {} keys were pressed.", result.answered, result.expected)};
  }
  return lines;
}

Lines lines_of(const ButtonsResult& result, const Step& step) {
  if (step.type.variant == "mouse") return mouse_button_lines(result);
  if (step.type.variant == "keyboard") return key_lines(result);
  if (step.type.variant == "tilt") {
    return {unless_any("tilt", names_with(result.buttons, Answer::dead), "This did not answer",
                       "It tilts both ways.")};
  }
  if (result.most_held < 2)
    return {{"rollover", Mark::not_tested, "No two keys were held together."}};
  return {{"rollover", Mark::pass, fmt::format("It sent {} keys at once.", result.most_held)}};
}

Lines lines_of(const ChatterResult& result, const Step& step) {
  const bool is_drag = step.type.variant == "drag";
  if (!is_drag && step.type.variant != "clicks") return {};
  const std::string name{step.type.variant};
  if (result.chatters > 0) {
    const std::string times = wear::counted(result.chatters, {"time", "times"});
    return {{name, Mark::fail,
             is_drag ? fmt::format("The button let go by itself {}.", times)
                     : fmt::format("One click counted as two {} in {}.", times, result.presses)}};
  }
  if (is_drag ? result.longest_hold < shortest_checkup_drag
              : result.presses < fewest_checkup_clicks)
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
  if (step.type.variant != "both_ways") return {};
  const WheelReadouts& seen = result.readouts;
  if (seen.is_incomplete || seen.has_dead_direction)
    return {{"wheel", Mark::fail, "It scrolls only one way."}};
  const std::string wrong =
      fmt::format("{} of {} ticks went the wrong way.", seen.reversed_events, seen.events);
  if (seen.reversed_events > 1) return {{"wheel", Mark::fail, wrong}};
  if (seen.reversed_events == 1)
    return {{"wheel", Mark::not_tested, wrong + " A finger can do that, so repeat the step."}};
  if (seen.events < fewest_checkup_ticks)
    return {{"wheel", Mark::not_tested, "There were too few ticks."}};
  return {{"wheel", Mark::pass, fmt::format("All {} ticks went the right way.", seen.events)}};
}

Lines lines_of(const PollingResult& result, const Step& step) {
  if (step.type.variant != "mouse") return {};
  if (!result.measured_hz)
    return {{"polling", Mark::not_tested, "The mouse moved too little to show its rate."}};
  const std::string rate =
      fmt::format("It reports {:.0f} times a second",
                  result.nominal_hz ? *result.nominal_hz : *result.measured_hz);
  if (10 * result.missed <= result.reports) return {{"polling", Mark::pass, rate + "."}};
  return {{"polling", Mark::fail,
           fmt::format("{}, but left out {} of {} reports.", rate, result.missed,
                       result.missed + result.reports)}};
}

Lines lines_of(const BrowserRate& result, const Step& step) {
  if (step.type.variant != "mouse") return {};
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

Line stick_line(const StickResult& stick) {
  const std::string name{stick.part.name()};
  if (stick.falls_short) {
    return {name, Mark::fail,
            fmt::format("It reaches only {:.0f}% of the way to one side.",
                        std::ranges::min(stick.reach))};
  }
  if (stick.releases.uses < fewest_releases)
    return {name, Mark::not_tested, "It was let go too few times."};
  const std::string found =
      fmt::format("It rests {:.0f}% off centre, trembles by {:.0f}%, and needs a dead zone of {}%.",
                  *stick.offset, stick.jitter, stick.dead_zone);
  if (wear::is_faulty(stick.state)) return {name, Mark::fail, found};
  if (stick.rim_progress < 1) return {name, Mark::not_tested, found + " Its range was not tested."};
  return {name, Mark::pass, found};
}

Line trigger_line(const std::vector<AxisResult>& triggers) {
  if (triggers.empty())
    return {"triggers", Mark::not_tested, "It has no triggers that travel.", true};
  for (const AxisResult& one : triggers) {
    if (one.is_sound != false) continue;
    return {"triggers", Mark::fail,
            fmt::format("{}: it rests at {:.0f}% and goes to {:.0f}%.", one.name, one.rest,
                        one.furthest)};
  }
  if (!std::ranges::all_of(triggers, &AxisResult::is_pulled_fully))
    return {"triggers", Mark::not_tested, "They were not both pulled all the way."};
  return {"triggers", Mark::pass, "Both go all the way, and come back."};
}

Line pad_button_line(const std::vector<ButtonResult>& buttons) {
  for (const auto& [culprits, fault] :
       {std::pair{names_with(buttons, Answer::dead), "These did not answer"},
        {names_with(buttons, Answer::stuck), "These stay down"},
        {names_that_chatter(buttons), "These counted one press as two"}}) {
    if (!culprits.empty()) return unless_any("pad_buttons", culprits, fault, "");
  }
  if (!names_with(buttons, Answer::none).empty() || names_with(buttons, Answer::answered).empty())
    return {"pad_buttons", Mark::not_tested, "Not every button was pressed."};
  return {"pad_buttons", Mark::pass, "Every button answers once for each press."};
}

Lines lines_of(const ControllerResult& result, const Step& /*step*/) {
  Lines lines{trigger_line(result.triggers), pad_button_line(result.buttons)};
  for (const char* name : {"left_stick", "right_stick"}) {
    const auto stick = std::ranges::find(result.sticks, wear::Part{name}, &StickResult::part);
    lines.push_back(
        stick != result.sticks.end()
            ? stick_line(*stick)
            : Line{name, Mark::not_tested, "It has no such stick that centres itself.", true});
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

}  // namespace detent::scoring
