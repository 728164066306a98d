#pragma once

#include <span>
#include <string>
#include <vector>

#include "scoring/line.hpp"
#include "wear/verdict.hpp"

// What a test or a check-up ends in. `known` has the verdicts on the device's parts that need
// fixing, worst first, with this test's findings counted in. It is empty for an unknown device.
namespace detent::scoring {

struct Conclusion {
  wear::State state{};  // not_applicable where nothing failed, but something is missing
  std::string sentence;
  std::string next_step;
  std::optional<wear::Part> part;  // that the next step is about
  const wear::FaultSpec* fault = nullptr;
};

// `untested` names what the test left out.
Conclusion conclude_test(const Findings& findings, std::string_view untested,
                         std::span<const wear::Verdict> known);

// All lines of this kind of device. Of two with one name, the later counts. One that is not given
// was skipped.
std::vector<Line> sheet_lines(input::DeviceKind device, std::span<const Line> given);

struct Sheet {
  std::vector<Line> lines;
  Mark overall{};
  Conclusion conclusion;
  std::string limits;  // what this check-up could not show
};

Sheet make_sheet(input::DeviceKind device, std::span<const Line> given, bool is_from_browser,
                 std::span<const wear::Verdict> known = {});

}  // namespace detent::scoring
