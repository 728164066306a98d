#include "scoring/line.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <cctype>

#include "input/text.hpp"
#include "wear/faults.hpp"

namespace detent::scoring {
namespace {

using wear::FaultKind;
using wear::Part;

constexpr auto of_mouse = input::DeviceKind::mouse;
constexpr auto of_keyboard = input::DeviceKind::keyboard;
constexpr auto of_controller = input::DeviceKind::controller;

constexpr auto line_specs = std::to_array<LineSpec>({
    {"left", of_mouse, "Left button", Part::left, FaultKind::dead},
    {"right", of_mouse, "Right button", Part{"right"}, FaultKind::dead},
    {"middle", of_mouse, "Middle button", Part{"middle"}, FaultKind::dead},
    {"back", of_mouse, "Back button", Part{"back"}, FaultKind::dead},
    {"forward", of_mouse, "Forward button", Part{"forward"}, FaultKind::dead},
    {"clicks", of_mouse, "Single clicks", Part::left, FaultKind::counts_twice},
    {"drag", of_mouse, "Held drag", Part::left, FaultKind::counts_twice},
    {"wheel", of_mouse, "Scroll wheel", Part::wheel, FaultKind::jumps},
    {"tilt", of_mouse, "Wheel tilt", Part{"hwheel"}, FaultKind::dead, true},
    {"polling", of_mouse, "Polling rate", Part{"connection"}, FaultKind::drops_out},
    {"cpi", of_mouse, "True sensitivity (CPI)", Part{"sensor"}, FaultKind::dead, true},
    {"keys", of_keyboard, "Every key", Part::keys, FaultKind::dead},
    {"stuck_keys", of_keyboard, "Stuck keys", Part::keys, FaultKind::stuck},
    {"key_chatter", of_keyboard, "Doubled keys", Part::keys, FaultKind::counts_twice},
    {"rollover", of_keyboard, "Keys at once", Part::keys, FaultKind::dead},
    {"left_stick", of_controller, "Left stick", Part{"left_stick"}, FaultKind::drifts},
    {"right_stick", of_controller, "Right stick", Part{"right_stick"}, FaultKind::drifts},
    {"triggers", of_controller, "Triggers", Part{"left_trigger"}, FaultKind::falls_short},
    {"pad_buttons", of_controller, "Buttons", Part{"pad_buttons"}, FaultKind::dead},
});

const LineSpec* spec_of_line(std::string_view name) {
  const auto found = std::ranges::find(line_specs, name, &LineSpec::name);
  return found != line_specs.end() ? &*found : nullptr;
}

// None for a part that cannot be dead.
Findings about_being_dead(std::string_view line, bool is_dead) {
  const LineSpec* spec = spec_of_line(line);
  if (spec == nullptr || wear::spec_of(spec->part, FaultKind::dead) == nullptr) return {};
  return {is_dead ? broken(spec->part, FaultKind::dead)
                  : wear::Finding{spec->part, FaultKind::dead}};
}

}  // namespace

void Line::add_fault(wear::Finding fault, const std::string& text) {
  detail = mark == Mark::fail ? detail + " " + text : text;
  mark = Mark::fail;
  findings.push_back(std::move(fault));
}

void Line::add(wear::Finding found) {
  std::string text = found.detail + ".";
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  if (wear::is_faulty(found.state)) return add_fault(std::move(found), text);
  if (is_unsure(found) && mark != Mark::fail) {
    mark = Mark::not_tested;
    detail = text + " A hand can cause that too, so repeat the step.";
  }
  findings.push_back(std::move(found));
}

void Line::check(Part part, FaultKind fault, const std::vector<ButtonResult>& buttons) {
  const bool is_chatter = fault == FaultKind::counts_twice;
  const Answer bad = fault == FaultKind::dead ? Answer::dead : Answer::stuck;
  wear::Controls culprits;
  wear::Controls suspects;
  std::int64_t most_chatters = 0;
  for (const ButtonResult& one : buttons) {
    most_chatters = std::max(most_chatters, one.chatters);
    if (one.doubts > 0) suspects.push_back({one.code, one.name});
    if (is_chatter ? one.chatters > 0 : one.answer == bad) culprits.push_back({one.code, one.name});
  }
  const char* twice = part == Part::keys ? "typed twice" : "counted one press as two";
  if (culprits.empty()) {
    if (is_chatter && !suspects.empty())
      add(unsure(part, fault, fmt::format("{} may have {}", wear::names_in(suspects), twice)));
    return;
  }
  const char* what = is_chatter ? twice : bad == Answer::dead ? "did not answer" : "stay down";
  add_fault(is_chatter ? bouncing(part, most_chatters, culprits) : broken(part, fault, culprits),
            fmt::format("These {}: {}.", what, wear::names_in(culprits)));
}

std::span<const LineSpec> all_lines() { return line_specs; }

std::string_view label_of(const Line& line) {
  if (line.name == known_faults_line) return "Known faults";
  const LineSpec* spec = spec_of_line(line.name);
  return spec != nullptr ? spec->label : line.name;
}

Line dead_line(std::string name) {
  Findings findings = about_being_dead(name, true);
  return {std::move(name), Mark::fail, "It did not answer.", false, std::move(findings)};
}

Line absent_line(std::string name) {
  Findings findings = about_being_dead(name, false);
  return {std::move(name), Mark::not_tested, "You said that it is not there.", true,
          std::move(findings)};
}

Findings findings_on(std::span<const Line> lines) {
  Findings all;
  for (const Line& line : lines) {
    all.insert(all.end(), line.findings.begin(), line.findings.end());
    const LineSpec* spec = spec_of_line(line.name);
    if (line.mark == Mark::fail && line.findings.empty() && spec != nullptr)
      all.push_back(broken(spec->part, spec->fault));
  }
  return merged(all);
}

std::string untested_on(std::span<const Line> lines) {
  std::vector<std::string> untested;
  for (const Line& line : lines) {
    const LineSpec* spec = spec_of_line(line.name);
    if (line.mark != Mark::not_tested || line.is_absent || spec == nullptr || spec->is_optional)
      continue;
    untested.push_back(line.untested.empty() ? input::lower_case(spec->label) : line.untested);
  }
  return fmt::format("{}", fmt::join(untested, ", "));
}

}  // namespace detent::scoring
