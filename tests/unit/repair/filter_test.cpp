#include "repair/filter.hpp"

#include <gmock/gmock.h>

#include <fstream>

#include "repair/trial.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/recording.hpp"
#include "tests/support/timeline.hpp"

namespace detent::test {
namespace {

using input::EventType;

struct Repaired {
  explicit Repaired(const Events& raw)
      : trial{repair::try_repair([&raw](const auto& take) { take(raw); }, repair::every_part(),
                                 [this](const input::Decision& decision, input::MonotonicTime at) {
                                   const input::Event event = *decision.signal.event();
                                   if (!decision.is_dropped)
                                     events.push_back({at, event.type, event.value});
                                 })} {}
  explicit Repaired(const Timeline& timeline) : Repaired{timeline.events()} {}

  // "--+" for two ticks down and one up.
  [[nodiscard]] std::string ticks() const {
    std::string signs;
    for (const input::Event& event : events) signs += event.value > 0 ? '+' : '-';
    return signs;
  }
  [[nodiscard]] auto presses() const { return std::ranges::count(events, 1, &input::Event::value); }

  Events events;
  repair::Trial trial;
};

Events events_of_case(const std::string& name) {
  return Recording{std::ifstream{test::case_path(name)}}.events;
}

TEST(WheelRepair, DropsATickAgainstTravelThatResumes) {
  const Repaired wheel{Timeline{}.down(3, 30ms).up(2, 30ms).down(2, 30ms)};
  EXPECT_EQ(wheel.ticks(), "-----");
  EXPECT_EQ(wheel.trial.effects[EventType::wheel].delayed, 0);
}

TEST(WheelRepair, DeliversATurnOnceTheNextTickBearsItOut) {
  const Repaired wheel{Timeline{}.down(3, 30ms).pause(100ms).up(4, 30ms)};
  EXPECT_EQ(wheel.ticks(), "---++++");
  EXPECT_EQ(wheel.trial.effects[EventType::wheel].delayed, 1);
  EXPECT_EQ(wheel.trial.effects[EventType::wheel].longest_delay, 30ms);
}

TEST(WheelRepair, DeliversALoneTickUnlessNoHandCouldHaveMadeIt) {
  const Repaired hasty{Timeline{}.down(3, 100ms).up(1, 100ms)};
  EXPECT_EQ(hasty.ticks(), "---+");
  EXPECT_EQ(hasty.trial.effects[EventType::wheel].longest_delay, 120ms);
  EXPECT_EQ(Repaired{Timeline{}.down(3, 30ms).up(1, 20ms)}.ticks(), "---");
  const Repaired picked{Timeline{}.down(3, 30ms).up(1, 200ms)};
  EXPECT_EQ(picked.ticks(), "---+");
  EXPECT_EQ(picked.trial.effects[EventType::wheel].delayed, 0);
}

TEST(WheelRepair, TrustsAWheelLessWhileItActsUp) {
  const auto with_slow_spike = [](Timeline before) {
    return before.pause(1s).down(4, 200ms).up(1, 200ms).down(3, 200ms);
  };
  const Timeline worn = with_slow_spike(with_slow_spike({}));
  EXPECT_THAT(Repaired{with_slow_spike({})}.ticks(), testing::EndsWith("+---"));
  EXPECT_THAT(Repaired{with_slow_spike(worn)}.ticks(), testing::EndsWith("-------"));
  EXPECT_THAT(Repaired{with_slow_spike(Timeline{worn}.clean(500))}.ticks(),
              testing::EndsWith("+---"));
  const Repaired turned{with_slow_spike(worn).up(4, 200ms)};
  EXPECT_THAT(turned.ticks(), testing::EndsWith("-+++"));
}

TEST(WheelRepair, MeetsItsTargetOnARealWornWheel) {
  const std::string ticks = Repaired{events_of_case("worn-wheel.csv")}.ticks();
  EXPECT_LE(std::ranges::count(ticks, '+'), 4);
  EXPECT_EQ(std::ranges::count(ticks, '-'), 63);
}

TEST(WheelRepair, DropsAHighResolutionWheelsJumpsAndKeepsItsTurns) {
  const Events raw = events_of_case("half-notch.csv");
  const Repaired wheel{raw};
  EXPECT_EQ(std::ssize(raw) - std::ssize(wheel.events), 15);
  EXPECT_THAT(wheel.ticks(), testing::Each('-'));
  const Timeline rocked = Timeline{}.turn(-15, 16, 10ms).turn(15, 16, 10ms).turn(-15, 16, 10ms);
  EXPECT_EQ(Repaired{rocked}.events.size(), 48);
}

TEST(ButtonRepair, RemovesTheBouncesOfEachCase) {
  for (const char* name : {"slow-bounce.csv", "short-bounce.csv", "polled-bounce.csv"}) {
    const repair::Effect effect = Repaired{events_of_case(name)}.trial.effects[EventType::left];
    EXPECT_GE(effect.false_events, 25) << name;
    EXPECT_EQ(effect.false_removed, effect.false_events) << name;
    EXPECT_EQ(effect.true_lost, 0) << name;
    EXPECT_LE(effect.longest_delay, 60ms) << name;
  }
}

TEST(ButtonRepair, MendsADragAndKeepsAFastDoubleClick) {
  EXPECT_EQ(Repaired{events_of_case("broken-drag.csv")}.presses(), 4);
  const Events quick = events_of_case("fast-double-click.csv");
  EXPECT_EQ(Repaired{quick}.events.size(), quick.size());
}

TEST(ButtonRepair, KeepsTheButtonsInOrder) {
  const Repaired mouse{Timeline{}.click(1s, 80ms).middle(1, 2ms).middle(0, 80ms)};
  ASSERT_EQ(mouse.events.size(), 4);
  EXPECT_EQ(mouse.events[1].type, EventType::left);
  EXPECT_EQ(mouse.events[1].at, mouse.events[2].at);
}

TEST(ButtonRepair, HoldsFollowRecentFaultsDownAsWellAsUp) {
  const auto holds_after = [](const Timeline& use) {
    const repair::Tuning tuning = Repaired{use}.trial.plan[EventType::left];
    return std::pair<int, int>{tuning.click_hold_ms, tuning.drag_hold_ms};
  };
  Timeline use;
  use.click(1s, 36ms).click(35ms, 30ms);
  EXPECT_EQ(holds_after(use), std::pair(42, 42));
  Timeline sound = use;
  for (int i = 0; i < 6400; ++i) sound.click(1s, 90ms);
  EXPECT_EQ(holds_after(sound), std::pair(10, 10));

  for (int i = 0; i < 30; ++i) use.click(1s, 90ms).click(10ms, 8ms);
  EXPECT_EQ(holds_after(use), std::pair(13, 13));
  EXPECT_EQ(Repaired{Timeline{use}.click(1s, 90ms).click(30ms, 90ms)}.presses(), 33);

  use.click(1s, 900ms).click(45ms, 900ms);
  for (int i = 0; i < 30; ++i) use.click(1s, 90ms).click(10ms, 8ms);
  EXPECT_EQ(holds_after(use), std::pair(13, 54));
}

}  // namespace
}  // namespace detent::test
