// Chatter in the switch test, the key test and the check-up, where single presses were asked for.

#include <gmock/gmock.h>

#include "recordings/chatter_faults.hpp"
#include "scoring/checkup_lines.hpp"
#include "scoring/types.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/recording.hpp"
#include "tests/support/timeline.hpp"

namespace detent::test {
namespace {

scoring::Outcome taken(scoring::Kind kind, std::string_view variant,
                       const scoring::Gathered& gathered,
                       std::vector<scoring::Line>* lines = nullptr) {
  const auto& types = scoring::all_test_types();
  const scoring::TestType& type = *std::ranges::find_if(
      types, [&](const auto& one) { return one.kind == kind && one.variant == variant; });
  scoring::Outcome outcome = type.score(type, gathered, true);
  if (lines != nullptr) *lines = scoring::lines_from(type, outcome);
  return outcome;
}

scoring::ChatterResult switch_test(const Events& events) {
  return std::get<scoring::ChatterResult>(
      *taken(scoring::Kind::switches, "free", {.events = {{1, events}}}).device);
}

// Fifty clicks of 85 ms, one every `beat`. Every `one_in`th has the shape of `bounce` instead.
Events fifty_clicks(input::Duration beat, recordings::DoublePress bounce, int one_in) {
  Timeline clicks;
  for (int i = 1; i <= 50; ++i) {
    if (i % one_in != 0) {
      clicks.click(0ms, 85ms).pause(beat - 85ms);
    } else {
      clicks.click(0ms, bounce.first).click(bounce.gap, bounce.second);
      clicks.pause(beat - bounce.first - bounce.gap - bounce.second);
    }
  }
  return clicks.events();
}

constexpr auto bounces_in_tests = std::to_array<recordings::DoublePress>({{85ms, 8ms, 17ms},
                                                                          {85ms, 30ms, 25ms},
                                                                          {100ms, 25ms, 45ms},
                                                                          {90ms, 8ms, 60ms},
                                                                          {110ms, 5ms, 70ms},
                                                                          {80ms, 8ms, 8ms},
                                                                          {8ms, 8ms, 80ms},
                                                                          {36ms, 32ms, 32ms},
                                                                          {20ms, 60ms, 25ms},
                                                                          {50ms, 30ms, 55ms},
                                                                          {85ms, 16ms, 85ms},
                                                                          {1400us, 1600us, 57ms}});

TEST(AskedPresses, TheSwitchTestCountsEveryBounceAtABriskPace) {
  EXPECT_EQ(switch_test(fifty_clicks(200ms, {85ms, 8ms, 17ms}, 10)).chatters, 5);
  EXPECT_EQ(switch_test(fifty_clicks(150ms, {85ms, 8ms, 17ms}, 10)).chatters, 5);
  for (const recordings::DoublePress bounce : bounces_in_tests) {
    for (const input::Duration beat : {260ms, 700ms}) {
      for (const int one_in : {50, 10, 1}) {
        const bool may_be_slip = one_in == 50 && bounce.first == bounce.second;
        EXPECT_EQ(switch_test(fifty_clicks(beat, bounce, one_in)).chatters,
                  may_be_slip ? 0 : 50 / one_in)
            << input::to_ms(bounce.first) << "/" << input::to_ms(bounce.gap) << " every "
            << input::to_ms(beat);
      }
    }
  }
}

TEST(AskedPresses, TheKeyboardCheckUpNamesAKeyThatTypedTwiceEvenIfItCameFirst) {
  for (const recordings::DoublePress bounce : bounces_in_tests) {
    for (const input::KeyCode worn : std::to_array<input::KeyCode>({2, 30})) {
      scoring::Gathered gathered;
      for (input::KeyCode key = 2; key < 50; ++key) {
        Timeline press;
        press.click(key * 300ms, key == worn ? bounce.first : 85ms);
        if (key == worn) press.click(bounce.gap, bounce.second);
        for (const input::Event& event : press.events())
          gathered.keystrokes[1].push_back({event.at, key, event.value != 0});
        gathered.samples.push_back({.type = scoring::SampleType::declare, .value = 1.0 * key});
      }
      std::vector<scoring::Line> lines;
      taken(scoring::Kind::buttons, "keyboard", gathered, &lines);
      EXPECT_EQ(lines.back().detail, "These typed twice: " + input::key_name(worn) + ".")
          << input::to_ms(bounce.first) << "/" << input::to_ms(bounce.gap);
    }
  }
}

Events sound_clicks(recordings::Dice& dice, double hold_ms, double gap_ms) {
  Timeline clicks;
  for (int i = 0; i < 50; ++i)
    clicks.click(dice.ms(0.75 * gap_ms, 1.25 * gap_ms), dice.ms(0.5 * hold_ms, 1.5 * hold_ms));
  return clicks.events();
}

TEST(AskedPresses, ASoundHandPassesFromSlowToTenClicksASecond) {
  recordings::Dice dice{1};
  for (const auto& [hold, gap] : {std::pair{85, 600},
                                  {85, 115},
                                  {150, 80},
                                  {35, 120},
                                  {70, 55},
                                  {55, 70},
                                  {70, 90},
                                  {45, 55}}) {
    for (int run = 0; run < 50; ++run)
      ASSERT_EQ(switch_test(sound_clicks(dice, hold, gap)).score, 100) << hold << "/" << gap;
  }
}

TEST(AskedPresses, ClicksThatALateLinkPushedTogetherAreNoChatter) {
  const Events steady = fifty_clicks(200ms, {}, 100);
  for (const input::Duration spacing : {0ms, 1ms, 8ms, 15ms}) {
    for (std::size_t stalled : {40U, 41U}) {
      for (input::Duration stall = 30ms; stall <= 400ms; stall += 10ms) {
        Events late = steady;
        late[stalled].at += stall;
        for (std::size_t i = stalled + 1; i < late.size(); ++i)
          late[i].at = std::max(late[i].at, late[i - 1].at + spacing);
        EXPECT_EQ(switch_test(late).chatters, 0)
            << "event " << stalled << " is " << input::to_ms(stall) << " ms late, then every "
            << input::to_ms(spacing);
      }
    }
  }
}

TEST(AskedPresses, ABreakInADragIsNotTakenForALateLink) {
  Events events = fifty_clicks(200ms, {}, 100);
  const Timeline drag = Timeline{}.click(11s, 2s).click(8ms, 2s).click(8ms, 8ms);
  events.insert(events.end(), drag.events().begin(), drag.events().end());
  const scoring::ChatterResult result = switch_test(events);
  EXPECT_EQ(result.chatters, 2);
  EXPECT_EQ(result.contacts.at(0).broken_holds, 1);
}

TEST(AskedPresses, AButtonThatClicksThreeTimesByDesignPassesWithANote) {
  Events events = Recording{std::ifstream{case_path("triple-click-button.csv")}}.events;
  const scoring::ChatterResult result = switch_test(events);
  EXPECT_EQ(result.state, wear::State::healthy);
  EXPECT_THAT(result.note, testing::HasSubstr("three times by design"));

  events.resize(40);
  std::vector<scoring::Line> lines;
  taken(scoring::Kind::switches, "clicks", {.events = {{1, events}}}, &lines);
  EXPECT_EQ(lines.at(0).mark, scoring::Mark::pass);
  EXPECT_EQ(lines.at(0).detail, result.note);
}

TEST(AskedPresses, ThreePressesAreChatterUnlessTheyAreAlwaysAlike) {
  const auto chatters_with = [](const std::vector<input::Duration>& steps) {
    Timeline clicks;
    for (int i = 0; i < 50; ++i) clicks.click(400ms, 85ms);
    for (const input::Duration step : steps)
      clicks.click(400ms, 85ms).click(step, step).click(step, step);
    return switch_test(clicks.events()).chatters;
  };
  EXPECT_EQ(chatters_with({12ms, 12ms, 12ms}), 0);
  EXPECT_EQ(chatters_with({12ms, 12ms}), 2) << "too few to be sure";
  EXPECT_EQ(chatters_with({12ms, 20ms, 16ms, 12ms}), 4);
  EXPECT_EQ(chatters_with({8ms, 8ms, 8ms, 8ms}), 4) << "any bounce at 125 Hz";
}

TEST(AskedPresses, FastDoubleClicksOfAHandNeitherFailNorPassAButton) {
  const auto with_double_clicks = [](std::initializer_list<input::Duration> gaps) {
    Timeline clicks;
    for (int i = 0; i < 50; ++i) clicks.click(500ms, 100ms);
    for (const input::Duration gap : gaps) clicks.click(500ms, 110ms).click(gap, 107ms);
    return switch_test(clicks.events());
  };
  EXPECT_EQ(with_double_clicks({15ms}).state, wear::State::learning);
  EXPECT_EQ(with_double_clicks({15ms, 24ms, 48ms, 20ms, 90ms}).state, wear::State::learning);
  EXPECT_EQ(with_double_clicks({15ms, 24ms, 20ms}).chatters, 3);
  EXPECT_EQ(with_double_clicks({6ms}).chatters, 1);
}

}  // namespace
}  // namespace detent::test
