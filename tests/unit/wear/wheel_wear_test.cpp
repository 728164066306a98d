// The detector and the judge together, on long simulated use.

#include <gmock/gmock.h>

#include "recordings/simulator.hpp"
#include "recordings/wheel_faults.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/judged.hpp"
#include "tests/support/recording.hpp"

namespace detent::test {
namespace {

using recordings::Dice;
using recordings::WheelFaults;
using wear::State;

Events everyday(int spells, const WheelFaults& faults, std::uint64_t seed) {
  Dice dice{seed};
  Events all;
  for (int i = 0; i < spells; ++i) {
    const Events spell = recordings::simulate_spell(input::MonotonicTime{i * 20s}, dice);
    std::ranges::copy(recordings::with_faults(spell, faults, dice), std::back_inserter(all));
  }
  return all;
}

void expect_sound(const Events& events) {
  Judged wheel;
  wheel.scroll(events);
  EXPECT_THAT(wheel.states, testing::ElementsAre(State::healthy));
  EXPECT_GE(wheel.health().score, 97);
}

// Thousands of sessions, each a few seconds after the last.
Events repeat(const std::function<void(Timeline&, Dice&)>& session) {
  Timeline timeline;
  Dice dice{3};
  for (int i = 0; i < 3000; ++i) session(timeline.pause(dice.ms(300, 4000)), dice);
  return timeline.events();
}

int either_way(Dice& dice) { return dice.chance(0.5) ? input::notch : -input::notch; }

void rock(Timeline& timeline, Dice& dice) {
  int delta = either_way(dice);
  for (int swings = dice.whole(2, 14); swings > 0; --swings, delta = -delta) {
    timeline.turn(delta, 1, dice.ms(55, 160)).turn(delta, dice.whole(0, 3), dice.ms(15, 45));
  }
}

TEST(NoFalseAlarm, InEverydayScrolling) { expect_sound(everyday(5000, {}, 1)); }

TEST(NoFalseAlarm, ForQuickRocking) { expect_sound(repeat(rock)); }

TEST(NoFalseAlarm, ForSwitchingWeaponsAtRandom) {
  expect_sound(repeat([](Timeline& timeline, Dice& dice) {
    for (int i = dice.whole(1, 9); i > 0; --i) timeline.turn(either_way(dice), 1, dice.ms(70, 400));
  }));
}

TEST(NoFalseAlarm, ForOvershootingAWeaponAndGoingBack) {
  expect_sound(repeat([](Timeline& timeline, Dice& dice) {
    timeline.down(dice.whole(1, 4), dice.ms(30, 120));
    if (dice.chance(0.6)) timeline.up(1, dice.ms(70, 250));
  }));
}

TEST(NoFalseAlarm, ForRockingAsFastAsAHandCan) {
  expect_sound(repeat([](Timeline& timeline, Dice& dice) {
    int delta = either_way(dice);
    for (int swings = dice.whole(2, 14); swings > 0; --swings, delta = -delta) {
      timeline.turn(delta, 1, dice.ms(45, 80)).turn(delta, dice.whole(0, 3), dice.ms(15, 45));
    }
  }));
}

TEST(NoFalseAlarm, ForPickingAWeaponAndBackWithSomeReadingBetweenMatches) {
  for (const double reading : {0.0, 0.01, 0.2, 1.0}) {
    expect_sound(repeat([reading](Timeline& timeline, Dice& dice) {
      if (dice.chance(reading)) timeline.clean(50).pause(2s);
      const input::Duration pace = dice.ms(80, 200);
      timeline.pause(1s).down(dice.whole(1, 3), pace).up(1, dice.ms(90, 250));
      timeline.pause(dice.ms(10, 50)).down(dice.whole(0, 3), pace);
    }));
  }
}

TEST(NoFalseAlarm, ForAFreeSpinningWheelThatCoastsAndRocksBack) {
  expect_sound(repeat([](Timeline& timeline, Dice& dice) {
    const int delta = either_way(dice);
    const input::Duration caught_at = dice.ms(12, 300);
    for (input::Duration gap = dice.ms(2, 5); gap < caught_at; gap += gap / 20) {
      timeline.turn(delta, 1, gap);
    }
    timeline.turn(-delta, dice.whole(0, 2), dice.ms(10, 300));
  }));
}

TEST(NoFalseAlarm, ForWirelessReportsInClumps) {
  for (const input::Duration spacing : {0ms, 1ms, 4ms, 8ms}) {
    expect_sound(through_bad_link(everyday(5000, {}, 2), spacing));
  }
}

TEST(NoFalseAlarm, ForWhatHasNoEncoder) {
  using input::DeviceKind;
  for (const input::Description& device : {input::Description{.kind = DeviceKind::touchpad},
                                           input::Description{.kind = DeviceKind::pointing_stick},
                                           input::Description{.is_virtual = true}}) {
    Judged wheel{device};
    wheel.scroll(Timeline{}.glitches(100));
    EXPECT_THAT(wheel.states, testing::IsEmpty());
    EXPECT_EQ(wheel.health().state, State::not_applicable);
    EXPECT_EQ(wheel.health().lifetime, (wear::Tally{.uses = 1000, .faults = 0}));
  }
}

TEST(NoFalseAlarm, SlowlyOverTenMillionNotches) {
  Judged wheel;
  for (std::uint64_t seed = 0; wheel.health().lifetime.uses < 10'000'000; ++seed) {
    wheel.scroll(through_bad_link(everyday(5000, {}, seed), 1ms));
  }
  EXPECT_THAT(wheel.states, testing::ElementsAre(State::healthy));
}

std::int64_t median_delay(const WheelFaults& faults, bool high_resolution = false) {
  std::vector<std::int64_t> delays;
  for (std::uint64_t seed = 0; seed < 101; ++seed) {
    const Events events = everyday(150, faults, seed);
    Judged wheel;
    wheel.scroll(high_resolution ? recordings::in_high_resolution(events) : events);
    delays.push_back(wheel.first_alert_at.value_or(1'000'000));
  }
  std::ranges::sort(delays);
  return delays[50];
}

TEST(EarlyWarning, ComesWithinTheTargets) {
  EXPECT_LE(median_delay({.bounce = 0.02}), 250);
  EXPECT_LE(median_delay({.bounce = 0.005}), 1500);
  EXPECT_LE(median_delay({.reversed = 0.05}), 500);
  EXPECT_LE(median_delay({.reversed = 0.02}), 1500);
}

TEST(EarlyWarning, CoversTheOtherShapesOfWear) {
  EXPECT_LE(median_delay({.reversed_run = 0.02}), 500);
  EXPECT_LE(median_delay({.reversed_edge = 0.1}), 500);
  EXPECT_LE(median_delay({.reversed = 0.05, .only_down = true}), 500);
  EXPECT_LE(median_delay({.reversed = 0.05}, true), 500);
}

TEST(EarlyWarning, WearThatCreepsUpPassesEachStateInTurn) {
  Judged wheel;
  for (int day = 0; day < 180; ++day) {
    wheel.scroll(everyday(100, {.bounce = 0.05 * day / 180}, static_cast<std::uint64_t>(day)));
    if (day == 25) {
      EXPECT_EQ(wheel.health().state, State::noisy);
    }
  }
  EXPECT_THAT(wheel.states,
              testing::ElementsAre(State::healthy, State::noisy, State::worn, State::failing));
}

TEST(Cases, TheWornWheelAlertsWithinItsReports) {
  Judged wheel;
  wheel.scroll(Recording{std::ifstream{test::case_path("worn-wheel.csv")}}.events);
  EXPECT_EQ(wheel.health().state, State::failing);
  EXPECT_LT(wheel.health().score, 60);
  EXPECT_LE(wheel.first_alert_at.value_or(1000), 48);
}

TEST(Cases, TheWrongMultiplierIsNoGlitch) {
  Judged wheel;
  wheel.scroll(Recording{std::ifstream{test::case_path("wrong-multiplier.csv")}}.events);
  EXPECT_EQ(wheel.health().lifetime.uses, 18);
  EXPECT_THAT(wheel.faults, testing::IsEmpty());
}

TEST(Property, MirroringShiftingAndBatchingChangeNoVerdict) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Events events = everyday(100, {.bounce = 0.01, .reversed = 0.02}, seed);
    Judged plain;
    plain.scroll(events);
    ASSERT_FALSE(plain.faults.empty());

    Judged other;
    for (input::Event event : events) {
      if (event.type == input::EventType::wheel) event.value = -event.value;
      event.at += 1000h;
      other.wear.on_events({&event, 1});
    }
    other.wear.settle();
    EXPECT_EQ(other.memory(), plain.memory()) << "seed " << seed;
  }
}

}  // namespace
}  // namespace detent::test
