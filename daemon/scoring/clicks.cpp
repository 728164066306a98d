#include "scoring/clicks.hpp"

#include <cmath>

#include "scoring/statistics.hpp"

namespace detent::scoring {
namespace {

// On a 125 Hz mouse a hand repeats an interval one time in four, and six times running once in
// 4,000 tests.
constexpr std::size_t fewest_intervals = 7;
// A coarser clock makes any hand's intervals equal, and round.
constexpr double coarsest_clock_ms = 2;
constexpr double fastest_cps = 25;
// Five seconds, less the time between the last click of a 5 s test and its end.
constexpr double longest_burst_ms = 4800;
// No finger lifts and lands again this fast.
constexpr double chatter_ms = 25;

bool stays_too_fast(const std::vector<double>& times) {
  constexpr std::size_t window = 25;
  std::optional<double> since;
  for (std::size_t i = 0; i + window < times.size(); ++i) {
    if (times[i + window] - times[i] >= 1000 * window / fastest_cps) {
      since.reset();
      continue;
    }
    if (!since) since = times[i];
    if (times[i + window] - *since > longest_burst_ms) return true;
  }
  return false;
}

// A busy computer makes a few of a machine's clicks late, so one interval in five may stand out.
// A short test has fewer to spare, since a hand can repeat itself a few times by chance.
std::ptrdiff_t bulk_of(std::size_t intervals) {
  return static_cast<std::ptrdiff_t>(intervals -
                                     std::min(intervals / 5, (intervals - fewest_intervals) / 2));
}

// The largest number of intervals that lie within 1 ms of each other.
std::ptrdiff_t most_alike(std::vector<double> intervals) {
  // A clock of whole milliseconds makes equal intervals differ by one.
  constexpr double alike_ms = 1.05;
  std::ranges::sort(intervals);
  std::ptrdiff_t most = 0;
  for (auto first = intervals.begin(); first != intervals.end(); ++first)
    most = std::max(most, std::ranges::lower_bound(intervals, *first + alike_ms) - first);
  return most;
}

std::vector<Doubt> doubts_about(const std::vector<double>& times, const ClickAttempt& attempt) {
  std::vector<Doubt> doubts;
  if (stays_too_fast(times)) doubts.push_back(Doubt::too_fast);
  const std::vector<double> intervals = intervals_of(times);
  if (intervals.size() < fewest_intervals || attempt.clock_step_ms > coarsest_clock_ms) {
    return doubts;
  }

  const std::ptrdiff_t bulk = bulk_of(intervals.size());
  if (most_alike(intervals) >= bulk) doubts.push_back(Doubt::too_regular);
  // Some touch screens scan every 10 ms.
  const double round = attempt.is_touch ? 50 : 10;
  const auto is_round = [round](double ms) { return std::abs(std::remainder(ms, round)) < 0.05; };
  if (std::ranges::count_if(intervals, is_round) >= bulk) doubts.push_back(Doubt::round_intervals);
  return doubts;
}

}  // namespace

std::string_view explain(Doubt doubt) {
  switch (doubt) {
    case Doubt::too_regular: return "Nearly all intervals vary by 1 ms or less.";
    case Doubt::too_fast: return "It stayed above 25 clicks a second for 5 seconds.";
    case Doubt::round_intervals: return "Nearly all intervals are exact round numbers.";
    case Doubt::no_device: return "No physical device made these clicks.";
  }
  return "";
}

ClickResult score_clicks(const ClickAttempt& attempt) {
  // Less than any clock's step, and more than the error of subtracting two times.
  constexpr double rounding_ms = 0.0005;
  ClickResult result{.seconds = attempt.length_ms / 1000, .is_touch = attempt.is_touch};
  for (const double press : attempt.presses) {
    if (press - attempt.presses.front() > attempt.length_ms - rounding_ms) break;
    result.times.push_back(press - attempt.presses.front());
    const auto later = std::ranges::upper_bound(attempt.releases, press);
    // A coarse clock can make a gap look shorter by one of its steps.
    if (later != attempt.releases.begin() &&
        press - *std::prev(later) + attempt.clock_step_ms < chatter_ms) {
      ++result.chatter;
    }
  }
  result.cps = static_cast<double>(result.times.size()) / result.seconds;
  result.standing = standing_for(result.cps);
  result.doubts = doubts_about(result.times, attempt);
  return result;
}

}  // namespace detent::scoring
