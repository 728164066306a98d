// A long interval can mean four things, and each mistake biases the rate:
//
//   late     | | |     |||| | |     a burst makes up for it: the time counts
//   missed   | | |   | | | | |      the hand was moving, and nothing came: the time counts
//   paused   | | |          | |     the hand stopped: left out
//   frozen   | | |          | |     the same at full speed: left out, and counted apart
//   lost     | | |  (lost)  | |     our buffer overflowed: left out, and counted apart

#include "scoring/polling.hpp"

#include <cmath>
#include <deque>
#include <utility>

#include "scoring/grid.hpp"
#include "scoring/statistics.hpp"

namespace detent::scoring {
namespace {

using input::Report;
using input::ReportKind;

constexpr std::size_t fewest_report_intervals = 50;
// A report of one count may have been waiting for the hand to move that far. With two or more, the
// hand was faster than the polling.
constexpr int brisk_travel = 2;
constexpr double shortest_pause_ms = 25;
constexpr double catch_up_ms = 1000;
constexpr double nominal_tolerance = 0.15;

// Times of reports that follow each other with nothing left out between them.
struct Bout {
  std::vector<double> times;
  std::vector<double> losses;
};

std::vector<Bout> cut_into_bouts(std::span<const Report> reports, int least_travel) {
  std::vector<Bout> bouts(1);
  bouts.front().times.reserve(reports.size());
  for (const Report& report : reports) {
    const double ms = input::to_ms(report.at - reports.front().at);
    if (report.kind == ReportKind::lost) {
      bouts.back().losses.push_back(ms);
    } else if (report.travel >= least_travel) {
      bouts.back().times.push_back(ms);
    } else if (!bouts.back().times.empty()) {
      bouts.emplace_back();
    }
  }
  return bouts;
}

// The median of short averages, which single stalls and bursts do not move.
std::optional<double> typical_interval(const std::vector<Bout>& bouts) {
  constexpr std::size_t fewest_averaged = 8;
  constexpr double shortest_span_ms = 16;
  constexpr double longest_mean_ms = 50;
  std::vector<double> means;
  std::size_t covered = 0;
  for (const Bout& bout : bouts) {
    for (std::size_t from = 0, to = 0; to < bout.times.size(); ++to) {
      const double span = bout.times[to] - bout.times[from];
      if (to - from < fewest_averaged || span < shortest_span_ms) continue;
      if (const double mean = span / static_cast<double>(to - from); mean < longest_mean_ms) {
        means.push_back(mean);
        covered += to - from;
      }
      from = to;
    }
  }
  if (covered < fewest_report_intervals) return std::nullopt;
  return median_of(means);
}

// For each report, how far behind a steady beat the stream stays from there on. It steps up only
// where time went by that no later burst makes up for.
std::vector<double> lasting_lag(const std::vector<double>& times, double period) {
  // A beat a little quicker than any real clock, so that drift cannot hide a missed report.
  const double beat = 0.998 * period;
  const auto lag = [&](std::size_t i) { return times[i] - static_cast<double>(i) * beat; };
  std::vector<double> lasting(times.size());
  std::deque<std::size_t> lowest;  // ahead of `i`, nearest first, each lower than the one before
  for (std::size_t i = times.size(); i-- > 0;) {
    while (!lowest.empty() && lag(lowest.front()) >= lag(i)) lowest.pop_front();
    lowest.push_front(i);
    while (times[lowest.back()] - times[i] > catch_up_ms) lowest.pop_back();
    lasting[i] = lag(lowest.back());
  }
  return lasting;
}

struct Account {
  std::vector<double> intervals;
  double count = 0;
  double active_ms = 0;
  std::int64_t missed = 0;
  std::int64_t lost = 0;

  void add(const Bout& bout, double period) {
    const std::vector<double> lag = lasting_lag(bout.times, period);
    for (std::size_t i = 1; i < bout.times.size(); ++i) {
      const double interval = bout.times[i] - bout.times[i - 1];
      const double empty = lag[i] - lag[i - 1];
      const std::int64_t slots = std::max<std::int64_t>(0, std::llround(empty / period));
      const auto loss = std::ranges::lower_bound(bout.losses, bout.times[i - 1]);
      const bool is_loss =
          slots > 0 && loss != bout.losses.end() && *loss - bout.times[i] < catch_up_ms;
      const bool is_left_out = is_loss || empty >= std::max(shortest_pause_ms, 3 * period);
      if (is_loss) lost += slots;
      if (!is_left_out) {
        missed += slots;
        intervals.push_back(interval);
      }
      count += 1;
      active_ms += is_left_out ? interval - empty : interval;
    }
  }
};

Spread spread_of(std::vector<double> intervals, double period) {
  constexpr std::size_t bins = 33;
  Spread spread{.bin_width = period / 9, .histogram = std::vector<std::int64_t>(bins)};
  const double mean = mean_of(intervals);
  double squares = 0;
  for (const double interval : intervals) {
    squares += (interval - mean) * (interval - mean);
    const double bin = std::clamp<double>(std::round(interval / spread.bin_width), 0, bins - 1);
    ++spread.histogram[static_cast<std::size_t>(bin)];
  }
  spread.jitter = std::sqrt(squares / static_cast<double>(intervals.size()));
  spread.p1 = quantile_of(intervals, 0.01);
  spread.median = quantile_of(intervals, 0.5);
  spread.p99 = quantile_of(intervals, 0.99);
  spread.longest = std::ranges::max(intervals);
  return spread;
}

// A device that misses reports still keeps its beat in between, which most intervals then show.
double period_of(const std::vector<Bout>& bouts, double typical) {
  constexpr double exactly = 0.03;
  if (const auto rate = nominal_rate_near(1000 / typical, exactly)) return period_at(*rate);
  std::vector<double> intervals;
  for (const Bout& bout : bouts) {
    std::ranges::copy(intervals_of(bout.times), std::back_inserter(intervals));
  }
  const double median = median_of(intervals);
  const auto rate = nominal_rate_near(1000 / median, exactly);
  // A flick of a slow mouse has too few reports for an average, which then takes in the pauses.
  constexpr double slow_period_ms = 7;
  const bool is_its_beat = median < typical && (2 * median > typical || median >= slow_period_ms);
  return rate && is_its_beat ? period_at(*rate) : typical;
}

// If the mouse moved slowly, the reports must show by themselves that every poll was used: few are
// missing, and they do not fit a finer grid than their own rate.
bool looks_full(const Account& account, double period, double hz, bool is_known_slow) {
  const double filled = account.count / (account.count + static_cast<double>(account.missed));
  if (filled < 0.85 || (is_known_slow && !standard_rate_near(hz, 0.08))) return false;
  // A steady slow hand may favour every second poll, so the slower rate must fit almost as well.
  constexpr double slack = 0.15;
  const auto grid = grid_rate(account.intervals, slack);
  const double grid_fit = grid ? coherence(account.intervals, period_at(*grid)) : 0;
  return grid_fit < 0.6 || coherence(account.intervals, period) > grid_fit / 2;
}

// A device that is polled twice as often as it mostly reports shows that now and then, and then
// comes out above the rate that it seems to have.
bool skips_polls(const Account& account, double hz) {
  const auto standard = nominal_rate_near(hz, nominal_tolerance);
  const auto is_half = [standard](double interval) {
    return std::abs(interval * *standard / 1000 - 0.5) < 0.05;
  };
  return standard && hz > 1.03 * *standard &&
         20 * std::ranges::count_if(account.intervals, is_half) > std::ssize(account.intervals);
}

Freezes freezes_in(std::span<const Report> reports) {
  Freezes freezes;
  FreezeFinder finder;
  for (const Report& report : reports) {
    if (const auto found = finder.on_report(report)) freezes.add(*found);
  }
  if (const auto last = finder.finish()) freezes.add(*last);
  return freezes;
}

}  // namespace

PollingResult score_polling(std::span<const Report> reports) {
  const auto is_sent = [](const Report& report) { return report.kind != ReportKind::lost; };
  PollingResult result{.reports = std::ranges::count_if(reports, is_sent),
                       .freezes = freezes_in(reports)};
  if (!reports.empty()) result.began = reports.front().at;

  std::vector<Bout> bouts = cut_into_bouts(reports, brisk_travel);
  std::optional<double> typical = typical_interval(bouts);
  const bool is_brisk = typical.has_value();
  if (!is_brisk) {
    bouts = cut_into_bouts(reports, 0);
    typical = typical_interval(bouts);
  }
  if (!typical) {
    if (std::cmp_greater(result.reports, 2 * fewest_report_intervals)) {
      result.verdict = PollingVerdict::too_slow;
    }
    return result;
  }

  const double period = period_of(bouts, *typical);
  Account account;
  account.intervals.reserve(reports.size());
  for (const Bout& bout : bouts) account.add(bout, period);
  if (account.intervals.empty()) return result;

  const double hz = 1000 * account.count / account.active_ms;
  const bool is_known_slow =
      std::ranges::any_of(reports, [](const Report& one) { return one.travel > 0; });
  if ((!is_brisk && !looks_full(account, period, hz, is_known_slow)) || skips_polls(account, hz)) {
    result.verdict = PollingVerdict::too_slow;
    return result;
  }
  result.verdict = PollingVerdict::measured;
  result.spread = spread_of(std::move(account.intervals), period);
  result.nominal_hz = nominal_rate_near(1000 / period, nominal_tolerance);
  result.measured_hz = hz;
  result.missed = account.missed;
  result.lost = account.lost;
  return result;
}

PollingResult score_mouse_polling(std::span<const Report> reports) {
  PollingResult result = score_polling(reports);
  // A rate that is no standard one may be the doing of a hand that often rested.
  std::optional<double> hz;
  if (result.nominal_hz) hz = std::max<double>(*result.nominal_hz, *result.measured_hz);
  result.tracking = score_tracking(reports, hz);
  return result;
}

}  // namespace detent::scoring
