#include <gmock/gmock.h>

#include <variant>

#include "tests/support/taken.hpp"

namespace detent::test {
namespace {

using scoring::SampleType;

class AlongARuler : public testing::Test {
 protected:
  AlongARuler() { say(SampleType::distance, 50.8); }

  void say(SampleType type, double value = 0) { gathered.samples.push_back({type, ms, value}); }

  void move(int right, int down) {
    for (int i = 0; i < 100; ++i)
      gathered.reports[1].push_back(input::moved_by(time_at(ms += 8), right, down));
    ms += 1;
  }

  // With the way back, for which the button is not held.
  void slide(int right, int down) {
    say(SampleType::press);
    move(right, down);
    say(SampleType::release);
    move(-right, -down);
  }

  scoring::Outcome outcome() const { return take(scoring::Kind::cpi, "ruler", gathered).outcome; }
  scoring::CpiResult measured() const {
    return std::get<scoring::CpiResult>(outcome().device.value());
  }

  scoring::Gathered gathered;
  double ms = 0;
};

TEST_F(AlongARuler, TheMiddleSlideCountsAndAClickIsNone) {
  say(SampleType::declare, 800);
  slide(16, 0);
  slide(0, 0);
  slide(3, 0);
  slide(-17, 0);
  EXPECT_THAT(measured().slides, testing::ElementsAre(800, 150, 850));
  EXPECT_EQ(measured().cpi, 800);
  EXPECT_EQ(measured().counts, 1600);
  EXPECT_EQ(measured().set_cpi, 800);
}

TEST_F(AlongARuler, ASlantedMouseAnOvershootAndABrokenDragChangeNothing) {
  say(SampleType::press);
  move(20, 15);
  say(SampleType::release);
  ms += 20;
  say(SampleType::press);
  move(-4, -3);
  say(SampleType::release);
  EXPECT_THAT(measured().slides, testing::ElementsAre(1000));
}

TEST_F(AlongARuler, ASlideWithLostReportsIsLeftOut) {
  slide(16, 0);
  gathered.reports[1][50].kind = input::ReportKind::lost;
  EXPECT_FALSE(outcome().device);
}

}  // namespace
}  // namespace detent::test
