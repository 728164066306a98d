#include <gmock/gmock.h>

#include "recordings/simulator.hpp"
#include "scoring/wheel_scorer.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/recording.hpp"
#include "tests/support/timeline.hpp"

namespace detent::test {
namespace {

using scoring::Confidence;
using scoring::SampleType;
using scoring::WheelResult;
using scoring::WheelType;
using scoring::WheelWarning;
using testing::ElementsAre;
using testing::IsEmpty;

WheelResult free_test(const Events& events) {
  scoring::WheelScorer test;
  for (const input::Event& event : events) test.on_event(event);
  return test.finish().value();
}
WheelResult free_test(const Timeline& timeline) { return free_test(timeline.events()); }

WheelResult browser_test(const std::vector<double>& deltas) {
  std::vector<scoring::Sample> samples;
  samples.reserve(deltas.size());
  for (const double delta : deltas) {
    samples.push_back({SampleType::wheel, 30.0 * static_cast<double>(samples.size()), delta});
  }
  return scoring::score_wheel_samples(samples).value();
}

TEST(WheelScorer, ACleanWheelWithDeliberateTurnsScoresFullMarks) {
  const WheelResult result =
      free_test(Timeline{}.clean(130).up(3, 120ms).pause(300ms).down(6, 30ms).up(8, 90ms));
  EXPECT_EQ(result.score, 100);
  EXPECT_EQ(result.grade, "A+");
  EXPECT_EQ(result.confidence, Confidence::high);
  EXPECT_EQ(result.advice, "Keep it.");
  EXPECT_THAT(result.warnings, IsEmpty());
}

TEST(WheelScorer, TheScoreFollowsItsFormula) {
  const WheelResult result = free_test(Timeline{}.clean(180).glitches(2));
  EXPECT_EQ(result.readouts.reverse_spikes, 2);
  EXPECT_DOUBLE_EQ(result.parts.direction, 90);
  EXPECT_DOUBLE_EQ(result.parts.spike_freedom, 54);
  EXPECT_DOUBLE_EQ(result.parts.consistency, 95);
  EXPECT_DOUBLE_EQ(result.parts.anomalies, 90);
  EXPECT_EQ(result.score, 83);  // 27 + 13.5 + 23.75 + 9 + 10
  EXPECT_EQ(result.grade, "B");
  EXPECT_EQ(result.state, wear::State::noisy);
  EXPECT_THAT(result.warnings, ElementsAre(WheelWarning::deltas, WheelWarning::reversals));
}

TEST(WheelScorer, SpikesRunsAndEdgesAreToldApart) {
  const auto seen = free_test(Timeline{}
                                  .up(2, 400ms)
                                  .down(1, 400ms)
                                  .up(1, 400ms)
                                  .pause(2s)
                                  .down(5, 30ms)
                                  .up(2, 30ms)
                                  .down(5, 30ms)
                                  .pause(2s)
                                  .up(1, 30ms)
                                  .down(6, 30ms))
                        .readouts;
  EXPECT_EQ(seen.reverse_spikes, 1);
  EXPECT_EQ(seen.reversed_runs, 1);
  EXPECT_EQ(seen.reversed_edges, 1);
  EXPECT_EQ(seen.reversed_events, 4);
}

TEST(WheelScorer, AGapWithinAStrokeIsADropoutAndALiftedFingerIsNot) {
  EXPECT_EQ(free_test(Timeline{}.down(5, 20ms).pause(60ms).down(5, 20ms)).readouts.dropped, 1);
  EXPECT_EQ(free_test(Timeline{}.down(5, 20ms).pause(130ms).down(5, 20ms)).readouts.dropped, 0);
}

TEST(WheelScorer, JumpsAndSidewaysEventsAreAnomalies) {
  const auto result = free_test(Timeline{}
                                    .down(3, 30ms)
                                    .turn(-240, 1, 30ms)
                                    .down(3, 30ms)
                                    .turn(-480, 1, 30ms)
                                    .down(3, 30ms)
                                    .add(input::EventType::hwheel, 120, 5ms));
  EXPECT_EQ(result.readouts.doubled, 1);
  EXPECT_EQ(result.readouts.outsized, 1);
  EXPECT_EQ(result.readouts.smallest_delta, -480);
  EXPECT_THAT(result.warnings,
              ElementsAre(WheelWarning::scroll_x, WheelWarning::stroke_consistency));
}

TEST(WheelScorer, AShortCleanSampleIsAQuickScreen) {
  const WheelResult result = free_test(Timeline{}.down(10, 100ms));
  EXPECT_EQ(result.confidence, Confidence::low);
  EXPECT_EQ(result.score, 91);
  EXPECT_EQ(result.advice, "Test for 30 to 60 seconds.");
  EXPECT_EQ(free_test(Timeline{}.down(20, 500ms)).confidence, Confidence::medium);
  EXPECT_EQ(free_test(Timeline{}.down(20, 500ms)).advice, result.advice);
}

TEST(WheelScorer, HighResolutionAndFreeSpinWheelsAreNamed) {
  const auto fine =
      free_test(recordings::in_high_resolution(Timeline{}.clean(50).events())).readouts;
  EXPECT_EQ(fine.type, WheelType::high_resolution);
  EXPECT_EQ(fine.events, 50);

  Timeline spin;
  for (const int notches : {1, 2, 4, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1}) {
    spin.turn(-120 * notches, 1, 16ms);
  }
  EXPECT_EQ(free_test(spin).readouts.type, WheelType::free_spin);
}

TEST(WheelScorer, EverySecondTickReversedGetsAnFAtAnyPace) {
  for (const auto gap : {0ms, 8ms, 30ms, 61ms, 120ms, 400ms}) {
    Timeline ticks;
    for (int i = 0; i < 300; ++i) ticks.down(1, gap).up(1, gap);
    EXPECT_EQ(free_test(ticks).grade, "F") << gap.count();
  }
}

TEST(WheelScorer, RunsThatAlternateFasterThanAFingerTurnsGetAnF) {
  for (int length = 2; length <= 8; ++length) {
    Timeline ticks;
    for (int i = 0; i < 50; ++i) ticks.down(length, 30ms).up(length, 30ms);
    EXPECT_EQ(free_test(ticks).grade, "F") << length;
  }
}

TEST(WheelScorer, AShortRunInsideAnEasyStrokeIsReversed) {
  for (int length = 1; length <= 4; ++length) {
    const auto ticks = Timeline{}.down(8, 100ms).up(length, 100ms).down(8, 100ms).events();
    EXPECT_EQ(free_test(ticks).readouts.reversed_events, length);
  }
}

TEST(WheelScorer, RockingTheWheelOnPurposeIsNoFault) {
  Timeline ticks;
  for (int i = 0; i < 30; ++i) ticks.pause(100ms).down(3, 50ms).pause(100ms).up(3, 50ms);
  EXPECT_EQ(free_test(ticks).readouts.reversed_events, 0);
}

TEST(WheelScorer, AFlicksFalseFirstTickIsFoundAfterAnyPause) {
  for (const auto pause : {300ms, 900ms, 1100ms, 5000ms}) {
    for (const auto pace : {30ms, 70ms, 100ms, 190ms}) {
      Timeline flicks;
      for (int i = 0; i < 12; ++i) flicks.up(1, pause).down(5, pace);
      const WheelResult result = free_test(flicks);
      EXPECT_GE(result.readouts.reversed_events, 11) << pause.count() << ", " << pace.count();
      EXPECT_EQ(result.grade, "F");
    }
  }
}

TEST(WheelScorer, TurnsThatEitherHandOrWheelCouldMakeGiveNoGrade) {
  for (const auto pause : {1050ms, 3000ms}) {
    for (const int steady : {1, 2, 4, 9}) {
      Timeline notches;
      for (int i = 0; i < 20; ++i) notches.down(steady, pause).up(1, pause);
      const WheelResult result = free_test(notches);
      EXPECT_FALSE(result.has_grade) << pause.count() << ", " << steady;
      EXPECT_THAT(result.warnings, testing::Contains(WheelWarning::unclear_turns));
      EXPECT_THAT(result.advice, testing::HasSubstr("guided test"));
    }
  }
}

TEST(WheelScorer, FlicksEachWayAndAnEvenRockingAreNoFault) {
  Timeline flicks;
  Timeline rocking;
  for (int i = 0; i < 15; ++i) {
    flicks.pause(300ms).down(8, 30ms).pause(300ms).up(3, 30ms);
    rocking.down(3, 100ms).up(3, 100ms);
  }
  EXPECT_EQ(free_test(flicks).readouts.reversed_events, 0);
  EXPECT_EQ(free_test(rocking).readouts.reversed_events, 0);
}

TEST(WheelScorer, ImpossibleDeltasAreIgnoredAndAloneGiveNoResult) {
  for (const int notches : {127, -128, -32767}) {
    const WheelResult result =
        free_test(Timeline{}.clean(100).turn(120 * notches, 1, 25ms).down(5, 25ms).clean(50));
    EXPECT_EQ(result.readouts.notches, 155);
    EXPECT_EQ(result.score, 100);

    scoring::WheelScorer stuck;
    for (int i = 0; i < 60; ++i) stuck.on_wheel(300.0 * i, 120 * notches, 120 * notches);
    stuck.on_wheel(20'000, 120, 120);
    EXPECT_FALSE(stuck.finish());
  }
  const std::vector<scoring::Sample> on_page(50, {SampleType::wheel, 0, 127 * 120});
  EXPECT_FALSE(scoring::score_wheel_samples(on_page));
}

TEST(WheelScorer, ATickIsOutsizedFromItsSourcesFactor) {
  const auto on_device = [](int size) {
    return free_test(Timeline{}.down(3, 30ms).turn(-120 * size, 1, 30ms).down(3, 30ms));
  };
  const auto on_page = [](int size) { return browser_test({53, 53, 53.0 * size, 53, 53}); };
  EXPECT_EQ(on_device(scoring::outsized_on_device).readouts.outsized, 1);
  EXPECT_EQ(on_device(scoring::outsized_on_device - 1).readouts.outsized, 0);
  EXPECT_EQ(on_page(scoring::outsized_in_browser).readouts.outsized, 1);
  EXPECT_EQ(on_page(scoring::outsized_in_browser - 1).readouts.outsized, 0);
}

TEST(WheelScorer, ABrowsersZeroAndDoubledDeltasAreNoAnomalies) {
  const WheelResult merged = browser_test({53, 53, 106, 53, 0, 53, 159, 53, 106, 53});
  EXPECT_EQ(merged.readouts.notches, 13);
  EXPECT_EQ(merged.parts.anomalies, 100);
  EXPECT_THAT(merged.warnings, IsEmpty());
  EXPECT_EQ(browser_test(std::vector<double>(40, -15)).readouts.type, WheelType::high_resolution);
}

TEST(Cases, TheWornWheelGetsAnF) {
  const WheelResult result =
      free_test(Recording{std::ifstream{test::case_path("worn-wheel.csv")}}.events);
  EXPECT_EQ(result.readouts.events, 84);
  EXPECT_EQ(result.readouts.type, WheelType::notched);
  EXPECT_EQ(result.grade, "F");
}

TEST(Cases, TheTestFindsWhatTheDetectorFinds) {
  const auto test_of = [](const char* name) {
    return free_test(Recording{std::ifstream{test::case_path(name)}}.events);
  };
  EXPECT_EQ(test_of("half-notch.csv").readouts.reversed_events, 15);
  EXPECT_EQ(test_of("burst.csv").readouts.reversed_events, 63);
  EXPECT_EQ(test_of("same-instant.csv").readouts.reversed_events, 30);
  EXPECT_EQ(test_of("rattle.csv").readouts.reversed_events, 84);
  EXPECT_EQ(test_of("reverses-at-speed.csv").readouts.reversed_events, 132);
  for (const char* name : {"half-notch.csv", "slow-reversals.csv", "short-slow-strokes.csv"})
    EXPECT_EQ(test_of(name).grade, "F") << name;
}

TEST(Cases, TheWrongMultiplierHasNoReversal) {
  EXPECT_EQ(free_test(Recording{std::ifstream{test::case_path("wrong-multiplier.csv")}}.events)
                .readouts.reversed_events,
            0);
}

}  // namespace
}  // namespace detent::test
