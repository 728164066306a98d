// A button that clicks several times by design, and the bounces that could hide behind that.

#include <gmock/gmock.h>

#include <functional>

#include "tests/support/cases.hpp"
#include "tests/support/judged.hpp"
#include "tests/support/recording.hpp"

namespace detent::test {
namespace {

using recordings::Dice;
using testing::HasSubstr;
using wear::Part;

using Extra = std::function<void(Timeline&, Dice&)>;

// Single clicks, of which every `one_in`th is followed by what `extra` adds.
Events clicks_followed_by(const Extra& extra, int one_in, std::uint64_t seed = 1) {
  Dice dice{seed};
  Timeline clicks;
  for (int i = 1; i <= 1500; ++i) {
    clicks.click(dice.ms(600, 3000), dice.ms(65, 125));
    if (i % one_in == 0) extra(clicks, dice);
  }
  return clicks.events();
}

Extra at_fixed_pace(int more, double gap_ms, double hold_ms) {
  return [=](Timeline& clicks, Dice& dice) {
    for (int i = 0; i < more; ++i)
      clicks.click(dice.ms(gap_ms - 1, gap_ms + 1), dice.ms(hold_ms - 1, hold_ms + 1));
  };
}

// As a mouse that reports at this interval would send them.
Events polled_every(input::Duration interval, Events events) {
  input::MonotonicTime previous;
  for (input::Event& event : events) {
    event.at = std::max(event.at - event.at.time_since_epoch() % interval, previous + interval);
    previous = event.at;
  }
  return events;
}

Events triple_click_case() {
  return Recording{std::ifstream{case_path("triple-click-button.csv")}}.events;
}

TEST(MultiClick, AButtonThatAlwaysClicksThreeTimesGetsANoteAndNoAlert) {
  Judged button{Part::left};
  button.scroll(triple_click_case());
  EXPECT_EQ(button.health().lifetime, (wear::Tally{200, 0}));
  EXPECT_THAT(button.health().note, HasSubstr("seems to click three times by design"));
  EXPECT_THAT(button.dismissed, testing::Each(wear::Reason::by_design));
}

TEST(MultiClick, OtherCountsPacesAndPollingRatesAreDesignsToo) {
  for (const int more : {2, 3}) {
    for (const auto& [gap, hold] : {std::pair{12, 14}, {20, 10}, {10, 25}, {20, 20}, {25, 25}}) {
      for (const input::Duration interval : {1ms, 4ms, 8ms}) {
        for (const int one_in : {1, 30}) {
          SCOPED_TRACE(testing::Message{} << more << " more at " << gap << "/" << hold << ", every "
                                          << interval.count() << " us, one in " << one_in);
          Judged button{Part::left};
          button.scroll(
              polled_every(interval, clicks_followed_by(at_fixed_pace(more, gap, hold), one_in)));
          EXPECT_FALSE(button.first_alert_at);
          EXPECT_THAT(button.health().note, HasSubstr(more == 2 ? "three times" : "four times"));
        }
      }
    }
  }
}

TEST(MultiClick, BounceStillAlertsOnAnyPollingGrid) {
  const auto bounce = [](int least, int most, double shortest_ms, double longest_ms) -> Extra {
    return [=](Timeline& clicks, Dice& dice) {
      for (int more = dice.whole(least, most); more > 0; --more)
        clicks.click(dice.ms(shortest_ms, longest_ms), dice.ms(shortest_ms, longest_ms));
    };
  };
  const std::map<std::string, Extra> bounces{{"once, always alike", bounce(1, 1, 11, 13)},
                                             {"twice, quickly", bounce(2, 2, 1, 5)},
                                             {"twice, at any pace", bounce(2, 2, 4, 24)},
                                             {"alike, but not as often", bounce(1, 3, 11, 13)}};
  for (const auto& [name, extra] : bounces) {
    for (const input::Duration interval : {1ms, 4ms, 8ms}) {
      for (const int one_in : {1, 30}) {
        SCOPED_TRACE(testing::Message{} << name << ", every " << interval.count() << " us, one in "
                                        << one_in);
        Judged button{Part::left};
        button.scroll(polled_every(interval, clicks_followed_by(extra, one_in)));
        EXPECT_TRUE(button.first_alert_at);
        EXPECT_EQ(button.health().note, "");
      }
    }
  }
}

TEST(MultiClick, AButtonThatAlwaysClicksTwiceBringsAQuestionAndNoAlert) {
  for (const auto& [hold, gap] :
       {std::pair{20ms, 20ms}, {30ms, 12ms}, {25ms, 25ms}, {40ms, 20ms}}) {
    SCOPED_TRACE(testing::Message{} << hold.count() << "/" << gap.count());
    const Extra double_click = [hold = hold, gap = gap](Timeline& clicks, Dice& dice) {
      clicks.click(2s, hold + dice.ms(0, 1)).click(gap + dice.ms(0, 1), hold + dice.ms(0, 1));
    };
    Judged button{Part::left};
    button.scroll(clicks_followed_by(double_click, 10));
    EXPECT_FALSE(button.first_alert_at);
    EXPECT_EQ(button.health().question, wear::Question::open);
    EXPECT_THAT(button.health().note, HasSubstr("click twice by design"));

    button.scroll(clicks_followed_by(at_fixed_pace(1, 12, 12), 20));
    EXPECT_TRUE(button.first_alert_at) << "wear of the same button";
  }
}

TEST(MultiClick, ADesignDoesNotHideWearOfTheSameButton) {
  const Extra both = [](Timeline& clicks, Dice& dice) {
    at_fixed_pace(2, 12, 12)(clicks, dice);
    if (dice.chance(0.1)) clicks.click(1s, 90ms).click(12ms, 12ms);
  };
  EXPECT_TRUE(Judged{Part::left}.scroll(clicks_followed_by(both, 5)).first_alert_at);
}

TEST(MultiClick, WhatWasLearntSurvivesAGapAndARestart) {
  Judged before{Part::left};
  before.scroll(triple_click_case()).scroll(Timeline{}.add(input::EventType::gap, 0, 1h));
  EXPECT_THAT(Judged(Part::left, before.wear.memory(Part::left)).health().note,
              HasSubstr("three times"));
}

TEST(MultiClick, TheStateOfAnEarlierReleaseStillLoads) {
  Judged button{Part::left, {.detector_state = "0 0 95.5 32 0"}};
  EXPECT_THAT(button.wear.memory(Part::left).detector_state, testing::StartsWith("0 0 95.5 32 0 "));
  EXPECT_EQ(button.scroll(triple_click_case()).health().lifetime.faults, 0);
}

}  // namespace
}  // namespace detent::test
