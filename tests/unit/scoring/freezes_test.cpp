// All motion here is simulated.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "scoring/polling.hpp"

namespace detent::test {
namespace {

using input::Report;
using input::ReportKind;

// A mouse that reports whole counts on its polling grid, and nothing when there are none.
class PolledHand {
 public:
  explicit PolledHand(int hz) : period_ms_{1000.0 / hz} {}

  // Speeds are in counts a millisecond.
  PolledHand& move(double ms, double from, double to) {
    return follow(ms, [=](double share) { return std::lerp(from, to, share); });
  }
  PolledHand& move(double ms, double speed) { return move(ms, speed, speed); }
  PolledHand& swing(double ms, double fastest) {
    return follow(ms, [=](double share) { return fastest * std::sin(std::numbers::pi * share); });
  }
  PolledHand& silence(double ms) { return move(ms, 0); }
  PolledHand& lose() {
    reports.push_back({now(), ReportKind::lost});
    return *this;
  }
  [[nodiscard]] scoring::Freezes freezes() const {
    return *scoring::score_polling(reports).freezes;
  }

  std::vector<Report> reports;

 private:
  PolledHand& follow(double ms, const std::function<double(double)>& speed) {
    const auto polls = static_cast<int>(std::ceil(ms / period_ms_));
    for (int poll = 0; poll < polls; ++poll) {
      ms_ += period_ms_;
      unsent_ += speed((poll + 0.5) / polls) * period_ms_;
      const auto counts = static_cast<std::uint16_t>(unsent_);
      unsent_ -= counts;
      if (counts > 0) reports.push_back({now(), ReportKind::moved, counts});
    }
    return *this;
  }
  [[nodiscard]] input::MonotonicTime now() const {
    return input::MonotonicTime{input::Duration{std::llround(1000 * ms_)}};
  }

  double period_ms_;
  double ms_ = 0;
  double unsent_ = 0;
};

class FreezesAt : public testing::TestWithParam<int> {
 protected:
  PolledHand hand{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Rates, FreezesAt, testing::Values(125, 250, 500, 1000, 2000, 4000, 8000));

TEST_P(FreezesAt, GapsAtFullSpeedAreCountedAndAreNotMissedReports) {
  for (int i = 0; i < 9; ++i) hand.move(150, 24).silence(120);
  hand.move(150, 24);
  EXPECT_EQ(hand.freezes().count, 9);
  EXPECT_NEAR(input::to_ms(hand.freezes().longest), 124, 4.1);
  EXPECT_EQ(scoring::score_polling(hand.reports).missed, 0);
}

TEST_P(FreezesAt, TheShortestTheLongestAndTheClosestAreCounted) {
  hand.move(100, 10).silence(26).move(100, 10).silence(3000).move(100, 10);
  for (int i = 0; i < 20; ++i) hand.silence(40).move(24, 10);
  EXPECT_EQ(hand.freezes().count, 22);
}

TEST_P(FreezesAt, TravelThatWasHeldBackDoesNotHideOne) {
  const double period = 1000.0 / GetParam();
  hand.move(100, 10).silence(400).move(period, 4000 / period).move(100, 10);
  EXPECT_EQ(hand.freezes().count, 1);
}

TEST_P(FreezesAt, AHandThatStopsLiftsOrTurnsRoundIsNone) {
  for (const double speed : {1, 5, 30, 150}) {
    for (const double ramp : {12, 25, 80, 250}) {
      hand.move(ramp, 0, speed).move(80, speed).move(ramp, speed, 0).silence(30);
      hand.move(ramp, 0, speed).move(80, speed).silence(200);
      hand.swing(4 * ramp, speed).silence(25).swing(4 * ramp, speed).silence(60);
    }
  }
  EXPECT_EQ(hand.freezes().count, 0);
}

TEST_P(FreezesAt, DetentsOwnLossIsNone) {
  hand.move(100, 20).silence(120).lose().move(100, 20).lose().silence(120).move(100, 20);
  EXPECT_EQ(hand.freezes().count, 0);
}

TEST(Freezes, WithNoTravelKnownTheReportsPaceTellsAFreezeFromARest) {
  PolledHand hand{8000};
  hand.move(100, 20).silence(120).move(100, 20).move(100, 20, 0).silence(120).move(100, 0, 20);
  for (Report& report : hand.reports) report.travel = 0;
  EXPECT_EQ(hand.freezes().count, 1);
}

}  // namespace
}  // namespace detent::test
