#include "scoring/sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "wear/parts.hpp"

namespace detent::scoring {
namespace {

std::string_view browser_limits(input::DeviceKind device) {
  if (device == input::DeviceKind::mouse) {
    return "This was done in the browser alone. A browser cannot tell one mouse from another, or "
           "show that a switch is healthy, the true CPI or a high polling rate.";
  }
  if (device == input::DeviceKind::keyboard) {
    return "This was done in the browser alone. A browser cannot tell one keyboard from another, "
           "and does not get the keys that the desktop keeps, such as Print Screen and Meta.";
  }
  return "This was done in the browser alone. A browser may apply a dead zone of its own, which "
         "makes a drifting stick look perfect.";
}

// One for each part with a fault among these findings, worst first.
std::vector<wear::Verdict> verdicts_on(const Findings& findings) {
  std::vector<wear::Health> parts;
  for (const wear::Finding& found : findings) {
    if (std::ranges::count(parts, found.part, &wear::Health::part) > 0) continue;
    const wear::Health health = wear::with_findings({.part = found.part}, findings);
    if (wear::is_faulty(health.state)) parts.push_back(health);
  }
  // Among equals the table of parts decides, since stored findings come back in another order.
  std::ranges::sort(parts, {}, [](const wear::Health& health) {
    const auto& rows = wear::all_parts();
    return std::pair{health.score, std::ranges::find(rows, health.part, &wear::PartSpec::part)};
  });
  std::vector<wear::Verdict> verdicts;
  verdicts.reserve(parts.size());
  for (const wear::Health& health : parts) verdicts.push_back(wear::verdict_for(health));
  return verdicts;
}

std::string sentences_of(std::span<const wear::Verdict> verdicts) {
  std::string text;
  for (const wear::Verdict& verdict : verdicts)
    text.append(text.empty() ? "" : " ").append(verdict.sentence);
  return text;
}

// The next step is the device's own for that part, since that knows the warranty and the fixes.
Conclusion about_faults(std::string_view opening, std::span<const wear::Verdict> faults,
                        std::span<const wear::Verdict> known) {
  const auto on_device = std::ranges::find(known, faults.front().part, &wear::Verdict::part);
  const wear::Verdict& lead = on_device != known.end() ? *on_device : faults.front();
  return {std::max(faults.front().state, wear::State::noisy),
          std::string{opening} + sentences_of(faults), lead.advice, lead.part, lead.fault};
}

Conclusion about_untested(std::string_view subject, std::string_view untested,
                          std::string next_step) {
  return {wear::State::not_applicable,
          fmt::format("No fault was found{}, but these were not tested: {}.", subject, untested),
          std::move(next_step)};
}

Conclusion about_doubt(const wear::Finding& found) {
  std::string next_step = "Take the test again.";
  if (found.part == wear::Part::wheel)
    next_step = "Take the guided test, and count its notches with care.";
  if (found.part == wear::Part::connection)
    next_step = "Take the test again, and keep the mouse on the desk.";
  return {wear::State::not_applicable,
          fmt::format("This test was not clean, but a hand can cause what it found{}{}.",
                      found.detail.empty() ? "" : ": ", found.detail),
          std::move(next_step)};
}

Conclusion conclude_checkup(std::string_view device, std::span<const Line> lines,
                            bool is_from_browser, std::span<const wear::Verdict> known) {
  if (const auto found = verdicts_on(findings_on(lines)); !found.empty())
    return about_faults(fmt::format("This {} failed the check-up. ", device), found, known);
  if (std::ranges::count(lines, Mark::fail, &Line::mark) > 0)
    return {wear::State::failing, fmt::format("This {} failed the check-up.", device),
            "Repeat the steps that failed."};
  if (!known.empty())
    return about_faults("This check-up found no fault, but one is already known. ", known, known);

  const std::string repeat = is_from_browser
                                 ? "Give Detent access to the device, and run the check-up again."
                                 : "Repeat the steps that were not tested.";
  if (std::ranges::count(lines, Mark::pass, &Line::mark) == 0)
    return {wear::State::not_applicable, fmt::format("Nothing on this {} was tested.", device),
            repeat};
  if (const auto untested = untested_on(lines); !untested.empty()) {
    const bool is_only_in_part =
        std::ranges::any_of(lines, [](const Line& line) { return !line.untested.empty(); });
    return about_untested(
        fmt::format(" in this {}", device), untested,
        is_only_in_part ? "Repeat that step, and say whether they are there." : repeat);
  }
  return {wear::State::healthy, fmt::format("This {} passed the check-up.", device),
          "There is nothing to do."};
}

}  // namespace

Conclusion conclude_test(const Findings& findings, std::string_view untested,
                         std::span<const wear::Verdict> known) {
  if (const auto found = verdicts_on(findings); !found.empty())
    return about_faults("", found, known);
  // What is known of a part that the test did not look at is no part of its answer.
  std::vector<wear::Verdict> looked_at{known.begin(), known.end()};
  std::erase_if(looked_at, [&findings](const wear::Verdict& verdict) {
    return !findings.empty() &&
           std::ranges::count(findings, verdict.part, &wear::Finding::part) == 0;
  });
  const auto doubt = std::ranges::find_if(findings, is_unsure);
  if (!looked_at.empty()) {
    return about_faults(
        doubt != findings.end() ? "" : "This test found no fault, but one is already known. ",
        looked_at, looked_at);
  }
  if (doubt != findings.end()) return about_doubt(*doubt);
  if (!untested.empty())
    return about_untested("", untested, "Test again, and go through every stage.");
  const bool is_of_connection =
      std::ranges::count(findings, wear::Part::connection, &wear::Finding::part) > 0;
  return {
      wear::State::healthy, "This test found no fault.",
      is_of_connection
          ? "If the pointer freezes only now and then, let Detent watch for stutter while you work."
          : "There is nothing to do."};
}

std::vector<Line> sheet_lines(input::DeviceKind device, std::span<const Line> given) {
  std::vector<Line> lines;
  for (const LineSpec& spec : all_lines()) {
    if (spec.device != device) continue;
    const auto found = std::ranges::find(given.rbegin(), given.rend(), spec.name, &Line::name);
    lines.push_back(found != given.rend()
                        ? *found
                        : Line{std::string{spec.name}, Mark::not_tested, "This step was skipped."});
  }
  return lines;
}

Sheet make_sheet(input::DeviceKind device, std::span<const Line> given, bool is_from_browser,
                 std::span<const wear::Verdict> known) {
  Sheet sheet{.lines = sheet_lines(device, given),
              .limits = std::string{is_from_browser ? browser_limits(device) : ""}};
  sheet.conclusion = conclude_checkup(name_of(device), sheet.lines, is_from_browser, known);
  const wear::State state = sheet.conclusion.state;
  sheet.overall = wear::is_faulty(state)          ? Mark::fail
                  : state == wear::State::healthy ? Mark::pass
                                                  : Mark::not_tested;

  const std::vector<wear::Verdict> found = verdicts_on(findings_on(sheet.lines));
  std::vector<wear::Verdict> others{known.begin(), known.end()};
  std::erase_if(others, [&found](const wear::Verdict& other) {
    return std::ranges::count(found, other.part, &wear::Verdict::part) > 0;
  });
  if (!others.empty())
    sheet.lines.push_back({std::string{known_faults_line}, Mark::fail, sentences_of(others)});
  return sheet;
}

}  // namespace detent::scoring
