#include <gmock/gmock.h>

#include <algorithm>

#include "recordings/chatter_faults.hpp"
#include "recordings/shape_faults.hpp"
#include "tests/support/judged.hpp"
#include "tests/support/warned.hpp"
#include "wear/faults.hpp"

namespace detent::test {
namespace {

using recordings::Dice;
using Keystrokes = std::vector<input::Keystroke>;

namespace code {
constexpr input::KeyCode backspace = 14, w = 17, e = 18, left_ctrl = 29, k = 37, l = 38,
                         left_shift = 42, backslash = 43, right_alt = 100, volume_up = 115;
}

// "alert: lets_go", "question: stuck (Backspace)", or nothing.
std::string outcome_of(const Warned& warned) {
  const auto& last = warned.alert ? warned.alert : warned.question;
  if (!last) return "";
  const std::string keys = wear::names_in(last->fault.keys);
  return (warned.alert ? "alert: " : "question: ") + std::string{last->fault.kind.name()} +
         (keys.empty() ? "" : " (" + keys + ")");
}
std::string outcome_of(const Events& events) { return outcome_of(Warned{events}); }
std::string outcome_of(const Timeline& timeline) { return outcome_of(timeline.events()); }
std::string outcome_of(Keystrokes typing) {
  std::ranges::stable_sort(typing, {}, &input::Keystroke::at);
  return outcome_of(Warned{typing});
}

Events unhurried_reading(int strokes, Dice& dice) {
  Timeline timeline;
  for (int i = 0; i < strokes; ++i) {
    const int delta = dice.chance(0.2) ? input::notch : -input::notch;
    timeline.pause(dice.ms(1500, 9000));
    for (int left = dice.whole(2, 9); left > 0; --left) timeline.turn(delta, 1, dice.ms(40, 160));
  }
  return timeline.events();
}

Events clicks_and_drags(int presses, Dice& dice) {
  Timeline timeline;
  for (int i = 0; i < presses; ++i)
    timeline.click(dice.ms(600, 9000), dice.chance(0.15) ? dice.ms(700, 2500) : dice.ms(60, 130));
  return timeline.events();
}

void add_press(Keystrokes& typing, input::KeyCode key, input::Duration at, input::Duration length) {
  typing.insert(typing.end(), {{input::MonotonicTime{at}, key, true},
                               {input::MonotonicTime{at + length}, key, false}});
}

TEST(Shapes, SoundUseBringsNothing) {
  Dice dice{1};
  EXPECT_EQ(outcome_of(unhurried_reading(2000, dice)), "");
  EXPECT_EQ(outcome_of(clicks_and_drags(5000, dice)), "");
  EXPECT_EQ(outcome_of(recordings::simulate_typing({}, 10'000, dice)), "");
}

TEST(Shapes, RepeatsThatNoFingerMakesAlertAndSlowerOnesAsk) {
  Dice dice{2};
  const Events sound = unhurried_reading(45, dice);
  EXPECT_EQ(outcome_of(with_repeats(sound, {0.1, 1, 6}, dice)), "alert: counts_twice");
  EXPECT_EQ(outcome_of(with_repeats(sound, {0.2, 8, 8}, dice)), "question: counts_twice");
  EXPECT_EQ(outcome_of(with_repeats(sound, {0.3, 0, 0}, dice)), "question: counts_twice");
}

TEST(Shapes, ANotchAndItsRepeatMayShareAReport) {
  Dice dice{3};
  Events worn = unhurried_reading(45, dice);
  for (input::Event& tick : worn) tick.value *= dice.chance(0.2) ? 2 : 1;
  EXPECT_EQ(outcome_of(worn), "question: counts_twice");
}

TEST(Shapes, AnAlertCountsTheRepeatsThatLedToIt) {
  Dice dice{4};
  const Events sound = unhurried_reading(200, dice);
  const Events worn = with_repeats(sound, {0.05, 2, 5}, dice);
  const auto repeats = static_cast<double>(worn.size() - sound.size());
  const wear::Health health = Judged{}.scroll(worn).health();
  EXPECT_NEAR(static_cast<double>(health.lifetime.faults), repeats, 0.1 * repeats);
  EXPECT_NEAR(health.rate.value_or(0), 50, 15);
}

TEST(Shapes, ALateLinkAndACoarseClockMakeNoRepeats) {
  Dice dice{5};
  const Events sound = unhurried_reading(1000, dice);
  for (const auto spacing : {0ms, 1ms, 4ms, 8ms, 15ms})
    EXPECT_EQ(outcome_of(through_bad_link(sound, spacing)), "") << spacing.count();
  for (const input::Duration step : {15'625us, 55'000us, 109'375us, 110'000us})
    EXPECT_EQ(outcome_of(on_coarse_clock(sound, step)), "") << step.count();
}

TEST(Shapes, TwoTicksInOneStepOfACoarseClockAreNoQuickTurn) {
  Dice dice{6};
  Timeline timeline;
  for (int stroke = 0; stroke < 600; ++stroke) {
    timeline.pause(dice.ms(1200, 4000));
    for (int left = dice.whole(3, 9); left > 0; --left) timeline.down(1, dice.ms(50, 200));
    if (stroke > 20 && dice.chance(0.2)) timeline.up(1, dice.ms(80, 100));
  }
  EXPECT_FALSE(Warned{timeline.events()}.alert);
  EXPECT_FALSE(Warned{on_coarse_clock(timeline.events(), 110ms)}.alert);
}

TEST(Shapes, WrongStartsAsk) {
  Dice dice{7};
  const Warned warned{with_wrong_starts(unhurried_reading(45, dice), {0.2, 150, 190}, dice)};
  EXPECT_EQ(outcome_of(warned), "question: starts_wrong");
}

TEST(Shapes, StrayTicksAskWithinAnHourWhicheverWayTheyGo) {
  Dice dice{8};
  const Events idle = Timeline{}.down(3, 50ms).pause(1h).down(3, 50ms).events();
  for (const recordings::Strikes strikes :
       {recordings::Strikes{0.5, 3e3, 6e4}, {0, 3e3, 6e4}, {0.5, 1e5, 3e5}, {1, 2500, 5e3}}) {
    EXPECT_EQ(outcome_of(with_stray_ticks(idle, strikes, dice)), "question: by_itself");
  }
}

TEST(Shapes, ReadingNotchByNotchIsNoStrayTick) {
  Dice dice{9};
  Timeline timeline;
  for (int page = 0; page < 100; ++page) {
    for (int left = dice.whole(5, 30); left > 0; --left) timeline.down(1, dice.ms(1000, 9000));
    timeline.pause(3s).up(dice.whole(2, 8), 60ms).click(2s, 90ms);
  }
  EXPECT_EQ(outcome_of(timeline), "");
}

TEST(Shapes, LongBreaksAlertUnlessTheHandOftenGripsAgain) {
  Dice dice{10};
  EXPECT_EQ(outcome_of(with_long_breaks(clicks_and_drags(300, dice), {0.4, 65, 150}, dice)),
            "alert: lets_go");

  Timeline firing_in_bursts;
  for (int i = 0; i < 5000; ++i)
    firing_in_bursts.click(dice.chance(0.3) ? 3s : dice.ms(80, 300), dice.ms(300, 900));
  EXPECT_EQ(outcome_of(firing_in_bursts), "question: lets_go");
}

TEST(Shapes, StrayClicksAskAndATouchpadsTapsDoNot) {
  Dice dice{11};
  const Events idle = Timeline{}.click(1s, 80ms).click(30min, 80ms).events();
  EXPECT_EQ(outcome_of(with_stray_clicks(idle, {1, 3e3, 6e4}, dice)), "question: by_itself");

  Timeline taps;
  for (int i = 0; i < 2000; ++i) {
    taps.click(dice.ms(500, 9000), 10ms);
    if (dice.chance(0.2)) taps.click(dice.ms(120, 200), 10ms);
  }
  EXPECT_EQ(outcome_of(taps), "");
}

TEST(Shapes, BouncesThatPassForALateLinkOrForDragClickingAsk) {
  Timeline closing;
  Timeline rattling;
  for (int i = 0; i < 200; ++i) {
    if (i % 10 == 0) closing.click(2s, 8ms);
    closing.click(i % 10 == 0 ? 8ms : 2s, 80ms);
    rattling.click(2s, 80ms);
    for (int left = i % 10 == 0 ? 5 : 0; left > 0; --left) rattling.click(5ms, 3ms + left * 1ms);
  }
  EXPECT_EQ(outcome_of(closing), "question: counts_twice");
  EXPECT_EQ(outcome_of(rattling), "question: counts_twice");
}

TEST(Shapes, LateEchoesNameTheirKey) {
  Dice dice{12};
  const Keystrokes sound = recordings::simulate_typing({}, 600, dice);
  const Warned warned{with_late_echoes(sound, code::e, {0.25, 50, 130}, dice)};
  ASSERT_TRUE(warned.first());
  EXPECT_EQ(warned.first()->fault.kind.name(), "late_echo");
  EXPECT_EQ(wear::names_in(warned.first()->fault.keys), "E");
}

TEST(Shapes, ALightSecondTapOfADoubledLetterRaisesNoAlert) {
  Dice dice{13};
  Keystrokes typing;
  for (int word = 0; word < 5000; ++word) {
    add_press(typing, code::l, word * 1s, 90ms);
    if (dice.chance(0.2))
      add_press(typing, code::l, word * 1s + dice.ms(150, 200), dice.ms(25, 70));
  }
  EXPECT_FALSE(Warned{typing}.alert);
}

TEST(Shapes, AGhostIsNamedWithItsKeyThoughItIsTypedOftenItself) {
  Dice dice{14};
  Keystrokes typing = recordings::simulate_typing({}, 200, dice);
  EXPECT_EQ(outcome_of(with_ghost(typing, code::e, code::backslash, {1, 0, 8}, dice)),
            "question: brings_another (E, Backslash)");

  typing.clear();
  for (int i = 0; i < 200; ++i) {
    add_press(typing, code::e, i * 1s, 80ms);
    if (i % 20 == 0) add_press(typing, code::k, i * 1s + 1ms, 80ms);
  }
  EXPECT_THAT(outcome_of(typing),
              testing::AnyOf("question: brings_another (K, E)", "question: brings_another (E, K)"));
}

TEST(Shapes, ChordsShortcutKeysAndScannersAreNoGhosts) {
  Dice dice{15};
  Keystrokes typing;
  for (int i = 0; i < 1000; ++i) {
    const input::Duration at = i * 4s;
    add_press(typing, code::w, at + dice.ms(0, 25), dice.ms(60, 200));
    add_press(typing, code::k, at + dice.ms(0, 25), dice.ms(60, 200));
    add_press(typing, code::left_ctrl, at + 1s, 200ms);
    add_press(typing, code::right_alt, at + 1s, 200ms);
    add_press(typing, code::left_shift, at + 2s, 90ms);
    if (i % 20 == 0) add_press(typing, code::backslash, at + 2s, 90ms);
    add_press(typing, code::e, at + 3s, 4ms);
    add_press(typing, code::l, at + 3002ms, 4ms);
  }
  EXPECT_EQ(outcome_of(typing), "");
}

TEST(Shapes, AKeyThatTypesByItselfAsksAndAKnobDoesNot) {
  for (const input::KeyCode key : {code::k, code::volume_up}) {
    Keystrokes typing;
    for (int i = 1; i <= 12; ++i) add_press(typing, key, i * 40s, 9ms);
    EXPECT_EQ(outcome_of(typing), key == code::k ? "question: by_itself (K)" : "");
  }
}

TEST(Shapes, AKeyIsStuckSoonerIfNoGameHoldsIt) {
  const auto held = [](input::KeyCode key, input::Duration length, int typed_beside = 0) {
    Dice dice{16};
    Keystrokes typing = recordings::simulate_typing({}, typed_beside, dice);
    add_press(typing, key, 0s, length);
    return outcome_of(typing);
  };
  EXPECT_EQ(held(code::backspace, 50s), "");
  EXPECT_EQ(held(code::backspace, 70s, 100), "question: stuck (Backspace)");
  EXPECT_EQ(held(code::k, 70s), "question: stuck (K)");
  EXPECT_EQ(held(code::k, 200s, 100), "") << "its release was lost";
  EXPECT_EQ(held(code::w, 7min), "");
  EXPECT_EQ(held(code::w, 9min), "question: stuck (W)");
  EXPECT_EQ(held(code::left_shift, 9min, 100), "question: stuck (Left Shift)");
}

TEST(Shapes, AKeyIsNotStuckOnceEventsAreMissing) {
  Judged keys{wear::Part::keys};
  keys.type({{{}, code::backspace, true}});
  EXPECT_EQ(keys.wear.deadline(), input::MonotonicTime{1min});
  keys.scroll(Timeline{}.add(input::EventType::gap, 0, 1s));
  EXPECT_EQ(keys.wear.deadline(), std::nullopt);
}

TEST(Shapes, ADoubtOutlastsARestartAndEndsWithCleanUse) {
  Dice dice{17};
  Judged before{wear::Part::keys};
  before.type(with_ghost(recordings::simulate_typing({}, 200, dice), code::e, code::backslash,
                         {1, 1, 1}, dice));
  Judged after{wear::Part::keys, before.wear.memory(wear::Part::keys)};
  EXPECT_EQ(after.health().doubts, before.health().doubts);
  EXPECT_EQ(after.health().question, wear::Question::open);
  EXPECT_EQ(after.type(recordings::simulate_typing({}, 7000, dice)).health().question,
            wear::Question::none);
}

TEST(Shapes, OneShapeOfEachKindLeavesNothingToStore) {
  Keystrokes typing;
  add_press(typing, code::e, 1s, 90ms);
  add_press(typing, code::e, 1170ms, 25ms);
  add_press(typing, code::w, 5s, 80ms);
  add_press(typing, code::k, 5001ms, 80ms);
  add_press(typing, code::l, 10s, 9ms);
  add_press(typing, code::backslash, 20s, 30s);
  std::ranges::stable_sort(typing, {}, &input::Keystroke::at);
  const auto stored = [](const Keystrokes& typed) {
    return Judged{wear::Part::keys}.type(typed).wear.memory(wear::Part::keys).detector_state;
  };
  Keystrokes other_keys = typing;
  for (input::Keystroke& keystroke : other_keys) ++keystroke.key;
  EXPECT_EQ(stored(typing), stored(other_keys));
}

}  // namespace
}  // namespace detent::test
