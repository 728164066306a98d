#include <gmock/gmock.h>

#include "recordings/simulator.hpp"
#include "tests/support/judged.hpp"

namespace detent::test {
namespace {

using input::EventType;

std::vector<wear::Fault> faults_in(const Timeline& timeline) {
  return Judged{}.scroll(timeline).faults;
}

// "certain at 5": its kind, and how many of the timeline's events come before it.
std::string faults_found_in(const Timeline& timeline) {
  std::string found;
  for (const wear::Fault& fault : faults_in(timeline)) {
    const auto event = std::ranges::find(timeline.events(), fault.at, &input::Event::at);
    found += (fault.certain ? "certain at " : "doubtful at ") +
             std::to_string(event - timeline.events().begin());
  }
  return found;
}

TEST(WheelDetector, ABounceIsOneGlitchWithItsStrokeAsEvidence) {
  const auto faults = faults_in(Timeline{}.down(9, 40ms).up(1, 8ms).down(3, 32ms));
  ASSERT_EQ(faults.size(), 1);
  EXPECT_TRUE(faults[0].certain);
  EXPECT_FALSE(faults[0].up);
  EXPECT_EQ(faults[0].evidence.events.size(), 6 + 1 + 3);
  EXPECT_EQ(faults[0].evidence.events.at(faults[0].evidence.first_false).value, 120);
}

TEST(WheelDetector, AReversedRunIsOneGlitch) {
  const auto faults = faults_in(Timeline{}.up(5, 25ms).down(4, 25ms).up(5, 25ms));
  ASSERT_EQ(faults.size(), 1);
  EXPECT_EQ(faults[0].evidence.false_count, 4);
  EXPECT_TRUE(faults[0].up);
}

TEST(WheelDetector, AStrokesFirstOrLastTickCanBeFalse) {
  EXPECT_EQ(faults_found_in(Timeline{}.up(1, 25ms).down(5, 25ms)), "certain at 0");
  EXPECT_EQ(faults_found_in(Timeline{}.down(5, 25ms).up(1, 25ms)), "certain at 5");
}

TEST(WheelDetector, TheStrokeItselfSaysWhichSideIsFalse) {
  EXPECT_EQ(
      faults_found_in(Timeline{}.down(8, 30ms).pause(300ms).up(3, 30ms).down(1, 10ms).up(1, 20ms)),
      "certain at 11");
}

TEST(WheelDetector, ASpikeAtASlowPaceOrABounceOnALoneTickIsDoubtful) {
  EXPECT_EQ(faults_found_in(Timeline{}.down(4, 150ms).up(1, 150ms).down(4, 150ms)),
            "doubtful at 4");
  EXPECT_EQ(faults_found_in(Timeline{}.down(1, 1s).up(1, 20ms)), "doubtful at 1");
}

TEST(WheelDetector, ThereAndBackTooQuicklyIsCertain) {
  EXPECT_EQ(faults_found_in(Timeline{}.down(4, 55ms).up(1, 55ms).down(4, 55ms)), "certain at 4");
}

TEST(WheelDetector, TurningRoundIsNoGlitch) {
  EXPECT_EQ(faults_found_in(Timeline{}.down(8, 40ms).pause(40ms).up(5, 40ms)), "");
  EXPECT_EQ(faults_found_in(Timeline{}.down(8, 20ms).up(1, 78ms)), "");
}

TEST(WheelDetector, TheFingersRecoilBetweenFlicksIsNoGlitch) {
  EXPECT_EQ(faults_found_in(Timeline{}.down(6, 16ms).up(1, 78ms).pause(150ms).down(6, 16ms)), "");
}

TEST(WheelDetector, ATurnThatAQueueMayHaveSqueezedProvesLittle) {
  for (const auto gap : {0ms, 1ms, 2ms, 8ms}) {
    const auto faults = faults_in(Timeline{}.down(3, 40ms).pause(400ms).down(1, gap).up(5, gap));
    for (const wear::Fault& fault : faults) {
      EXPECT_FALSE(fault.certain);
      EXPECT_LT(fault.weight, 0.5);
    }
    EXPECT_EQ(faults_found_in(Timeline{}.down(5, 30ms).up(1, gap).down(3, 30ms)).substr(0, 7),
              "certain")
        << "with no stall before it";
  }
}

TEST(WheelDetector, CatchingASpinningWheelIsNoGlitchButASpikeWithinTheSpinIs) {
  EXPECT_EQ(faults_found_in(Timeline{}.down(60, 12ms).up(2, 20ms)), "");
  EXPECT_EQ(faults_found_in(Timeline{}.down(60, 12ms).up(1, 12ms).down(20, 12ms)), "certain at 60");
}

TEST(WheelDetector, ANudgeBeforeDuringOrAfterAMiddleClickIsNoGlitch) {
  const auto scrolled = Timeline{}.down(5, 30ms);
  EXPECT_EQ(faults_found_in(Timeline{scrolled}.up(1, 20ms).middle(1, 60ms).middle(0, 90ms)), "");
  EXPECT_EQ(faults_found_in(Timeline{scrolled}.middle(1, 10ms).up(1, 10ms).middle(0, 90ms)), "");
  EXPECT_EQ(faults_found_in(Timeline{}.middle(1, 1s).middle(0, 90ms).up(1, 10ms).down(3, 20ms)),
            "");
}

TEST(WheelDetector, NothingIsComparedAcrossAGap) {
  EXPECT_EQ(faults_found_in(Timeline{}.down(5, 30ms).add(EventType::gap, 0, 5ms).up(1, 5ms)), "");
}

TEST(WheelDetector, AHighResolutionWheelSettlesBackFreelyAndLosesNoTravel) {
  Timeline trembling;
  for (int i = 0; i < 10; ++i) trembling.turn(-15, 15, 3ms).turn(15, 7, 3ms);
  Judged wheel;
  wheel.scroll(trembling.turn(-15, 7, 3ms));
  EXPECT_TRUE(wheel.faults.empty());
  EXPECT_EQ(wheel.health().lifetime.uses, 10);
}

TEST(WheelDetector, AWholeFalseNotchOnAHighResolutionWheelIsAGlitch) {
  const Events fine = recordings::in_high_resolution(Timeline{}.glitches(1).events());
  EXPECT_EQ(Judged{}.scroll(fine).faults.size(), 1);
  EXPECT_EQ(faults_found_in(Timeline{}.turn(-15, 28, 3ms).up(1, 3ms).turn(-15, 28, 3ms)),
            "certain at 28");
}

}  // namespace
}  // namespace detent::test
