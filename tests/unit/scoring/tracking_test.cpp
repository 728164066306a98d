// All motion here is simulated.

#include "scoring/tracking.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

#include "recordings/dice.hpp"
#include "scoring/polling.hpp"
#include "tests/support/taken.hpp"

namespace detent::test {
namespace {

using scoring::Point;
using scoring::SlipKind;

// The velocity that a sensor sees at a time, in units of the hand's full speed.
using Gesture = std::function<Point(double ms)>;

double turn_at(double ms, double hz) { return 2 * std::numbers::pi * hz * ms / 1000; }

Point quick_circles(double ms) {
  return {std::cos(turn_at(ms, 3)), 0.7 * std::sin(turn_at(ms, 3))};
}

Point straight_sweep(double /*ms*/) { return {0.8, 0.6}; }

// `other` is given the time since it began.
Gesture with_spell(const Gesture& usual, double from, double length, const Gesture& other) {
  return [=](double ms) { return ms >= from && ms < from + length ? other(ms - from) : usual(ms); };
}

// A polling rate, and the hand's full speed in counts a millisecond.
class SensorTracking : public testing::TestWithParam<std::tuple<int, double>> {
 protected:
  // Three seconds of reports, with a sensor's noise and a computer's small delays.
  std::vector<input::Report> reports_of(const Gesture& gesture) {
    std::vector<input::Report> reports;
    Point unsent;
    for (int poll = 0; poll < 3 * hz; ++poll) {
      const double ms = poll * period;
      // A gesture may throw the dice too, and compilers differ in the order of operands.
      const double travel = speed * period * dice.between(0.93, 1.07);
      unsent = unsent + gesture(ms) * travel;
      const Point sent{std::trunc(unsent.x), std::trunc(unsent.y)};
      unsent = unsent - sent;
      if (distance(sent) > 0) {
        reports.push_back(input::moved_by(time_at(ms + dice.between(0, 0.05)), std::lround(sent.x),
                                          std::lround(sent.y)));
      }
    }
    return reports;
  }

  Gesture noise(double size) {
    return [this, size](double) { return Point{dice.between(-1, 1), dice.between(-1, 1)} * size; };
  }

  static scoring::Tracking tracking_of(const std::vector<input::Report>& reports) {
    return scoring::score_mouse_polling(reports).tracking.value();
  }

  void expect_sound(const std::vector<input::Report>& reports) const {
    const scoring::Tracking tracking = tracking_of(reports);
    for (const scoring::Slip& slip : tracking.slips)
      ADD_FAILURE() << name_of(slip.kind) << " at " << slip.begin_ms << " to " << slip.end_ms;
    EXPECT_NEAR(tracking.top.value().speed, speed, 0.15 * speed);
  }

  void expect_one(SlipKind kind, double begin, double end,
                  const std::vector<input::Report>& reports) const {
    const scoring::Tracking tracking = tracking_of(reports);
    ASSERT_EQ(tracking.slips.size(), 1);
    EXPECT_EQ(tracking.slips[0].kind, kind);
    EXPECT_NEAR(tracking.slips[0].begin_ms, begin, 4 + 2 * period);
    EXPECT_NEAR(tracking.slips[0].end_ms, end, 8 + 4 * period);
    EXPECT_NEAR(tracking.top.value().speed, speed, 0.15 * speed) << "a slip is no speed";
  }

  static auto first_from(std::vector<input::Report>& reports, double ms) {
    return std::ranges::lower_bound(reports, time_at(ms), {}, &input::Report::at);
  }

  int hz = std::get<0>(GetParam());
  double speed = std::get<1>(GetParam());
  double period = 1000.0 / hz;
  recordings::Dice dice{7};
};

TEST_P(SensorTracking, CirclesFlicksAndSharpReversalsAreSound) {
  expect_sound(reports_of(quick_circles));
  expect_sound(reports_of([](double ms) { return Point{std::sin(turn_at(ms, 9)), 0}; }));
  expect_sound(reports_of([](double ms) {  // from full speed to the opposite in 16 ms
    return Point{std::clamp(5 * std::sin(turn_at(ms, 4)), -1.0, 1.0), 0};
  }));
  expect_sound(reports_of([](double ms) {  // flicks of 100 ms, with rests between
    const double since = std::fmod(ms, 400);
    return Point{since < 100 ? std::pow(std::sin(turn_at(since, 5)), 2) : 0, 0};
  }));
}

TEST_P(SensorTracking, LiftingTheMouseIsNoSlip) {
  for (const double length : {40, 80, 400}) {
    const Gesture stumbling = with_spell(quick_circles, 995, length + 10, noise(0.3));
    for (const Gesture& hand : {Gesture{quick_circles}, stumbling})
      expect_sound(reports_of(with_spell(hand, 1000, length, noise(0))));
  }
}

TEST_P(SensorTracking, HittingThePadsEdgeIsNoSlip) {
  const Gesture ringing = [](double ms) {
    const double again = std::clamp((ms - 60) / 80, 0.0, 1.0);
    return straight_sweep(ms) * (again - 0.5 * std::exp(-ms / 8) * std::cos(turn_at(ms, 120)));
  };
  expect_sound(reports_of(with_spell(straight_sweep, 1000, 200, ringing)));
  expect_sound(reports_of([](double ms) {  // bouncing between two obstacles
    const double way = std::fmod(ms, 300) < 150 ? 1 : -1;
    return Point{way * std::min(1.0, 0.5 + std::fmod(ms, 150) / 200), 0};
  }));
}

TEST_P(SensorTracking, MergedMissingAndLateReportsAreNoSlips) {
  std::vector<input::Report> merged;
  std::vector<input::Report> missing;
  std::vector<input::Report> late;
  for (input::Report report : reports_of(quick_circles)) {
    const double ms = input::to_ms(report.at.time_since_epoch());
    if (!dice.chance(0.1) && std::fmod(ms, 700) > 15) missing.push_back(report);
    late.push_back(report);
    if (const double since = std::fmod(ms, 500); ms > 500 && since < 20)
      late.back().at = time_at(ms - since + 20);
    const bool is_frozen = ms > 1000 && std::fmod(ms, 1000) < 60;
    if (!merged.empty() && (dice.chance(0.2) || (is_frozen && std::fmod(ms, 1000) > period))) {
      report = input::moved_by(report.at, report.x + merged.back().x, report.y + merged.back().y);
      merged.pop_back();
    }
    merged.push_back(report);
  }
  std::ranges::stable_sort(late, {}, &input::Report::at);
  for (const auto& reports : {merged, missing, late}) expect_sound(reports);
}

TEST_P(SensorTracking, ASensorThatStallsOrGoesAstrayAtSpeedHasLostTrack) {
  const Gesture backwards = [](double ms) { return straight_sweep(ms) * -0.6; };
  const Gesture overflowing = [](double ms) { return straight_sweep(ms) * -1; };
  const Gesture flying = [](double /*ms*/) { return Point{0, -3}; };
  for (const Gesture& astray : {noise(0.2), noise(0.5), backwards, overflowing, flying}) {
    expect_one(SlipKind::lost_track, 1000, 1080,
               reports_of(with_spell(straight_sweep, 1000, 80, astray)));
  }
  expect_one(SlipKind::lost_track, 1000, 1120,
             reports_of(with_spell(quick_circles, 1000, 120, noise(0.2))));
}

TEST_P(SensorTracking, OneThatIsErraticUntilTheHandStopsHasLostTrackToo) {
  const Gesture stopped = with_spell(straight_sweep, 1000, 2000, noise(0));
  const auto slips = tracking_of(reports_of(with_spell(stopped, 1000, 400, noise(0.6)))).slips;
  ASSERT_FALSE(slips.empty());
  EXPECT_EQ(slips[0].kind, SlipKind::lost_track);
  EXPECT_NEAR(slips[0].begin_ms, 1000, 20);
}

TEST_P(SensorTracking, AJumpInAnyDirectionIsFound) {
  const double size = 8 * speed * std::max(1.0, period);
  for (const Point way : {Point{0.8, 0.6}, Point{-0.8, -0.6}, Point{0.6, -0.8}}) {
    for (const Gesture& hand : {Gesture{straight_sweep}, Gesture{quick_circles}}) {
      std::vector<input::Report> reports = reports_of(hand);
      input::Report& one = *first_from(reports, 1000);
      one = input::moved_by(one.at, std::lround(size * way.x), std::lround(size * way.y));
      expect_one(SlipKind::jump, 1000, 1000, reports);
    }
  }
}

TEST_P(SensorTracking, AJumpDoesNotHideInALift) {
  std::vector<input::Report> reports = reports_of([](double ms) {
    return straight_sweep(ms) * std::clamp((std::abs(ms - 1500) - 300) / 500, 0.0, 1.0);
  });
  reports.insert(first_from(reports, 1500),
                 input::moved_by(time_at(1500), 0, std::lround(60 * speed)));
  expect_one(SlipKind::jump, 1500, 1500, reports);
}

INSTANTIATE_TEST_SUITE_P(RatesAndSpeeds, SensorTracking,
                         testing::Combine(testing::Values(125, 500, 1000, 8000),
                                          testing::Values(24.0, 400.0)));

TEST(SensorLimits, AMouseWhoseReportsAreFullLosesTrack) {
  std::vector<input::Report> reports;
  for (int i = 0; i < 200; ++i) {
    const auto counts = std::lround(160 * std::sin(std::numbers::pi * i / 200));
    reports.push_back(input::moved_by(time_at(8.0 * i), std::min<long>(127, counts), 0));
  }
  const scoring::Tracking tracking = scoring::score_mouse_polling(reports).tracking.value();
  ASSERT_EQ(tracking.slips.size(), 1);
  EXPECT_EQ(tracking.slips[0].kind, SlipKind::lost_track);
  EXPECT_NEAR(tracking.top.value().speed, 127.0 / 8, 0.5);
}

TEST(SensorLimits, TooFewReportsOrNoDirectionGiveNoSpeed) {
  std::vector<input::Report> reports(500, {time_at(0), input::ReportKind::moved, 5});
  EXPECT_FALSE(scoring::score_mouse_polling(reports).tracking);
  for (const std::size_t count : {1U, 2U, 500U}) {
    reports.assign(count, input::moved_by(time_at(0), 3, 4));
    EXPECT_FALSE(scoring::score_mouse_polling(reports).tracking.value().top);
  }
}

}  // namespace
}  // namespace detent::test
