#include "scoring/polling.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "recordings/dice.hpp"
#include "scoring/browser_rate.hpp"
#include "scoring/grid.hpp"
#include "scoring/typing.hpp"

namespace detent::test {
namespace {

using input::Report;
using input::ReportKind;
using recordings::Dice;
using scoring::PollingVerdict;
using scoring::score_polling;

Report report_at(double ms, int travel, ReportKind kind = ReportKind::moved) {
  return {input::MonotonicTime{input::Duration{std::llround(1000 * ms)}}, kind,
          static_cast<std::uint16_t>(travel)};
}

// Four seconds of polls. `send` gives a poll's time, or nothing if it brings no report.
std::vector<Report> polled(double hz, int travel,
                           const std::function<std::optional<double>(double)>& send) {
  std::vector<Report> reports;
  for (int poll = 0; poll < 4 * hz; ++poll) {
    if (const auto ms = send(1000 * poll / hz)) reports.push_back(report_at(*ms, travel));
  }
  return reports;
}

std::optional<double> on_time(double ms) { return ms; }

TEST(Polling, EveryStandardRateIsRightDespiteJitterAndPauses) {
  for (const int hz : scoring::standard_rates) {
    for (const int travel : {0, 1, 5}) {
      Dice dice{1};
      const auto result = score_polling(polled(hz, travel, [&](double ms) -> std::optional<double> {
        if (std::fmod(ms, 1000) > 800) return std::nullopt;
        return ms + dice.between(0, 300.0 / hz);
      }));
      EXPECT_EQ(result.nominal_hz, hz);
      EXPECT_NEAR(result.measured_hz.value_or(0), hz, 0.002 * hz);
      EXPECT_EQ(result.missed, 0);
    }
  }
}

TEST(Polling, AStallThatABurstMakesUpForIsLatenessAndNoPause) {
  const auto result = score_polling(polled(1000, 5, [](double ms) {
    const double in_second = std::fmod(ms, 1000);
    return in_second >= 500 && in_second < 560 ? ms - in_second + 560 : ms;
  }));
  EXPECT_NEAR(*result.measured_hz, 1000, 0.1);
  EXPECT_EQ(result.missed, 0);
  EXPECT_NEAR(result.spread->longest, 61, 0.01);
}

TEST(Polling, ReportsThatABriskMouseDoesNotSendAreMissedAndLowerTheRate) {
  const auto result = score_polling(polled(
      1000, 5, [](double ms) { return std::fmod(ms, 5) == 2 ? std::nullopt : on_time(ms); }));
  EXPECT_EQ(result.nominal_hz, 1000);
  EXPECT_NEAR(*result.measured_hz, 800, 1);
  EXPECT_EQ(result.missed, 800);
}

TEST(Polling, ReportsThatWeLostAreCountedApartAndLowerNothing) {
  auto reports = polled(
      8000, 5, [](double ms) { return ms >= 2000 && ms < 2010 ? std::nullopt : on_time(ms); });
  reports.insert(reports.begin() + 16000, report_at(2010, 0, ReportKind::lost));
  const auto result = score_polling(reports);
  EXPECT_EQ(result.lost, 80);
  EXPECT_EQ(result.missed, 0);
  EXPECT_NEAR(*result.measured_hz, 8000, 1);
}

TEST(Polling, ASlowHandGivesNoRate) {
  for (const double filled : {0.12, 0.25, 0.37, 0.5, 0.7}) {
    for (const int travel : {0, 1}) {
      Dice dice{2};
      const auto result = score_polling(polled(1000, travel, [&](double ms) {
        return dice.chance(filled) ? on_time(ms) : std::nullopt;
      }));
      EXPECT_EQ(result.verdict, PollingVerdict::too_slow) << filled;
      EXPECT_EQ(result.measured_hz, std::nullopt);
    }
  }
}

TEST(Polling, TheBriskPartOfAMostlySlowTestGivesTheRate) {
  Dice dice{3};
  auto reports = polled(1000, 1, [&](double ms) {
    return ms < 500 || dice.chance(0.3) ? on_time(ms) : std::nullopt;
  });
  for (Report& report : std::span{reports}.first(500)) report.travel = 4;
  EXPECT_NEAR(*score_polling(reports).measured_hz, 1000, 0.1);
}

TEST(Polling, AnUnusualRateIsMeasuredAndNotNamed) {
  const auto result = score_polling(polled(1000 / 3.0, 9, on_time));
  EXPECT_EQ(result.nominal_hz, std::nullopt);
  EXPECT_NEAR(*result.measured_hz, 333.3, 0.1);
}

TEST(Polling, BluetoothRatesAreNominalDespiteJitterAndMissedReports) {
  for (const auto& [period, nominal] : {std::pair{7.5, 133}, {11.25, 89}, {15.0, 67}, {8.0, 125}}) {
    for (const double missing : {0.0, 0.05, 0.15}) {
      Dice dice{2};
      const auto result =
          score_polling(polled(1000 / period, 9, [&](double ms) -> std::optional<double> {
            if (dice.chance(missing)) return std::nullopt;
            return ms + dice.between(0, 0.5);
          }));
      EXPECT_EQ(result.nominal_hz, nominal) << missing;
    }
  }
}

TEST(Polling, AHandfulOfReportsOrOneTimestampIsTooLittle) {
  EXPECT_EQ(score_polling({}).verdict, PollingVerdict::too_few);
  EXPECT_EQ(score_polling(polled(5, 5, on_time)).verdict, PollingVerdict::too_few);
  EXPECT_EQ(score_polling(polled(1000, 5, [](double) { return 7.0; })).measured_hz, std::nullopt);
}

std::vector<double> typing(double period, Dice& dice) {
  std::vector<double> times;
  for (double ms = 0; ms < 10'000; ms += dice.between(40, 130)) {
    times.push_back(std::ceil(ms / period) * period * 1.0002 + dice.between(0, 0.2));
  }
  return times;
}

TEST(Typing, TheGridGivesTheTrueRateEveryTime) {
  Dice dice{4};
  for (const int hz : {67, 89, 125, 133, 250, 500, 1000}) {
    for (int run = 0; run < 200; ++run) {
      ASSERT_EQ(scoring::score_typing({}, typing(scoring::period_at(hz), dice)).nominal_hz, hz);
    }
  }
}

TEST(Typing, SomeReportsStampedHalfAPeriodLateDoNotDoubleTheRate) {
  Dice dice{6};
  std::vector<double> times = typing(8, dice);
  for (std::size_t i = 0; i < times.size(); i += 10) times[i] += 4;
  EXPECT_EQ(scoring::score_typing({}, times).nominal_hz, 125);
}

TEST(Typing, WithNoGridThereIsNotEnoughEvidence) {
  Dice dice{5};
  for (int run = 0; run < 200; ++run) {
    ASSERT_EQ(scoring::score_typing({}, typing(1e-6, dice)).nominal_hz, std::nullopt);
  }
}

TEST(Typing, PeakAndSustainedDescribeThePresses) {
  const auto result = scoring::score_typing(std::vector<double>{0, 100, 100, 120, 320}, {});
  EXPECT_EQ(result.peak_hz, 50);
  EXPECT_EQ(result.sustained_hz, 10);
}

TEST(BrowserRate, IsTheMeanOfTheLastThirtyOrElseALowerBound) {
  std::vector<double> fine;
  std::vector<double> coarse;
  for (int i = 0; i < 400; ++i) {
    fine.push_back(i < 360 ? 8.0 * i : 4000 + 2.0 * i);
    coarse.push_back(std::floor(i / 4.0));
  }
  EXPECT_EQ(scoring::pointer_rate_now(fine).hz, 500);
  EXPECT_EQ(scoring::pointer_rate(fine).hz, 125);
  EXPECT_FALSE(scoring::pointer_rate(fine).is_lower_bound);
  EXPECT_NEAR(*scoring::pointer_rate(coarse).hz, 4000, 70);
  EXPECT_TRUE(scoring::pointer_rate(coarse).is_lower_bound);
}

TEST(Polling, AMouseThatFillsEveryOtherPollHasNoRateOfItsOwn) {
  std::vector<input::Report> reports;
  input::MonotonicTime at;
  reports.reserve(400);
  for (int i = 0; i < 400; ++i)
    reports.push_back(
        {at += std::chrono::milliseconds{i % 7 == 0 ? 1 : 2}, input::ReportKind::moved, 3});
  EXPECT_EQ(scoring::score_polling(reports).verdict, scoring::PollingVerdict::too_slow);
}

TEST(Polling, ShortFlicksOfASlowMouseDoNotLowerItsRate) {
  using namespace std::chrono_literals;
  std::vector<input::Report> reports;
  input::MonotonicTime at;
  for (int flick = 0; flick < 60; ++flick, at += 8ms * (15 + flick % 11)) {
    for (int i = 0; i < 5 + flick % 4; ++i)
      reports.push_back({at += 8ms, input::ReportKind::moved, 40});
  }
  EXPECT_NEAR(scoring::score_polling(reports).measured_hz.value_or(0), 125, 2);
}

}  // namespace
}  // namespace detent::test
