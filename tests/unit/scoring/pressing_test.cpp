// The click speed and reaction time scorers.

#include <gmock/gmock.h>

#include <cmath>

#include "recordings/dice.hpp"
#include "scoring/types.hpp"

namespace detent::test {
namespace {

using scoring::ClickResult;
using scoring::Doubt;
using scoring::SampleType;
using testing::ElementsAre;
using testing::IsEmpty;

scoring::ClickAttempt clicking(double seconds, const std::function<double()>& interval,
                               double clock_step = 0.005) {
  scoring::ClickAttempt clicks{.length_ms = 1000 * seconds, .clock_step_ms = clock_step};
  for (double ms = 0; ms < 1000 * seconds; ms += interval()) {
    clicks.presses.push_back(std::floor(ms / clock_step + 1e-6) * clock_step);
  }
  return clicks;
}

TEST(Clicks, ClicksAndTimeAreCountedOverTheSameSpan) {
  const ClickResult result = scoring::score_clicks(
      {.presses = {50.1, 200, 350, 500, 650, 800, 1050, 1050.1, 1055}, .length_ms = 1000});
  EXPECT_EQ(result.times.size(), 7);
  EXPECT_EQ(result.seconds, 1);
  EXPECT_EQ(result.cps, 7);
  EXPECT_EQ(result.standing.title, "Gold II");
}

TEST(Clicks, RanksGoByFullPrecision) {
  using scoring::standing_for;
  EXPECT_EQ(standing_for(0.5).title, "Iron III");
  EXPECT_EQ(standing_for(6.499).title, "Silver I");
  EXPECT_EQ(standing_for(6.5).title, "Gold III");
  EXPECT_EQ(standing_for(7.25).title, "Gold II");
  EXPECT_DOUBLE_EQ(standing_for(7.25).progress, 0.5);
  EXPECT_EQ(standing_for(19.999).next_title, "Apex");
  EXPECT_EQ(standing_for(260.0 / 30).title, "Platinum II");
  EXPECT_EQ(standing_for(320.0 / 30).title, "Diamond II");
  EXPECT_EQ(standing_for(20).title, "Apex");
  EXPECT_EQ(standing_for(99).next_cps, std::nullopt);
}

TEST(Clicks, MachinesAreUnverifiedWithTheReason) {
  recordings::Dice dice{1};
  const auto doubts = [](const scoring::ClickAttempt& clicks) {
    return scoring::score_clicks(clicks).doubts;
  };
  EXPECT_THAT(doubts(clicking(5, [&] { return dice.between(83, 83.8); })),
              ElementsAre(Doubt::too_regular));
  EXPECT_THAT(doubts(clicking(5, [&] { return 50.0 * dice.whole(1, 3); })),
              ElementsAre(Doubt::round_intervals));
  EXPECT_THAT(doubts(clicking(10, [&] { return dice.between(28, 38); })),
              ElementsAre(Doubt::too_fast));
  EXPECT_THAT(doubts(clicking(5, [&] { return dice.between(15, 26); })),
              ElementsAre(Doubt::too_fast));
  EXPECT_THAT(doubts(clicking(5, [&] { return dice.between(28, 38); })),
              ElementsAre(Doubt::too_fast));
  EXPECT_THAT(doubts(clicking(2, [&] { return dice.between(28, 38); })), IsEmpty()) << "a burst";
  EXPECT_THAT(doubts(clicking(1, [] { return 100.0; })),
              ElementsAre(Doubt::too_regular, Doubt::round_intervals));
  EXPECT_THAT(doubts(clicking(1, [] { return 125.0; })), ElementsAre(Doubt::too_regular));
  EXPECT_THAT(doubts(clicking(
                  2, [] { return 83.3; }, 1)),
              ElementsAre(Doubt::too_regular))
      << "on a clock of whole milliseconds";
  EXPECT_THAT(doubts(clicking(1, [] { return 200.0; })), IsEmpty()) << "too few to tell";
}

TEST(Clicks, AFewLateClicksDoNotHideAMachine) {
  for (const auto& [seconds, one_in] : {std::pair{10, 99}, {10, 12}, {2, 15}, {1, 9}}) {
    int made = 0;
    const auto machine = [&, late = one_in] { return ++made % late == 4 ? 103.0 : 100.0; };
    EXPECT_THAT(scoring::score_clicks(clicking(seconds, machine)).doubts,
                ElementsAre(Doubt::too_regular, Doubt::round_intervals))
        << seconds << " s, one in " << one_in;
  }
}

TEST(Clicks, ASteadyHandIsVerifiedOnACoarseClockOrASlowMouse) {
  recordings::Dice dice{2};
  for (int run = 0; run < 300; ++run) {
    const auto hand = [&] { return dice.between(95, 115); };
    ASSERT_THAT(scoring::score_clicks(clicking(2, hand, 100)).doubts, IsEmpty());
    scoring::ClickAttempt at_125_hz = clicking(2, hand, 8);
    at_125_hz.clock_step_ms = 0.005;
    ASSERT_THAT(scoring::score_clicks(at_125_hz).doubts, IsEmpty());
  }
}

// The page's clock is 1,000 ms behind, and it sees each press 6 ms late.
class Pressing : public testing::Test {
 protected:
  void on_page(SampleType type, double ms) { gathered.samples.push_back({type, ms}); }
  void on_device(input::EventType button, double down, double up) {
    for (const double ms : {down, up}) {
      gathered.events[7].push_back(
          {input::MonotonicTime{input::Duration{std::llround(1000 * (ms + 1000))}}, button,
           ms == down ? 1 : 0});
    }
  }
  void press(input::EventType button, double ms) {
    on_device(button, ms, ms + 40);
    on_page(SampleType::press, ms + 6);
  }
  scoring::Outcome score(std::string_view variant) {
    const scoring::TestType& trial =
        *std::ranges::find(scoring::all_test_types(), variant, &scoring::TestType::variant);
    return trial.score(trial, gathered, true);
  }

  scoring::Gathered gathered{.page_to_device_ms = 1000, .hears_every_pointer = true};
};

TEST_F(Pressing, TheDeviceCountsASwappedButtonAndShowsTheChatterThatThePageMissed) {
  on_device(input::EventType::right, -600, -550);
  for (const double ms : {100, 330, 590, 800}) press(input::EventType::right, ms);
  on_device(input::EventType::right, 848, 860);
  on_device(input::EventType::left, 900, 950);
  on_page(SampleType::end, 1108);
  const scoring::Outcome outcome = score("1s");
  EXPECT_EQ(outcome.picked, 7);
  EXPECT_THAT(std::get<ClickResult>(*outcome.device).times, ElementsAre(0, 230, 490, 700, 748));
  EXPECT_EQ(std::get<ClickResult>(*outcome.device).chatter, 1);
  EXPECT_EQ(std::get<ClickResult>(*outcome.browser).times.size(), 4);
}

TEST_F(Pressing, ClicksThatNoDeviceMadeAreUnverifiedOnlyWhenAllAreHeard) {
  for (const double ms : {100, 330, 590}) on_page(SampleType::press, ms);
  on_page(SampleType::end, 1100);
  EXPECT_THAT(std::get<ClickResult>(*score("1s").main()).doubts, ElementsAre(Doubt::no_device));
  gathered.hears_every_pointer = false;
  EXPECT_THAT(std::get<ClickResult>(*score("1s").main()).doubts, IsEmpty());
  EXPECT_FALSE(score("2s").main()) << "it ended too soon";
}

TEST_F(Pressing, ReactionIsTheMeanOfFiveAndAnEarlyPressIsNoAttempt) {
  double now = 0;
  for (const double took : {200, 260, 210, 400, 230}) {
    EXPECT_FALSE(score("five").main());
    if (took == 210) press(input::EventType::left, now += 1000);
    on_page(SampleType::shown, now += 3000);
    press(input::EventType::left, now + took);
  }
  const scoring::Outcome outcome = score("five");
  const auto& result = std::get<scoring::ReactionResult>(*outcome.device);
  EXPECT_EQ(result.mean, 260);
  EXPECT_EQ(result.median, 230);
  EXPECT_EQ(result.best, 200);
  EXPECT_EQ(result.early, 1);
  EXPECT_EQ(std::get<scoring::ReactionResult>(*outcome.browser).mean, 266);
}

TEST_F(Pressing, AReactionUnderATenthOfASecondIsAGuessAndNoAttempt) {
  double now = 0;
  for (const double took : {200.0, 5.0, 99.9, 100.0, 200.0, 200.0, 300.0}) {
    EXPECT_FALSE(score("five").main());
    on_page(SampleType::shown, now += 3000);
    on_page(SampleType::press, now + took);
  }
  const auto result = std::get<scoring::ReactionResult>(*score("five").main());
  EXPECT_THAT(result.times, ElementsAre(200, 100, 200, 200, 300));
  EXPECT_EQ(result.early, 2);
}

}  // namespace
}  // namespace detent::test
