#pragma once

#include <span>
#include <string>

#include "input/device.hpp"
#include "scoring/findings.hpp"

// The lines of a check-up's sheet.
namespace detent::scoring {

enum class Mark : std::uint8_t { pass, fail, not_tested };
constexpr auto names_of(Mark /*tag*/) { return names("pass", "fail", "not_tested"); }

struct Line {
  std::string name;  // of a `LineSpec`
  Mark mark = Mark::not_tested;
  std::string detail;
  bool is_absent = false;  // the device has no such thing, so nothing is missing from the check-up
  Findings findings;
  std::string untested;  // what was left out, where that is not the whole line

  // Fails the line, and adds the text to that of its other faults.
  void add_fault(wear::Finding fault, const std::string& text);

  // Adds a finding of any state, with its own detail as the text. A line with one that is unsure
  // does not pass.
  void add(wear::Finding found);

  // Looks for one fault among a keyboard's keys or a controller's buttons.
  void check(wear::Part part, wear::FaultKind fault, const std::vector<ButtonResult>& buttons);
};

struct LineSpec {
  std::string_view name;
  input::DeviceKind device;
  std::string_view label;
  // What it fails for when the user says that it does nothing.
  wear::Part part;
  wear::FaultKind fault{};
  bool is_optional = false;
};

// In the order of the sheet.
std::span<const LineSpec> all_lines();

// A sheet has this line only for a device with faults that its check-up did not show.
inline constexpr std::string_view known_faults_line = "known_faults";

std::string_view label_of(const Line& line);

// For what the user says does nothing, or is not there.
Line dead_line(std::string name);
Line absent_line(std::string name);

Findings findings_on(std::span<const Line> lines);

// What these lines should have tested and did not, in lower case: "triggers, buttons".
std::string untested_on(std::span<const Line> lines);

}  // namespace detent::scoring
