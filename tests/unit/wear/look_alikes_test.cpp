// Faults that owners report, and the hands and links that look like them.

#include <gmock/gmock.h>

#include "recordings/chatter_faults.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/judged.hpp"
#include "tests/support/recording.hpp"
#include "wear/press_habits.hpp"
#include "wear/verdict.hpp"

namespace detent::test {
namespace {

using recordings::Dice;
using recordings::DoublePress;
using testing::Contains;
using testing::IsEmpty;
using wear::Part;
using wear::Reason;
using wear::State;

constexpr input::KeyCode key_e = 18;
constexpr input::KeyCode q = 16;
constexpr input::KeyCode backspace = 14;

Events events_of(const std::string& name) {
  return Recording{std::ifstream{test::case_path(name)}}.events;
}

// Single clicks of about `usual`, with the double press after every tenth.
Timeline clicks_with(DoublePress pair, input::Duration usual = 95ms) {
  Dice dice{1};
  Timeline clicks;
  for (int i = 1; i <= 300; ++i) {
    clicks.click(dice.ms(900, 4000),
                 dice.ms(0.75 * input::to_ms(usual), 1.3 * input::to_ms(usual)));
    if (i % 10 == 0) clicks.click(2s, pair.first).click(pair.gap, pair.second);
  }
  return clicks;
}

bool button_alerts(const Timeline& clicks) {
  return Judged{Part::left}.scroll(clicks).first_alert_at.has_value();
}

TEST(LookAlikes, FastHandsTouchpadsAndLateLinksAreNoChatter) {
  for (const char* name : {"fast-double-click.csv", "touchpad-taps.csv", "late-link.csv"})
    EXPECT_THAT(Judged{Part::left}.scroll(events_of(name)).faults, IsEmpty()) << name;

  for (const DoublePress pair : std::vector<DoublePress>{{110ms, 11ms, 107ms},
                                                         {190ms, 8ms, 128ms},
                                                         {70ms, 24ms, 62ms},
                                                         {11250us, 11250us, 11250us},
                                                         {7500us, 7500us, 7500us},
                                                         {15ms, 15ms, 80ms},
                                                         {15ms, 30ms, 15ms},
                                                         {290ms, 15ms, 15ms},
                                                         {1ms, 1ms, 1ms}}) {
    EXPECT_FALSE(button_alerts(clicks_with(pair))) << input::to_ms(pair.first);
  }
}

TEST(LookAlikes, WhatIsShortDependsOnTheHand) {
  constexpr DoublePress pair{38ms, 36ms, 38ms};
  EXPECT_TRUE(button_alerts(clicks_with(pair, 100ms)));
  EXPECT_FALSE(button_alerts(clicks_with(pair, 42ms)));
}

TEST(LookAlikes, EachKindOfBounceAlerts) {
  for (const char* name : {"slow-bounce.csv", "short-bounce.csv", "polled-bounce.csv"}) {
    const wear::Health health = Judged{Part::left}.scroll(events_of(name)).health();
    EXPECT_EQ(health.lifetime.faults, 25) << name;
    EXPECT_EQ(health.state, State::failing) << name;
  }
  for (const DoublePress pair : std::vector<DoublePress>{{90ms, 4ms, 4ms},
                                                         {1ms, 1ms, 70ms},
                                                         {32ms, 32ms, 32ms},
                                                         {40ms, 40ms, 40ms},
                                                         {85ms, 35ms, 10ms},
                                                         {55ms, 5ms, 50ms}}) {
    EXPECT_TRUE(button_alerts(clicks_with(pair))) << input::to_ms(pair.first);
  }
}

TEST(LookAlikes, BluetoothThatStallsRaisesNothing) {
  for (const input::Duration interval : {7500us, 11250us, 15000us}) {
    Dice dice{2};
    Timeline use;
    for (int i = 0; i < 20'000; ++i) {
      use.click(dice.ms(400, 5000), dice.ms(60, 140));
      if (dice.chance(0.3)) use.click(dice.ms(65, 160), dice.ms(45, 120));
      use.pause(1s).down(dice.whole(2, 8), dice.ms(18, 45));
      if (dice.chance(0.2)) use.pause(dice.ms(80, 300)).up(dice.whole(1, 4), dice.ms(18, 45));
    }
    Judged mouse;
    mouse.scroll(through_bad_link(use.events(), interval));
    EXPECT_THAT(mouse.states, testing::ElementsAre(State::healthy)) << interval.count();
    EXPECT_EQ(mouse.wear.health_of(Part::left).state, State::healthy);
    EXPECT_LE(mouse.wear.health_of(Part::left).lifetime.faults, 5);
  }
}

TEST(LookAlikes, OneKnockIsNoWear) {
  EXPECT_EQ(Judged{}.scroll(events_of("one-accident.csv")).health().state, State::healthy);
  Timeline knock;
  knock.clean(600).pause(2s);
  for (int i = 0; i < 20; ++i) knock.down(3, 12ms).up(1, 5ms);
  EXPECT_EQ(Judged{}.scroll(knock).health().state, State::healthy);
}

TEST(LookAlikes, AWheelThatNeverPausesStillAlerts) {
  Timeline endless;
  for (int i = 0; i < 12; ++i) endless.down(9, 30ms).up(1, 12ms);
  EXPECT_TRUE(Judged{}.scroll(endless).first_alert_at);
}

TEST(LookAlikes, HalfANotchBackInMidStrokeIsAGlitch) {
  const wear::Health health = Judged{}.scroll(events_of("half-notch.csv")).health();
  EXPECT_EQ(health.lifetime.faults, 15);
  EXPECT_TRUE(is_faulty(health.state));

  const auto faults_for = [](int back, int reports, input::Duration then) {
    Timeline stroke;
    stroke.turn(-15, 32, 4ms).turn(back, reports, 4ms).pause(then).turn(-15, 32, 4ms);
    return Judged{}.scroll(stroke).faults.size();
  };
  EXPECT_EQ(faults_for(30, 2, 0ms), 1);
  EXPECT_EQ(faults_for(45, 1, 0ms), 0) << "less than half a notch";
  EXPECT_EQ(faults_for(90, 1, 300ms), 0) << "at the end of a stroke";
  EXPECT_EQ(faults_for(120, 1, 0ms), 1) << "a whole notch is counted once";
}

TEST(LookAlikes, ALongTravelInOneReportIsNoFalseTick) {
  EXPECT_THAT(Judged{}.scroll(Timeline{}.turn(19 * 120, 1, 1s).down(9, 17ms)).faults, IsEmpty());
}

TEST(ImpossibleValues, AreNeitherUseNorRecovery) {
  Judged worn;
  Judged with_huge;
  worn.scroll(events_of("worn-wheel.csv"));
  with_huge.scroll(events_of("huge-delta.csv"));
  EXPECT_EQ(with_huge.memory(), worn.memory());
  EXPECT_FALSE(with_huge.health().gets_impossible_values);
}

TEST(ImpossibleValues, AreBlamedOnTheDriverUntilItIsMended) {
  Judged wheel;
  wheel.scroll(Timeline{}.clean(600)).scroll(events_of("stuck-delta.evtest"));
  EXPECT_EQ(wheel.health().state, State::not_applicable);
  EXPECT_EQ(wheel.health().lifetime.uses, 600);
  EXPECT_EQ(wear::verdict_for(wheel.health()).headline, "The driver sends impossible values");
  EXPECT_EQ(wheel.scroll(Timeline{}.clean(30)).health().state, State::healthy);
}

std::vector<input::Keystroke> typing_with(input::KeyCode key, int presses, int one_in, Dice& dice) {
  auto typing = recordings::simulate_typing({}, presses, dice);
  input::MonotonicTime at = typing.front().at;
  for (int i = 0; i < presses / one_in; ++i) {
    at += 160ms * one_in;
    typing.insert(typing.end(), {{at, key, true}, {at + 80ms, key, false}});
  }
  std::ranges::stable_sort(typing, {}, &input::Keystroke::at);
  return typing;
}

TEST(Keys, AKeyIsJudgedAgainstItsOwnPresses) {
  for (const DoublePress shape : {DoublePress{60ms, 15ms, 55ms}, DoublePress{20ms, 60ms, 25ms}}) {
    Dice dice{1};
    const auto typing = typing_with(q, 100'000, 1000, dice);
    Judged rare{Part::keys};
    rare.type(recordings::with_double_presses(typing, q, shape, 0.2, dice));
    EXPECT_TRUE(is_faulty(rare.health().state));
    EXPECT_EQ(rare.worst_keys(), "Q");

    // Far more of them, but on a small share of a busy key's presses: a fast typist's "ee".
    Judged busy{Part::keys};
    busy.type(recordings::with_double_presses(typing, key_e, shape, 0.004, dice));
    EXPECT_THAT(busy.states, testing::ElementsAre(State::healthy));
  }
}

TEST(Keys, HammeringBackspaceIsNoChatterAndExcusesNoOtherKey) {
  Dice dice{2};
  const auto typing = recordings::with_double_presses(typing_with(backspace, 3000, 20, dice),
                                                      backspace, {45ms, 35ms, 45ms}, 0.5, dice);
  Judged keys{Part::keys};
  keys.type(recordings::with_double_presses(typing, key_e, {60ms, 15ms, 55ms}, 0.2, dice));
  EXPECT_EQ(keys.worst_keys(), "E");
  EXPECT_THAT(keys.dismissed, Contains(Reason::hammered_key));
}

TEST(Keys, SuspicionSurvivesARestartEachNight) {
  Dice dice{3};
  wear::JudgeMemory memory;
  for (int day = 0; day < 8; ++day) {
    auto typing = recordings::simulate_typing({}, 2000, dice);
    const input::MonotonicTime at = typing.back().at + 1min;
    typing.insert(typing.end(), {{at, key_e, true},
                                 {at + 90ms, key_e, false},
                                 {at + 98ms, key_e, true},
                                 {at + 104ms, key_e, false}});
    memory = Judged{Part::keys, memory}.type(typing).wear.memory(Part::keys);
  }
  EXPECT_TRUE(is_faulty(memory.state));
  EXPECT_EQ(memory.lifetime.faults, 8);
}

TEST(Keys, TheSavedStateNamesNoKeyThatIsNotSuspected) {
  Dice dice{4};
  const wear::DetectorState state = Judged{Part::keys}
                                        .type(recordings::simulate_typing({}, 2000, dice))
                                        .wear.memory(Part::keys)
                                        .detector_state;
  EXPECT_EQ(std::ranges::count(state, ' ') + 1, wear::PressHabits{}.numbers().size());
}

TEST(DetectorState, ADamagedOneDoesNoHarm) {
  for (const char* state : {"", "nonsense", "-1 1e300 nan", "0 0 0 0 0 9999 7 1e9 -4"}) {
    EXPECT_TRUE(Judged(Part::left, {.detector_state = state})
                    .scroll(events_of("slow-bounce.csv"))
                    .first_alert_at);
    Dice dice{5};
    EXPECT_THAT(Judged(Part::keys, {.detector_state = state})
                    .type(recordings::simulate_typing({}, 600, dice))
                    .states,
                testing::ElementsAre(State::healthy));
  }
}

TEST(OneVerdict, TheScoreAlwaysLiesInItsStatesBand) {
  const std::map<State, std::pair<int, int>> bands{{State::healthy, {90, 100}},
                                                   {State::noisy, {70, 89}},
                                                   {State::worn, {60, 69}},
                                                   {State::failing, {0, 59}}};
  Dice dice{6};
  Judged wheel;
  wheel.scroll(Timeline{}.clean(500));
  for (int step = 0; step < 1500; ++step) {
    wheel.scroll(dice.chance(0.05) ? Timeline{}.glitches(dice.whole(1, 12))
                                   : Timeline{}.clean(10 * dice.whole(1, 30)));
    const auto [lowest, highest] = bands.at(wheel.health().state);
    ASSERT_THAT(*wheel.health().score, testing::AllOf(testing::Ge(lowest), testing::Le(highest)));
  }
  EXPECT_THAT(wheel.states, testing::IsSupersetOf({State::noisy, State::worn, State::failing}));
}

}  // namespace
}  // namespace detent::test
