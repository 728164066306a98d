#include "scoring/chatter.hpp"

#include <gmock/gmock.h>

#include "recordings/chatter_faults.hpp"
#include "tests/support/judged.hpp"
#include "tests/support/running.hpp"
#include "wear/filter_advice.hpp"

namespace detent::test {
namespace {

using input::EventType;
using recordings::Dice;
using wear::Part;
using wear::State;

constexpr input::KeyCode e = 18;

std::string found_in(const Timeline& timeline) {
  std::string found;
  Judged button{Part::left};
  for (const wear::Fault& fault : button.scroll(timeline).faults) {
    found += fault.reason == wear::Reason::broken_hold ? "broken" : "echo";
  }
  return found;
}

std::vector<input::Keystroke> on_one_key(const Timeline& timeline) {
  std::vector<input::Keystroke> keys;
  for (const input::Event& event : timeline.events())
    keys.push_back({event.at, e, event.value != 0});
  return keys;
}

// A third of the clicks are double clicks.
Timeline everyday_clicks(int count, Dice& dice) {
  Timeline clicks;
  for (int i = 0; i < count; ++i) {
    clicks.click(dice.ms(400, 5000), dice.chance(0.1) ? dice.ms(300, 2500) : dice.ms(50, 140));
    if (dice.chance(0.3)) clicks.click(dice.ms(65, 160), dice.ms(45, 120));
  }
  return clicks;
}

TEST(Switch, FindsEchoesAndBrokenDrags) {
  EXPECT_EQ(found_in(Timeline{}.click(1s, 90ms).click(8ms, 15ms)), "echo");
  EXPECT_EQ(found_in(Timeline{}.click(1s, 4ms).click(12ms, 90ms)), "echo");
  EXPECT_EQ(found_in(Timeline{}.click(1s, 90ms).click(5ms, 3ms).click(12ms, 3ms)), "echo");
  EXPECT_EQ(found_in(Timeline{}.click(1s, 900ms).click(45ms, 3s).click(10ms, 2s)), "brokenbroken");
}

TEST(Switch, FastHandsAndBadLinksAreNoChatter) {
  EXPECT_EQ(found_in(Timeline{}.click(1s, 40ms).click(35ms, 45ms).click(30ms, 30ms)), "");
  EXPECT_EQ(found_in(Timeline{}.click(1s, 90ms).click(15ms, 90ms)), "") << "two whole presses";
  EXPECT_EQ(found_in(Timeline{}.click(1s, 90ms).click(45ms, 2s)), "") << "a double click and drag";
  EXPECT_EQ(found_in(Timeline{}.click(1s, 2s).click(150ms, 2s)), "") << "a link that drops";
  for (const auto drain : {0ms, 1ms, 4ms, 8ms})
    EXPECT_EQ(found_in(Timeline{}.click(1s, 300ms).click(drain, drain)), "");
  EXPECT_EQ(found_in(Timeline{}.click(1s, 90ms).add(EventType::gap, 0, 1ms).click(8ms, 15ms)), "");
}

TEST(Switch, HoursOfButterflyAndDragClickingRaiseNothing) {
  Dice dice{1};
  Timeline match;
  for (int burst = 0; burst < 3000; ++burst) {
    const bool drags = dice.chance(0.5);
    match.pause(dice.ms(300, 8000));
    for (int i = burst % 3 == 0 ? dice.whole(6, 30) : dice.whole(2, 30); i > 0; --i) {
      drags ? match.click(dice.ms(4, 25), dice.ms(5, 25))
            : match.click(dice.ms(8, 70), dice.ms(15, 60));
    }
  }
  EXPECT_THAT(Judged{Part::left}.scroll(match).states, testing::ElementsAre(State::healthy));
}

TEST(Switch, ALinkThatStallsRaisesNothing) {
  for (const auto spacing : {0ms, 1ms, 2ms, 4ms, 8ms}) {
    Dice dice{2};
    const Events events = through_bad_link(everyday_clicks(100'000, dice).events(), spacing);
    EXPECT_THAT(Judged{Part::left}.scroll(events).states, testing::ElementsAre(State::healthy))
        << spacing.count();
  }
}

TEST(Switch, EchoesAlertEarlyAndADebounceTimeHidesThem) {
  std::vector<std::int64_t> delays;
  wear::FilterAdviser adviser{Part::left};
  for (std::uint64_t seed = 0; seed < 51; ++seed) {
    Dice dice{seed};
    const Events worn =
        recordings::with_echoes(everyday_clicks(1000, dice).events(), EventType::left, 0.02, dice);
    delays.push_back(Judged{Part::left}.scroll(worn).first_alert_at.value_or(9999));
    if (seed == 0) adviser.on_events(worn);
  }
  std::ranges::sort(delays);
  EXPECT_LT(delays[25], 300);
  EXPECT_THAT(adviser.finish().recommended, testing::AnyOf(20ms, 25ms));
}

TEST(Keys, TypingWithDoubledLettersIsHealthyAndAWornKeyIsNamed) {
  Dice dice{3};
  Judged keys{Part::keys};
  keys.type(recordings::simulate_typing({}, 200'000, dice));
  EXPECT_EQ(keys.health().lifetime, (wear::Tally{200'000, 0}));
  keys.type(recordings::simulate_typing(input::MonotonicTime{100h}, 3000, dice, e, 0.05));
  EXPECT_TRUE(is_faulty(keys.health().state));
  EXPECT_EQ(keys.worst_keys(), "E");
  EXPECT_TRUE(keys.faults.at(0).evidence.events.empty());
}

TEST(Keys, OneEchoNamesNoKey) {
  EXPECT_THAT(
      Judged{Part::keys}.type(on_one_key(Timeline{}.click(1s, 90ms).click(5ms, 4ms))).faults,
      testing::IsEmpty());
}

TEST(Keys, ARapidTriggerRaisesNothing) {
  Dice dice{4};
  Timeline game;
  for (int i = 0; i < 20'000; ++i) {
    game.click(dice.ms(150, 900), dice.ms(80, 900));
    // The finger eases off and presses on, or flutters.
    if (dice.chance(0.3)) game.click(dice.ms(4, 30), dice.ms(60, 600));
    for (int more = dice.chance(0.1) ? dice.whole(1, 12) : 0; more > 0; --more)
      game.click(dice.ms(10, 40), dice.ms(12, 50));
  }
  EXPECT_THAT(Judged{Part::keys}.type(on_one_key(game)).states,
              testing::ElementsAre(State::healthy));
}

TEST(Keys, HaveNames) {
  const std::map<input::KeyCode, std::string> names{
      {1, "Esc"},           {30, "A"},   {57, "Space"},   {83, "Keypad ."}, {88, "F12"},
      {96, "Keypad Enter"}, {103, "Up"}, {111, "Delete"}, {119, "Pause"},   {127, "Menu"},
      {200, "Key 200"}};
  for (const auto& [code, name] : names) EXPECT_EQ(input::key_name(code), name);
}

TEST(ChatterTest, ScoresTheWorstButtonAndSuggestsADebounceTime) {
  const auto score = [](int clean, int echoes) {
    Timeline clicks;
    for (int i = 0; i < clean; ++i) clicks.click(400ms, 80ms);
    for (int i = 0; i < echoes; ++i) clicks.click(400ms, 80ms).click(14ms, 10ms);
    scoring::ChatterScorer test{false};
    for (const input::Event& event : clicks.events()) test.on_change(event.at, 1, event.value != 0);
    return *test.finish();
  };
  EXPECT_EQ(score(10, 0).state, State::learning);
  EXPECT_EQ(score(50, 0).state, State::healthy);
  EXPECT_EQ(score(998, 1).score, 89);
  const scoring::ChatterResult worn = score(90, 5);
  EXPECT_EQ(worn.score, 50);
  EXPECT_EQ(worn.debounce_ms, 16);
  EXPECT_EQ(worn.contacts.at(0).name, "Right button");
}

using Keyboard = Running;

TEST_F(Keyboard, LeavesTotalsAndTheWornKeysNameAndNoTimeFinerThanTheHour) {
  plug({{.handle = 2,
         .identity = {"1209:0002"},
         .description = {.name = "Keyboard", .kind = input::DeviceKind::keyboard}}});
  Dice dice{5};
  for (const input::Keystroke& key : recordings::simulate_typing(loop.now(), 1000, dice, e, 0.2)) {
    loop.advance(key.at - loop.now());
    const std::int64_t before = services->facts.health_of(2, Part::keys).lifetime.uses;
    services->monitoring.on_keys(2, {&key, 1});
    ASSERT_EQ(services->facts.health_of(2, Part::keys).lifetime.uses, before);
  }
  loop.advance(5s);
  EXPECT_EQ(shown.at(0).title, "Keyboard: A key is starting to wear: E");
  EXPECT_EQ(rows_in("events") + rows_in("evidence"), 0);
  EXPECT_EQ(rows_in("fault_counts"), 1);
  EXPECT_EQ(rows_in("hourly_counts"), 2);  // presses, and minutes of use
  EXPECT_EQ(
      rows_in("alerts WHERE (raised_at + notified_at + ifnull(escalated_at, 0)) % 3600000000 = 0"),
      1);
}

}  // namespace
}  // namespace detent::test
