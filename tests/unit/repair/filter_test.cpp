#include "repair/filter.hpp"

#include <gmock/gmock.h>

#include <fstream>

#include "recordings/chatter_faults.hpp"
#include "recordings/simulator.hpp"
#include "recordings/wheel_faults.hpp"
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
                                 [this](const input::Event& event) { events.push_back(event); })} {}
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

TEST(Repair, LeavesAPartThatIsOffAlone) {
  const auto shared = std::make_shared<repair::Shared>();
  shared->plan[EventType::right] = {.is_on = true};
  const auto filter = repair::make_live_filter(shared);
  const Events raw = Timeline{}.glitches(2).click(1s, 80ms).click(5ms, 5ms).events();
  Events delivered;
  for (const input::Event& event : raw) filter->on_event(event, delivered);
  EXPECT_EQ(delivered, raw);
}

TEST(Repair, NeverDelaysTravelOrAPressAndLeavesNoButtonDown) {
  struct Checks final : repair::Outcomes {
    void on_delivered(const input::Event& event, input::MonotonicTime at) override {
      ++decided;
      EXPECT_GE(at, std::exchange(latest, at));
      if (event.type == EventType::wheel) {
        EXPECT_LE(at - event.at, 120ms);
        if (at > event.at && event.at > turned_at) {
          EXPECT_NE(event.value > 0, is_up);
        }
        if (std::exchange(is_up, event.value > 0) != is_up) turned_at = at;
      } else if (input::is_button(event.type)) {
        EXPECT_LE(at - event.at, event.value != 0 ? 0ms : 60ms);
        EXPECT_NE(std::exchange(held[event.type], event.value), event.value);
      }
    }
    void on_dropped(const input::Event& /*event*/) override { ++decided; }

    std::size_t decided = 0;
    input::MonotonicTime latest;
    input::MonotonicTime turned_at;
    bool is_up = false;
    repair::ByPart<int> held;
  } checks;
  repair::Filter filter{checks};
  recordings::Dice dice{19};
  std::size_t given = 0;
  for (int i = 0; i < 1000; ++i) {
    const Events spell = recordings::simulate_spell(input::MonotonicTime{i * 60s}, dice);
    const Events worn = recordings::with_faults(spell, {0.05, 0.05, 0.02, 0.1}, dice);
    for (const input::Event& event : recordings::with_echoes(worn, EventType::left, 0.2, dice)) {
      filter.on_event(event, repair::Tuning{true, 40, 60});
      ++given;
    }
  }
  filter.finish();
  EXPECT_EQ(checks.decided, given);
  EXPECT_THAT(checks.held.values, testing::Each(0));
}

}  // namespace
}  // namespace detent::test
