#include <gmock/gmock.h>

#include "tests/support/forecast_trials.hpp"
#include "tests/support/judged.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::test {
namespace {

using testing::ElementsAre;
using wear::State;

TEST(Judge, LearnsForFiveHundredNotches) {
  Judged wheel;
  EXPECT_EQ(wheel.scroll(Timeline{}.clean(490)).health().state, State::learning);
  EXPECT_EQ(wheel.health().score, std::nullopt);
  EXPECT_EQ(wheel.scroll(Timeline{}.clean(10)).health().state, State::healthy);
  EXPECT_EQ(wheel.health().score, 100);
}

TEST(Judge, ThreeGlitchesProveNothingAndAFourthSoonAfterDoes) {
  Judged wheel;
  EXPECT_EQ(wheel.scroll(Timeline{}.clean(3000).glitches(3)).health().state, State::healthy);
  EXPECT_EQ(wheel.scroll(Timeline{}.glitches(1)).health().state, State::noisy);
  EXPECT_THAT(*wheel.health().score, testing::AllOf(testing::Ge(70), testing::Lt(90)));
}

TEST(Judge, DoubtfulGlitchesCountOnlyOnceTheyAddUp) {
  const auto slow_spike = Timeline{}.pause(2s).down(5, 150ms).up(1, 150ms).down(4, 150ms);
  Judged wheel;
  wheel.scroll(slow_spike).scroll(Timeline{}.clean(1000));
  int spikes = 0;
  while (wheel.health().state == State::healthy && spikes < 20) {
    EXPECT_EQ(wheel.health().lifetime.faults, 0);
    wheel.scroll(slow_spike);
    ++spikes;
  }
  EXPECT_EQ(spikes, 7);
  EXPECT_EQ(wheel.health().lifetime.faults, spikes);
}

TEST(Judge, RecoversStepByStepOnCleanUse) {
  Judged wheel;
  wheel.scroll(Timeline{}.glitches(20).clean(4500));
  EXPECT_EQ(wheel.health().state, State::noisy);
  wheel.scroll(Timeline{}.clean(600));
  EXPECT_THAT(wheel.states,
              ElementsAre(State::noisy, State::failing, State::worn, State::noisy, State::healthy));
  EXPECT_EQ(wheel.health().score, 100);
}

TEST(Judge, DoesNotFlapAtAnyRateNearTheFirstBoundary) {
  for (const double rate : {0.5, 1.0, 1.5, 2.0, 3.0}) {
    recordings::Dice dice{1};
    wear::Judge judge{wear::spec_of(wear::Part::wheel).judging->boundaries};
    int alerts = 0;
    for (int notch = 0; notch < 1'000'000; ++notch) {
      judge.on_use(1);
      if (!dice.chance(rate / 1000)) continue;
      const bool was_faulty = is_faulty(judge.memory().state);
      std::ignore = judge.on_fault({.certain = true, .weight = 1});
      if (!was_faulty && is_faulty(judge.memory().state)) ++alerts;
    }
    EXPECT_LE(alerts, 2) << "in a year's use at " << rate << " per 1,000";
  }
}

TEST(Rate, TheScoreMeetsTheStatesAtTheirBoundaries) {
  EXPECT_EQ(wear::score_for(0), 100);
  EXPECT_EQ(wear::score_for(3), 90);
  EXPECT_EQ(wear::score_for(15), 71);
  EXPECT_EQ(wear::score_for(30), 60);
  EXPECT_EQ(wear::score_for(1000), 0);
}

TEST(Rate, TheIntervalIsPoissons) {
  const wear::Rate ten = wear::rate_of({.uses = 1000, .faults = 10});
  EXPECT_NEAR(ten.low, 4.795, 0.02);
  EXPECT_NEAR(ten.high, 18.39, 0.02);
  const wear::Rate none = wear::rate_of({.uses = 2000, .faults = 0});
  EXPECT_EQ(none.low, 0);
  EXPECT_NEAR(none.high, 3.689 / 2, 0.02);
}

TEST(Rate, ARepairHelpsOnlyBeyondDoubt) {
  using wear::Effect;
  const wear::Tally before{.uses = 2000, .faults = 40};
  EXPECT_EQ(effect_of_fix(before, {400, 0}), Effect::too_early);
  EXPECT_EQ(effect_of_fix(before, {600, 4}), Effect::too_early);
  EXPECT_EQ(effect_of_fix(before, {2000, 3}), Effect::helped);
  EXPECT_EQ(effect_of_fix(before, {2000, 36}), Effect::no_change);
  EXPECT_EQ(effect_of_fix(before, {2000, 90}), Effect::worse);
}

TEST(Outlook, TheRangeHoldsNineTimesInTenUnderEachLawOfWear) {
  for (const WearLaw& law : wear_laws) {
    const Coverage coverage = try_forecasts(law.rate, 1500);
    EXPECT_GT(coverage.given, 100) << law.name;
    EXPECT_GE(coverage.held, 0.9 * coverage.given) << law.name;
  }
}

TEST(Outlook, ASteadyRateIsAlmostNeverCalledWorsening) {
  const Coverage coverage = try_forecasts([](double /*age*/) { return 10.0; }, 1500);
  EXPECT_LE(coverage.worsening, 7);
}

TEST(Outlook, APartThatBreaksWithinDaysIsNotCalledSteady) {
  for (const int faults_a_day : {3, 300}) {
    std::vector<wear::DayTally> tallies;
    tallies.reserve(100);
    for (int day = 0; day < 100; ++day)
      tallies.push_back(
          {input::LocalDay{std::chrono::days{day}}, {300, day < 98 ? 0 : faults_a_day}});
    EXPECT_EQ(wear::outlook_for(tallies, failing_rate).direction, wear::Direction::worsening);
  }
}

TEST(Outlook, ACableThatBeganToBreakSomeDaysAgoIsNotCalledSteady) {
  for (int bad_days = 3; bad_days <= 14; ++bad_days) {
    std::vector<wear::DayTally> tallies;
    tallies.reserve(120);
    for (int day = 0; day < 120; ++day)
      tallies.push_back(
          {input::LocalDay{std::chrono::days{day}}, {150, day < 120 - bad_days ? 0 : 2}});
    EXPECT_EQ(wear::outlook_for(tallies, failing_rate).direction, wear::Direction::worsening)
        << bad_days;
  }
}

TEST(Outlook, NeedsAWeekOfUseAndSeesImprovement) {
  std::vector<wear::DayTally> tallies;
  for (int day = 0; day < 7; ++day) {
    EXPECT_EQ(wear::outlook_for(tallies, failing_rate).direction, wear::Direction::unknown);
    tallies.push_back({input::LocalDay{std::chrono::days{day}}, {5000, 100 - 14 * day}});
  }
  EXPECT_EQ(wear::outlook_for(tallies, failing_rate).direction, wear::Direction::improving);
}

}  // namespace
}  // namespace detent::test
