// All input here is simulated.
#include "scoring/hands_off.hpp"

#include <gtest/gtest.h>

#include <initializer_list>

#include "recordings/dice.hpp"

namespace detent::scoring {
namespace {

using namespace std::chrono_literals;

class HandsOff : public testing::Test {
 protected:
  static input::MonotonicTime at(input::Duration time) { return input::MonotonicTime{1h + time}; }
  static Actor key(std::uint16_t code) { return {2, wear::Part::keys, code}; }

  void begin(input::Duration length) { scorer = HandsOffScorer{at(0s), length}; }
  void scroll(std::initializer_list<input::Duration> times) {
    for (const input::Duration time : times) scorer.on_act(wheel, at(time));
  }
  void press(const Actor& actor, input::Duration time) {
    scorer.on_down(actor, at(time));
    scorer.on_up(actor, at(time + 80ms));
  }
  [[nodiscard]] std::vector<Stray::Kind> kinds_at(input::Duration end) const {
    std::vector<Stray::Kind> kinds;
    for (const Stray& stray : scorer.finish(at(end)).strays) kinds.push_back(stray.kind);
    return kinds;
  }

  const Actor wheel{1, wear::Part::wheel};
  const std::vector<Stray::Kind> by_itself{Stray::Kind::by_itself};
  HandsOffScorer scorer{at(0s), 1min};
};

TEST_F(HandsOff, AWheelThatScrollsAtAnyPaceIsFoundInAMinute) {
  for (const input::Duration pace : {100ms, 1000ms, 3000ms, 7000ms, 9000ms, 12000ms}) {
    begin(1min);
    for (input::Duration time = pace; time < 1min; time += pace) scroll({time});
    EXPECT_EQ(kinds_at(1min), by_itself) << pace.count();
  }
}

TEST_F(HandsOff, AKeyThatTypesThreeTimesInANightIsFound) {
  begin(8h);
  for (const auto time : {1h, 3h, 7h}) press(key(30), time);
  EXPECT_EQ(kinds_at(8h), by_itself);
}

TEST_F(HandsOff, KeysThatComeAtOneInstantAreNoPerson) {
  begin(1h);
  for (const auto time : {15min, 30min, 45min}) {
    for (std::uint16_t code = 30; code <= 32; ++code) press(key(code), time + 1ms * code);
  }
  EXPECT_EQ(kinds_at(1h), std::vector(3, Stray::Kind::by_itself));
}

TEST_F(HandsOff, WakingTheScreenTwiceAccusesNothing) {
  begin(8h);
  for (const input::Duration time : {3600s, 3601s, 3605s, 9000s, 9020s}) press(key(42), time);
  EXPECT_EQ(kinds_at(8h), std::vector{Stray::Kind::unsure});
}

TEST_F(HandsOff, ASlowHandAtTheStartAndTheEndLeavesItClean) {
  recordings::Dice dice{1};
  for (int trial = 0; trial < 300; ++trial) {
    const input::Duration length = trial % 2 == 0 ? 1min : 60min;
    begin(length);
    const input::Duration gone = dice.ms(0, 24'000);
    for (input::Duration time = dice.ms(0, 9000); time < gone; time += dice.ms(50, 6500))
      scroll({time});
    for (input::Duration time = length - dice.ms(0, 24'000); time < length;
         time += dice.ms(50, 6500))
      scroll({time});
    EXPECT_TRUE(kinds_at(length).empty()) << trial;
  }
}

TEST_F(HandsOff, WorkBeforeLeavingAndAfterComingBackIsNotJudged) {
  begin(8h);
  for (input::Duration time = 0s; time < 40min; time += 3min) {
    scorer.on_pointer_moved(at(time));
    scroll({time + 20s, time + 50s});
  }
  scroll({6h - 20s});
  for (std::uint16_t code = 30; code <= 32; ++code) press(key(code), 6h + 200ms * (code - 30));
  scroll({6h + 5min, 6h + 10min, 6h + 15min});

  EXPECT_EQ(scorer.returned_at(), at(6h + 400ms));
  EXPECT_EQ(scorer.finish(at(8h)).watched, 6h + 400ms - 39min);
  EXPECT_TRUE(kinds_at(8h).empty());
}

TEST_F(HandsOff, ComingBackEarlyToStopItKeepsWhatWasSeen) {
  begin(8h);
  scroll({1min, 2min, 3min});
  for (const auto time : {240s, 242s, 244s}) scorer.on_pointer_moved(at(time));
  EXPECT_EQ(kinds_at(245s), by_itself);
}

TEST_F(HandsOff, SomeoneWhoNeverLeftAndIsReadingAtTheEndIsNotAccused) {
  begin(1h);
  for (input::Duration time = 0s; time < 58min; time += 1min) scorer.on_pointer_moved(at(time));
  for (input::Duration time = 57min; time < 1h; time += 15s) scroll({time});
  EXPECT_EQ(kinds_at(1h), std::vector{Stray::Kind::unsure});
}

TEST_F(HandsOff, AKeyThatIsDownFromBeforeTheStartIsStuck) {
  scorer.on_down(key(14), at(-5min));
  EXPECT_EQ(kinds_at(1min), std::vector{Stray::Kind::stuck});
  scorer.on_up(key(14), at(58s));
  EXPECT_EQ(kinds_at(1min), std::vector{Stray::Kind::stuck});
}

TEST_F(HandsOff, AReleaseThatWasMissedIsNoStuckKey) {
  scorer.on_down(key(28), at(1s));
  scorer.on_gap(2);
  EXPECT_TRUE(kinds_at(1min).empty());
}

}  // namespace
}  // namespace detent::scoring
