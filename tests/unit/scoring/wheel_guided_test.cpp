// The guided wheel test, and what must hold for any wheel in either kind of test.

#include <gmock/gmock.h>

#include "recordings/dice.hpp"
#include "scoring/types.hpp"
#include "scoring/wheel_scorer.hpp"

namespace detent::test {
namespace {

using scoring::Sample;
using scoring::SampleType;
using scoring::WheelResult;
using testing::Contains;
using testing::ElementsAre;

// What a page sees while someone follows the stages.
class Hand {
 public:
  Hand& next_stage() {
    samples.push_back({SampleType::stage, ms_ += 1500, 1.0 * stage_++});
    return *this;
  }
  Hand& wait(double ms) {
    ms_ += ms;
    return *this;
  }
  // Downwards where negative.
  Hand& scroll(int notches, double gap_ms = 300) {
    for (int i = 0; i < std::abs(notches); ++i) {
      samples.push_back({SampleType::wheel, ms_ += gap_ms, notches < 0 ? -120.0 : 120.0});
    }
    return *this;
  }
  Hand& stages(const std::vector<int>& notches) {
    for (const int each : notches) next_stage().scroll(each);
    return *this;
  }

  std::vector<Sample> samples;

 private:
  double ms_ = 0;
  int stage_ = 0;
};

// The device sends the same ticks as the page sees, and both readings must agree.
WheelResult score(const std::vector<Sample>& samples, bool is_final = true) {
  scoring::Gathered gathered{.samples = samples, .page_to_device_ms = 5000};
  for (const Sample& sample : samples) {
    if (sample.type != SampleType::wheel) continue;
    const input::Duration at{std::llround(1000 * (sample.ms + 5000))};
    gathered.events[1].push_back(
        {input::MonotonicTime{at}, input::EventType::wheel, static_cast<int>(sample.value)});
  }
  const scoring::TestType& trial = scoring::all_test_types().front();
  const scoring::Outcome outcome = trial.score(trial, gathered, is_final);
  auto result = std::get<WheelResult>(outcome.device.value());
  EXPECT_EQ(result.score, std::get<WheelResult>(outcome.browser.value()).score);
  return result;
}

WheelResult guided(const std::vector<int>& notches) {
  return score(Hand{}.stages(notches).samples);
}

TEST(GuidedWheelTest, OnlyASwapOfBothDirectionsIsNaturalScrolling) {
  const WheelResult natural = guided({20, -20, 10, -10, 22, -26});
  EXPECT_TRUE(natural.readouts.is_natural);
  EXPECT_EQ(natural.score, 100);

  for (const auto& stages : std::vector<std::vector<int>>{{-20, -20, -10, -10, -24, -24},
                                                          {20, 20, 10, 10, 24, 24},
                                                          {-900, -3, -900, -3, -24, -24}}) {
    const WheelResult dead = guided(stages);
    EXPECT_FALSE(dead.readouts.is_natural);
    EXPECT_EQ(dead.grade, "F");
    EXPECT_THAT(dead.warnings, Contains(scoring::WheelWarning::dead_direction));
  }
  EXPECT_EQ(guided({-20, 20, -10, -10, -24, 24}).readouts.reversed_events, 10);
}

TEST(GuidedWheelTest, AboutHalfReversedIsNotNaturalScrolling) {
  recordings::Dice dice{1};
  for (int trial = 0; trial < 200; ++trial) {
    Hand hand;
    hand.stages({-20, 20, -10, 10, -24, 24});
    const double share = dice.between(0.45, 0.55);
    for (Sample& sample : hand.samples) {
      if (sample.type == SampleType::wheel && dice.chance(share)) sample.value = -sample.value;
    }
    const WheelResult result = score(hand.samples);
    ASSERT_FALSE(result.readouts.is_natural) << trial;
    ASSERT_EQ(result.grade, "F") << trial;
  }
}

TEST(GuidedWheelTest, ABrowserThatMergesMostTicksStillCountsThem) {
  for (const double notch : {120, 100, 53}) {
    for (const int merged : {2, 3}) {
      Hand hand;
      hand.stages({-12, 12, -4, 4, -24 / merged, 24 / merged});
      int stage = 0;
      for (Sample& sample : hand.samples) {
        if (sample.type == SampleType::stage) stage = static_cast<int>(sample.value);
        if (sample.type == SampleType::wheel)
          sample.value *= notch / 120 * (stage / 2 == 1 ? 1 : merged);
      }
      const WheelResult result = scoring::score_wheel_samples(hand.samples).value();
      EXPECT_THAT(result.readouts.counted, ElementsAre(24, 24)) << notch << ", " << merged;
      EXPECT_EQ(result.grade, "A+");
    }
  }
}

TEST(GuidedWheelTest, AStageWithNoTicksLeavesItIncomplete) {
  for (std::size_t skipped = 0; skipped < scoring::guided_stages; ++skipped) {
    std::vector stages{-20, 20, -10, 10, -24, 24};
    stages[skipped] = 0;
    const WheelResult result = guided(stages);
    EXPECT_EQ(scoring::headline_of(result), std::nullopt) << skipped;
    EXPECT_EQ(result.state, wear::State::learning);
    EXPECT_EQ(result.readouts.reversed_events, 0);
  }
  EXPECT_THAT(guided({-20, 20, -10, 10, 0, 24}).readouts.counted, ElementsAre(0, 24));
  EXPECT_TRUE(guided({-20, 20}).readouts.is_incomplete);
}

TEST(GuidedWheelTest, AStageThatIsUnderWayIsNotHeldAgainstTheWheel) {
  EXPECT_EQ(score(Hand{}.stages({-20, 20, -10, 10, -3}).samples, false).score, 100);
  EXPECT_EQ(score(Hand{}.stages({60}).next_stage().scroll(6, 30).samples, false).score, 100);
}

TEST(GuidedWheelTest, ALargerMiscountScoresLower) {
  const auto counting = [](int notches) { return guided({-20, 20, -10, 10, -notches, 24}).score; };
  EXPECT_EQ(counting(22), 100);
  EXPECT_EQ(counting(21), 89);
  EXPECT_EQ(counting(27), 89);
  EXPECT_EQ(counting(12), 53);
  EXPECT_EQ(counting(1), 9);
  EXPECT_EQ(counting(200), 0);
}

TEST(GuidedWheelTest, AHighResolutionWheelIsCountedInEachBrowsersUnits) {
  using enum scoring::DeltaMode;
  for (const auto& [mode, notch] :
       {std::pair{pixels, 120}, {pixels, 100}, {lines, 3}, {lines, 6}}) {
    for (const int parts : {4, 8}) {
      Hand hand;
      hand.stages({-20 * parts, 20 * parts, -10 * parts, 10 * parts, -24 * parts, 24 * parts});
      for (Sample& sample : hand.samples) {
        sample.mode = mode;
        if (sample.type == SampleType::wheel) sample.value *= notch / 120.0 / parts;
      }
      EXPECT_EQ(scoring::score_wheel_samples(hand.samples).value().score, 100)
          << notch << " in " << parts;
    }
  }
}

TEST(GuidedWheelTest, FlicksJustAfterAStageHasEndedAreNoFault) {
  for (const int way : {1, -1}) {
    for (const int flick : {1, 6, 15}) {
      Hand hand;
      hand.stages({-20 * way});
      for (const int notches : {20, -10, 10, -24, 24}) {
        const int late = (notches * way > 0 ? -1 : 1) * flick;
        hand.next_stage().wait(200).scroll(late, 30).wait(500).scroll(late, 30).wait(900);
        hand.scroll(notches * way);
      }
      const WheelResult result = score(hand.samples);
      EXPECT_EQ(result.score, 100);
      EXPECT_THAT(result.readouts.counted, ElementsAre(24, 24));
    }
  }
}

TEST(GuidedWheelTest, AFalseFirstTickIsNotTakenForALateFlick) {
  const auto reversed = [](double wait, double gap) {
    Hand hand;
    hand.stages({-20}).next_stage().wait(wait).scroll(-1).scroll(20, gap).stages(
        {-10, 10, -24, 24});
    return score(hand.samples).readouts.reversed_events;
  };
  EXPECT_EQ(reversed(0, 30), 1) << "it begins a flick the right way";
  EXPECT_EQ(reversed(4000, 400), 1) << "it came long after the stage began";
}

Hand simulated_hand(recordings::Dice& dice, bool is_guided) {
  Hand hand;
  for (int stage = 0; stage < scoring::guided_stages; ++stage) {
    if (is_guided) hand.next_stage();
    hand.wait(3100);
    // Without stages, two slow ticks the wrong way look just like a turn on purpose.
    const bool is_slow = is_guided && (stage == 2 || stage == 3);
    for (int flick = 0; flick < (is_slow ? 1 : 2); ++flick) {
      hand.wait(dice.between(250, 900));
      hand.scroll(stage % 2 == 0 ? -12 : 12,
                  is_slow ? dice.between(250, 600) : dice.between(20, 55));
    }
  }
  return hand;
}

// Adds faults one at a time to ticks that have none, and checks the result after each.
void expect_no_better_grade(std::vector<Sample> samples, int faults, recordings::Dice& dice) {
  const std::vector<Sample> clean = samples;
  WheelResult before = score(samples);
  ASSERT_EQ(before.score, 100);
  while (faults > 0) {
    const Sample& chosen =
        clean.at(static_cast<std::size_t>(dice.whole(0, static_cast<int>(clean.size()) - 1)));
    const auto tick = std::ranges::find(samples, chosen.ms, &Sample::ms);
    if (chosen.type != SampleType::wheel || tick == samples.end()) continue;
    tick->ms += 0.5;  // so that it is not found again
    if (dice.chance(0.5)) {
      tick->value = -tick->value;
    } else {
      samples.insert(std::next(tick), {SampleType::wheel, chosen.ms + 8, -chosen.value});
    }
    --faults;
    const WheelResult after = score(samples);
    ASSERT_EQ(after.state, scoring::state_for(after.score));
    // Within F the score says little, and elsewhere one point is rounding.
    ASSERT_LE(after.score, std::max(59, before.score + 1)) << faults << " faults to go";
    before = after;
  }
  EXPECT_EQ(before.grade, "F");
}

TEST(AnyWheel, MoreFaultsNeverGiveABetterGrade) {
  for (const bool is_guided : {true, false}) {
    for (unsigned seed = 1; seed <= 100; ++seed) {
      SCOPED_TRACE(testing::Message() << "guided " << is_guided << ", seed " << seed);
      recordings::Dice dice{seed};
      // Without stages, a wheel that reverses most ticks looks like one that is turned the other
      // way.
      expect_no_better_grade(simulated_hand(dice, is_guided).samples, is_guided ? 100 : 70, dice);
    }
  }
}

}  // namespace
}  // namespace detent::test
