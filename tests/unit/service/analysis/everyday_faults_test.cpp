#include <gmock/gmock.h>

#include <fstream>

#include "recordings/chatter_faults.hpp"
#include "recordings/shape_faults.hpp"
#include "service/analysis/analysis.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/judged.hpp"

namespace detent::test {
namespace {

struct ReportedFault {
  std::string file;
  std::int64_t within_uses;
  bool alerts;
  std::string sentence;
};

TEST(EverydayFaults, EachReportBringsItsOwnSentenceInTime) {
  for (const ReportedFault& reported : std::vector<ReportedFault>{
           {"doubled-notch.csv", 300, true,
            "The wheel scrolls too far: about 1 notch in 6 counts twice."},
           {"first-tick-wrong.csv", 300, false,
            "Does the page sometimes jump back as you start to scroll?"},
           {"scrolls-by-itself.csv", 100, false, "Does your wheel sometimes scroll by itself?"},
           {"long-drag-break.csv", 200, true, "The left button lets go while you drag"},
           {"late-echo.csv", 800, true, "A key types again after you let go: E;"},
           {"ghost-key.csv", 150, false,
            "Does one key sometimes type another with it (E, Backslash)?"},
           {"stuck-key.evtest", 100, false, "Does a key sometimes stick (Backspace)?"}}) {
    SCOPED_TRACE(reported.file);
    std::ifstream file{case_path(reported.file)};
    const service::AnalysedDevice device = service::analyse(file, "").devices.at(0);
    const service::AnalysedPart& part = device.parts.at(0);
    EXPECT_EQ(device.keys.empty(), reported.file != "late-echo.csv") << "only it types twice";
    EXPECT_EQ(wear::is_faulty(part.health.state), reported.alerts);
    const auto first = reported.alerts ? part.first_alert_at_use : part.first_question_at_use;
    EXPECT_LE(first.value_or(1'000'000), reported.within_uses);
    EXPECT_THAT(wear::verdict_for(part.health).sentence, testing::StartsWith(reported.sentence));
    EXPECT_EQ(part.evidence.empty(), part.health.part == wear::Part::keys);
  }
}

TEST(EverydayFaults, KeysThatAllDoubleALittleNeedALongerDebounceTimeAndNoCleaning) {
  const auto verdict_on = [](const std::vector<input::Keystroke>& typing) {
    return wear::verdict_for(Judged{wear::Part::keys}.type(typing).health());
  };
  recordings::Dice dice{1};
  const auto sound = recordings::simulate_typing({}, 5000, dice);

  const wear::Verdict all_keys = verdict_on(with_late_echoes(sound, 0, {0.02, 4, 20}, dice));
  ASSERT_NE(all_keys.fault, nullptr);
  EXPECT_EQ(all_keys.fault->guide, "keys_debounce");
  EXPECT_EQ(all_keys.headline, "Many keys type twice now and then");
  EXPECT_THAT(all_keys.advice, testing::HasSubstr("debounce"));

  const wear::Verdict one_key = verdict_on(with_late_echoes(sound, 18, {0.2, 4, 20}, dice));
  ASSERT_NE(one_key.fault, nullptr);
  EXPECT_EQ(one_key.fault->guide, "key_counts_twice");
}

}  // namespace
}  // namespace detent::test
