#include <gmock/gmock.h>

#include "recordings/simulator.hpp"
#include "tests/support/worn_wheels.hpp"

namespace detent::test {
namespace {

using repair::Strength;

void expect_at_most(const Labelled& wheel, Strength strength, double passed, double lost) {
  const RepairErrors errors = errors_in_repair(wheel, strength);
  EXPECT_LE(errors.false_passed, passed) << name_of(strength);
  EXPECT_LE(errors.true_lost, lost) << name_of(strength);
}

TEST(RepairStrength, SlowReversals) {
  recordings::Dice dice{1};
  const Labelled wheel = with_reversals(slow_strokes.scroll(5000, dice), 0.08, dice);
  expect_at_most(wheel, Strength::normal, 30, 1);
  expect_at_most(wheel, Strength::strong, 20, 2);
}

TEST(RepairStrength, ShortSlowStrokes) {
  recordings::Dice dice{2};
  const Labelled wheel = with_reversals(short_slow_strokes.scroll(5000, dice), 0.2, dice);
  expect_at_most(wheel, Strength::normal, 65, 3);
  expect_at_most(wheel, Strength::strong, 30, 10);
}

TEST(RepairStrength, BurstsAndReversalAtSpeed) {
  recordings::Dice dice{3};
  std::vector wheels{reversed_at_speed(100, 7, 12, dice)};
  for (const Strokes& hand : {Strokes{8, 8, 15, 25}, Strokes{}, slow_strokes}) {
    for (const auto spacing : {0ms, 4ms, 16ms})
      wheels.push_back(Bursts{.spacing = spacing}.in(hand.scroll(3000, dice), dice));
  }
  for (const Labelled& wheel : wheels) {
    expect_at_most(wheel, Strength::gentle, 20, 1);
    expect_at_most(wheel, Strength::normal, 20, 1);
    expect_at_most(wheel, Strength::strong, 5, 1);
  }
}

// The filter learns that close ticks are often false, and must not then distrust a fast flick.
TEST(RepairStrength, BurstsDoNotCostAFastHandItsLongFlicks) {
  recordings::Dice dice{4};
  const Events flicks = Strokes{20, 60, 6, 12}.scroll(5000, dice);
  EXPECT_LE(errors_in_repair(Bursts{}.in(flicks, dice), Strength::normal).true_lost, 3);

  Labelled surprise = Bursts{}.in(Strokes{}.scroll(1000, dice), dice);
  Timeline turned;
  turned.pause(surprise.ticks.back().at.time_since_epoch() + 1s)
      .down(5, 45ms)
      .pause(400ms)
      .up(30, 8ms);
  const double lost_before = errors_in_repair(surprise, Strength::normal).true_lost;
  for (const input::Event& tick : turned.events()) surprise.add(tick.at, tick.value, false);
  EXPECT_LE(errors_in_repair(surprise, Strength::normal).true_lost, lost_before);
}

TEST(RepairStrength, ASoundWheelLosesNextToNothing) {
  recordings::Dice dice{5};
  Events sound;
  for (int i = 0; i < 2000; ++i) {
    std::ranges::copy_if(recordings::simulate_spell(input::MonotonicTime{i * 20s}, dice),
                         std::back_inserter(sound),
                         [](auto event) { return std::abs(event.value) > 1; });
  }
  for (const Events& ticks :
       {sound, through_bad_link(sound, 8ms), recordings::in_high_resolution(sound)})
    expect_at_most(with_reversals(ticks, 0, dice), Strength::normal, 0, 0.1);
}

TEST(RepairStrength, NormalSparesAHandThatSwitchesWeapons) {
  recordings::Dice dice{7};
  // Some overshoot, and go one back. The wheel has been jumping just before.
  Timeline overshooting = Timeline{}.glitches(30);
  for (int i = 0; i < 400; ++i) {
    const int way = dice.chance(0.5) ? input::notch : -input::notch;
    overshooting.pause(dice.ms(500, 4000)).turn(way, dice.whole(1, 3), dice.ms(60, 200));
    if (dice.chance(0.35)) overshooting.turn(-way, 1, dice.ms(150, 400));
  }
  for (const Events& ticks : {switching_weapons(100, dice), overshooting.events()})
    expect_at_most(with_reversals(ticks, 0, dice), Strength::normal, 0, 5);
}

TEST(RepairStrength, GentleNeitherDropsNorDelaysWhatAHandCanDo) {
  recordings::Dice dice{6};
  const RepairErrors errors =
      errors_in_repair(with_reversals(switching_weapons(500, dice), 0, dice), Strength::gentle);
  EXPECT_EQ(errors.true_lost, 0);
  EXPECT_EQ(errors.delayed, 0);
}

}  // namespace
}  // namespace detent::test
