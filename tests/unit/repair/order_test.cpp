#include <gmock/gmock.h>

#include "recordings/chatter_faults.hpp"
#include "recordings/simulator.hpp"
#include "recordings/wheel_faults.hpp"
#include "repair/filter.hpp"
#include "repair/trial.hpp"
#include "tests/support/timeline.hpp"

namespace detent::test {
namespace {

using input::EventType;
using input::Holding;

// Each delivered event has the time of its delivery.
Events delivered_of(const Timeline& use, input::DesktopNeeds desktop = {},
                    repair::Tuning tuning = {true, 51, 51}) {
  Events delivered;
  repair::Filter filter{[&](const input::Decision& decision, input::MonotonicTime at) {
    if (!decision.is_dropped)
      delivered.push_back({at, decision.signal.event()->type, decision.signal.value});
  }};
  filter.set(desktop);
  for (const input::Event& event : use.events()) filter.on_signal(input::Signal::of(event), tuning);
  filter.finish();
  return delivered;
}

auto clicks_in(const Events& events) { return std::ranges::count(events, 1, &input::Event::value); }

TEST(RepairOrder, LeavesAPartThatIsOffAlone) {
  const Timeline use = Timeline{}.glitches(2).click(1s, 80ms).click(5ms, 5ms);
  EXPECT_EQ(delivered_of(use, {}, {}), use.events());
}

TEST(RepairOrder, HoldsStandBackDuringButterflyClickingAndOnlyThen) {
  Timeline butterfly;
  for (int i = 0; i < 200; ++i) butterfly.click(90ms, 17ms).click(17ms, 17ms);
  EXPECT_GE(clicks_in(delivered_of(butterfly, {.needs_debouncing = true})), 397);
  EXPECT_EQ(clicks_in(delivered_of(Timeline{butterfly}.click(90ms, 60ms).click(4ms, 4ms))),
            clicks_in(delivered_of(butterfly)) + 1);
  EXPECT_EQ(clicks_in(delivered_of(Timeline{butterfly}.click(6s, 90ms).click(38ms, 10ms))),
            clicks_in(delivered_of(butterfly)) + 1);

  // A contact that rattles many times, and triple clicks of which each click bounces.
  Timeline worn;
  for (int i = 0; i < 10; ++i) {
    worn.click(1s, 80ms);
    for (int bounce = 0; bounce < 9; ++bounce) worn.click(20ms, 10ms);
    worn.pause(1s);
    for (int click = 0; click < 3; ++click) worn.click(70ms, 60ms).click(30ms, 10ms);
  }
  EXPECT_EQ(clicks_in(delivered_of(worn)), 40);
}

TEST(RepairOrder, AButtonThatIsNotRepairedIsDebouncedAsTheDesktopWould) {
  const auto debounced = [](const Timeline& use) {
    return delivered_of(use, {.needs_debouncing = true}, {});
  };
  const Timeline sound = Timeline{}.click(1s, 80ms).click(40ms, 70ms);
  EXPECT_EQ(debounced(sound), sound.events());
  EXPECT_EQ(debounced(Timeline{}.click(1s, 80ms).click(20ms, 8ms)).size(), 2);
  EXPECT_EQ(debounced(Timeline{}.click(1s, 2ms).click(2ms, 60ms)).size(), 2);
  EXPECT_EQ(debounced(Timeline{}.click(1s, 110ms).click(15ms, 107ms)).size(), 4);
  const Timeline broken = Timeline{}.click(1s, 900ms).click(5ms, 900ms);
  EXPECT_EQ(debounced(broken).size(), 4);
  EXPECT_EQ(debounced(Timeline{broken}.click(1s, 900ms).click(5ms, 900ms)).size(), 6);
}

TEST(RepairOrder, WithoutHoldsAnEchoIsStillDroppedAndAHeldButtonIsNotLost) {
  for (const Holding holding : {Holding::briefly, Holding::never}) {
    EXPECT_EQ(delivered_of(Timeline{}.click(1s, 90ms).click(38ms, 10ms), {holding}).size(), 2);
    for (const auto first : {2ms, 900ms}) {
      const Events held = delivered_of(Timeline{}.click(1s, first).click(30ms, 2s), {holding});
      EXPECT_EQ(held.size(), 4);
    }
    const Events turned = delivered_of(
        Timeline{}.down(5, 25ms).up(1, 12ms).down(4, 25ms).pause(120ms).up(20, 25ms), {holding});
    EXPECT_THAT(std::ranges::count(turned, input::notch, &input::Event::value),
                testing::AllOf(testing::Ge(17), testing::Le(20)));
    EXPECT_EQ(turned.at(5).value, -input::notch);
  }
}

TEST(RepairOrder, WhereDroppingIsPreferredNoWholeClickIsHeld) {
  const auto repaired = [](const Timeline& use) {
    return delivered_of(use, {.prefers_dropping = true});
  };
  const Timeline double_click = Timeline{}.click(1s, 80ms).click(90ms, 70ms);
  EXPECT_EQ(repaired(double_click), double_click.events());

  // An echo, a rattle and a click that breaks in the middle all leave the first click as it came.
  const Timeline click = Timeline{}.click(1s, 60ms);
  EXPECT_EQ(repaired(Timeline{click}.click(38ms, 10ms)), click.events());
  EXPECT_EQ(repaired(Timeline{click}.click(5ms, 5ms).click(5ms, 5ms)), click.events());
  EXPECT_EQ(repaired(Timeline{click}.click(5ms, 90ms)), click.events());
  EXPECT_EQ(repaired(Timeline{click}.click(5ms, 2s)).size(), 4) << "a finger is on the button";

  // Only a hold can mend these.
  EXPECT_EQ(repaired(Timeline{}.click(1s, 4ms).click(3ms, 900ms)).size(), 2);
  EXPECT_EQ(repaired(Timeline{}.click(1s, 900ms).click(20ms, 900ms)).size(), 2);
}

Events any_use(recordings::Dice& dice) {
  Events all;
  for (int i = 0; i < 300; ++i) {
    const input::MonotonicTime start{i * 60s};
    // Two hands at once put events into each other's holds.
    for (const EventType button : {EventType::left, EventType::right}) {
      const Events spell = recordings::with_faults(recordings::simulate_spell(start, dice),
                                                   {0.05, 0.05, 0.02, 0.1}, dice);
      for (input::Event event : recordings::with_echoes(spell, EventType::left, 0.3, dice)) {
        if (input::is_button(event.type) && event.type != EventType::left) continue;
        if (event.type == EventType::left) event.type = button;
        all.push_back(event);
        all.push_back({event.at + dice.ms(0, 60), EventType::motion});
      }
    }
  }
  std::ranges::stable_sort(all, {}, &input::Event::at);
  return all;
}

TEST(RepairOrder, WhatIsDeliveredIsWhatCameInLessWholeClicksAndTicks) {
  recordings::Dice dice{19};
  const Events given = any_use(dice);
  for (const Holding holding : {Holding::freely, Holding::briefly, Holding::never}) {
    Events decided;
    repair::ByPart<int> down;
    int dropped = 0;
    repair::Filter filter{[&](const input::Decision& decision, input::MonotonicTime at) {
      const input::Event event = decided.emplace_back(*decision.signal.event());
      EXPECT_LE(at - event.at, holding == Holding::never ? 45ms : 120ms);
      EXPECT_FALSE(decision.is_dropped && event.type == EventType::motion);
      dropped += decision.is_dropped ? 1 : 0;
      if (decision.is_dropped || !input::is_button(event.type)) return;
      EXPECT_NE(std::exchange(down[event.type], event.value), event.value);
    }};
    filter.set({holding, holding != Holding::never});
    for (const input::Event& event : given)
      filter.on_signal(input::Signal::of(event), {true, 40, 60});
    filter.finish();
    EXPECT_TRUE(decided == given);
    EXPECT_THAT(down.values, testing::Each(0));
    EXPECT_GT(dropped, 100);
  }
}

TEST(RepairOrder, APressWaitsForNoOtherPart) {
  const Timeline use =
      Timeline{}.down(3, 100ms).up(1, 100ms).click(70ms, 80ms).middle(1, 2ms).middle(0, 80ms);
  const Events delivered = delivered_of(use);
  ASSERT_EQ(delivered.size(), use.events().size());
  for (const std::size_t press : {4, 6}) EXPECT_EQ(delivered[press], use.events()[press]);
}

}  // namespace
}  // namespace detent::test
