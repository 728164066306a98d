// A trial has to find each fault for itself, as the daemon does.

#include <gmock/gmock.h>

#include "recordings/chatter_faults.hpp"
#include "tests/support/laid_over.hpp"
#include "tests/support/worn_wheels.hpp"

namespace detent::test {
namespace {

constexpr input::Sender any_wheel = sender_of(input::EventType::wheel);

void expect_hidden(const Marked& use, input::Sender sender, double passed, double lost,
                   input::Duration wait) {
  const RuleErrors errors = errors_in_trial(use, sender);
  EXPECT_GE(errors.false_events, 20);
  EXPECT_LE(errors.percent_passed(), passed);
  EXPECT_LE(errors.percent_lost(), lost);
  EXPECT_LE(errors.longest_wait, wait);
}

Marked strokes_after_rests(recordings::Dice& dice) {
  Timeline strokes;
  for (int i = 0; i < 150; ++i) {
    const int way = dice.chance(0.3) ? input::notch : -input::notch;
    strokes.pause(dice.ms(2000, 4000));
    for (int left = dice.whole(3, 9); left > 0; --left) strokes.turn(way, 1, dice.ms(50, 130));
  }
  return as_sound(strokes.events());
}

TEST(RepairLearning, HidesAWheelsRepeatsAndWrongStarts) {
  recordings::Dice dice{1};
  const Marked sound = strokes_after_rests(dice);
  for (const Timing gap : {Timing{0.2, 2, 5}, {0.2, 7, 12}})
    expect_hidden(with_repeats(sound, gap, dice), any_wheel, 20, 1, 0ms);
  expect_hidden(with_wrong_starts(sound, {0.3, 40, 190}, dice), any_wheel, 15, 1, 200ms);
}

TEST(RepairLearning, NoTickWaitsBeforeTheFaultHasShownOrLongAfterItHasEnded) {
  recordings::Dice dice{2};
  Marked use = as_sound(Timeline{}.clean(300).events());
  const auto append = [&use](Marked more) {
    const input::Duration start = use.back().signal.at.time_since_epoch() + 5s;
    for (MarkedSignal& one : more) one.signal.at += start;
    use.insert(use.end(), more.begin(), more.end());
    return input::MonotonicTime{start};
  };
  const auto begins = append(with_wrong_starts(strokes_after_rests(dice), {0.3, 60, 160}, dice));
  append(as_sound(Timeline{}.clean(2100).events()));
  const auto is_over = append(as_sound(Timeline{}.clean(300).events()));
  std::vector<input::MonotonicTime> waited;
  repair::try_repair(
      [&use](const auto& take) {
        for (const MarkedSignal& one : use) take(Events{*one.signal.event()});
      },
      repair::every_part(),
      [&](const input::Decision& decision, input::MonotonicTime at) {
        if (at > decision.signal.at) waited.push_back(at);
      });
  ASSERT_FALSE(waited.empty());
  EXPECT_GT(waited.front(), begins);
  EXPECT_LT(waited.back(), is_over);
}

TEST(RepairLearning, MendsLongBreaksInDrags) {
  recordings::Dice dice{3};
  Timeline clicks;
  for (int i = 0; i < 100; ++i)
    clicks.click(2s, 90ms).click(dice.ms(70, 150), 80ms).click(1s, dice.ms(1000, 2500));
  expect_hidden(with_long_breaks(as_sound(clicks.events()), {0.4, 70, 150}, dice),
                sender_of(input::EventType::left), 5, 0.5, 200ms);
}

TEST(RepairLearning, HidesLateEchoesAndAKeyThatAnotherBringsInEitherOrder) {
  constexpr input::KeyCode e = 18;
  constexpr input::KeyCode backslash = 43;
  recordings::Dice dice{4};
  const Marked typing = as_sound(recordings::simulate_typing({}, 12000, dice));
  expect_hidden(with_late_echoes(typing, e, {0.3, 60, 120}, dice), input::sender_of_key(e), 10, 0.5,
                50ms);
  for (const Timing gap : {Timing{1, 0, 2}, {1, -3, -1}}) {
    const Marked worn = with_brought_key(typing, e, backslash, gap, dice);
    expect_hidden(worn, input::sender_of_key(backslash), 5, 1, 10ms);
    EXPECT_EQ(errors_in_trial(worn, input::sender_of_key(e)).lost, 0);
  }
}

}  // namespace
}  // namespace detent::test
