// No worn wheel is called healthy: each kind of wear brings an alert, or a question for its owner.

#include <gmock/gmock.h>

#include "tests/support/cases.hpp"
#include "tests/support/judged.hpp"
#include "tests/support/recording.hpp"
#include "tests/support/worn_wheels.hpp"

namespace detent::test {
namespace {

constexpr std::int64_t never = 1'000'000;
constexpr std::array hands{Strokes{8, 8, 9, 15}, Strokes{}, Strokes{1, 3, 80, 120}, slow_strokes,
                           Strokes{6, 12, 500, 900}};

Judged& judge_case(Judged& wheel, const std::string& name) {
  return wheel.scroll(Recording{std::ifstream{test::case_path(name)}}.events);
}

std::int64_t notches_to_alert(const Labelled& wheel) {
  return Judged{}.scroll(wheel.ticks).first_alert_at.value_or(never);
}

TEST(WornWheels, TheCasesAlertWithin300Notches) {
  for (const char* name : {"burst.csv", "same-instant.csv", "rattle.csv", "reverses-at-speed.csv",
                           "slow-reversals.csv"}) {
    Judged wheel;
    EXPECT_LE(judge_case(wheel, name).first_alert_at.value_or(never), 300) << name;
    EXPECT_EQ(wheel.health().question, wear::Question::none) << name;
  }
}

TEST(WornWheels, BurstsPairsAndRattlesAlertAtAnySpacingAndPace) {
  recordings::Dice dice{1};
  for (const Strokes& hand : hands) {
    for (const auto spacing : {0ms, 1ms, 4ms, 8ms, 12ms, 16ms}) {
      for (const Bursts& wear : {Bursts{.spacing = spacing}, Bursts{0.09, spacing, 1, 1},
                                 Bursts{0.5, spacing, 1, 1}, Bursts{0.16, spacing, 4, 4, true}}) {
        EXPECT_LE(notches_to_alert(wear.in(hand.scroll(300, dice), dice)), 300)
            << hand.quickest_ms << " ms pace, " << spacing.count() << " ms spacing, " << wear.share;
      }
    }
  }
}

TEST(WornWheels, ReversalAtSpeedAlertsHoweverLongItLasts) {
  recordings::Dice dice{2};
  for (const double pace_ms : {5, 12, 22}) {
    for (const int reversed : {3, 7, 15, 30}) {
      EXPECT_LE(notches_to_alert(reversed_at_speed(20, reversed, pace_ms, dice)), 300)
          << reversed << " ticks, " << pace_ms << " ms apart";
    }
  }
}

TEST(WornWheels, APlayingHandDoesNotHideBursts) {
  recordings::Dice dice{3};
  for (const Bursts& wear : {Bursts{}, Bursts{0.09, 0ms, 1, 1}}) {
    Judged wheel;
    const std::int64_t sound = wheel.scroll(switching_weapons(200, dice)).health().lifetime.uses;
    ASSERT_FALSE(wheel.first_alert_at);
    wheel.scroll(wear.in(switching_weapons(100, dice), dice).ticks);
    EXPECT_LE(wheel.first_alert_at.value_or(never) - sound, 300);
  }
}

TEST(WheelQuestion, ShortSlowStrokesBringAQuestionAndNoLowerScore) {
  Judged wheel;
  EXPECT_LE(judge_case(wheel, "short-slow-strokes.csv").first_question_at.value_or(never), 300);
  EXPECT_EQ(wheel.health().question, wear::Question::open);
  EXPECT_EQ(wheel.health().state, wear::State::healthy);
  EXPECT_EQ(wheel.health().score, 100);
}

TEST(WheelQuestion, SlowReversalsBringAQuestionOrAnAlert) {
  recordings::Dice dice{4};
  for (const Strokes& hand :
       {Strokes{1, 3, 80, 120}, short_slow_strokes, slow_strokes, Strokes{6, 12, 300, 500}}) {
    for (const double share : {0.08, 0.2, 0.35, 0.5}) {
      Judged wheel;
      wheel.scroll(with_reversals(hand.scroll(300, dice), share, dice).ticks);
      EXPECT_TRUE(wheel.first_alert_at || wheel.first_question_at)
          << hand.quickest_ms << " ms pace, " << share;
    }
  }
}

TEST(WheelQuestion, ASoundWheelAndAKnockBringNone) {
  recordings::Dice dice{5};
  for (const Strokes& hand : hands)
    EXPECT_FALSE(Judged{}.scroll(through_bad_link(hand.scroll(5000, dice), 8ms)).first_question_at);
  Judged knocked;
  EXPECT_FALSE(judge_case(knocked, "one-accident.csv").first_question_at);
}

TEST(WheelQuestion, ItSurvivesARestartAndEndsWithCleanUse) {
  Judged wheel;
  judge_case(wheel, "short-slow-strokes.csv");
  Judged restarted{wear::Part::wheel, wheel.wear.memory(wear::Part::wheel)};
  EXPECT_EQ(restarted.scroll(Timeline{}.clean(4000)).health().question, wear::Question::open);
  EXPECT_EQ(restarted.scroll(Timeline{}.clean(1010)).health().question, wear::Question::none);
}

TEST(WheelState, WhatEarlierReleasesStoredIsTakenOver) {
  const auto picked = Timeline{}.down(3, 150ms).up(1, 150ms).down(3, 150ms);
  const auto faults_with = [&](const char* state) {
    return Judged{wear::Part::wheel, {.detector_state = state}}.scroll(picked).faults.size();
  };
  EXPECT_EQ(faults_with("0.01 1 0"), 1) << "a hand that was reading";
  EXPECT_EQ(faults_with("0.01 1"), 1) << "the same in the first format";
  EXPECT_EQ(faults_with("0.4 1 0"), 0) << "a hand that was playing";
  EXPECT_EQ(faults_with("nonsense"), 0);
}

}  // namespace
}  // namespace detent::test
