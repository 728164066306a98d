#include "trials/grid.hpp"

#include <cmath>
#include <numbers>

namespace detent::trials {

std::optional<int> standard_rate_near(double hz, double tolerance) {
  for (const int rate : standard_rates) {
    if (std::abs(hz / rate - 1) <= tolerance) return rate;
  }
  return std::nullopt;
}

double coherence(std::span<const double> intervals, double period) {
  double sum = 0;
  for (const double interval : intervals) {
    // Two reports cannot come of one poll.
    sum += interval < period / 2 ? -1 : std::cos(2 * std::numbers::pi * interval / period);
  }
  return intervals.empty() ? 0 : sum / static_cast<double>(intervals.size());
}

std::optional<int> grid_rate(std::span<const double> intervals, double slack) {
  constexpr std::size_t fewest_intervals = 20;
  constexpr double standard_errors = 4.5;
  if (intervals.size() < fewest_intervals) return std::nullopt;
  const double beyond_chance =
      standard_errors / std::sqrt(2.0 * static_cast<double>(intervals.size()));
  for (const int rate : standard_rates) {
    const double period = 1000.0 / rate;
    const double fit = coherence(intervals, period);
    if (fit >= beyond_chance && fit >= coherence(intervals, period / 2) - slack) return rate;
  }
  return std::nullopt;
}

}  // namespace detent::trials
