#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "scoring/checkup_lines.hpp"
#include "scoring/sheet.hpp"

namespace detent::test {

enum class Seen : std::uint8_t { by_device, by_browser };

// What the user is told after a test, or after one step of a check-up.
struct Told {
  scoring::Outcome outcome;
  scoring::Findings findings;
  bool has_passed = false;
  bool has_failed = false;
  std::string words;

  [[nodiscard]] bool names(std::string_view kind) const {
    return std::ranges::any_of(findings, [kind](const wear::Finding& found) {
      return found.fault.name() == kind && wear::is_faulty(found.state);
    });
  }
};

inline Told take(scoring::Kind kind, std::string_view variant, scoring::Gathered gathered) {
  const auto types = scoring::all_test_types();
  const scoring::TestType& type = *std::ranges::find_if(
      types, [&](const auto& one) { return one.kind == kind && one.variant == variant; });
  std::ranges::stable_sort(gathered.samples, {}, &scoring::Sample::ms);
  Told told{type.score(type, gathered, true)};
  const std::vector<scoring::Line> lines = scoring::lines_from(type, told.outcome);
  told.findings =
      lines.empty() ? scoring::findings_from(type, told.outcome) : scoring::findings_on(lines);
  const scoring::Conclusion conclusion = scoring::conclude_test(told.findings, "", {});
  told.has_failed = wear::is_faulty(conclusion.state);
  told.has_passed = conclusion.state == wear::State::healthy &&
                    (!lines.empty() || !told.findings.empty()) &&
                    std::ranges::all_of(lines, [](const scoring::Line& line) {
                      return line.mark == scoring::Mark::pass || line.is_absent;
                    });
  told.words = conclusion.sentence;
  for (const scoring::Line& line : lines) told.words += " " + line.detail;
  return told;
}

inline input::MonotonicTime time_at(double ms) {
  return input::MonotonicTime{input::Duration{static_cast<std::int64_t>(1000 * ms)}};
}

// A suite of seeded properties. Its parameter is how many hands take each test.
class WithHands : public testing::TestWithParam<int> {
 protected:
  // Calls `check(seed, seen)` for each hand, on the device and in the browser by turns.
  static void for_each_hand(const auto& check) {
    for (int seed = 1; seed <= GetParam(); ++seed) {
      SCOPED_TRACE(testing::Message() << "seed " << seed);
      check(static_cast<std::uint64_t>(seed), seed % 2 == 0 ? Seen::by_browser : Seen::by_device);
    }
  }
};

}  // namespace detent::test
