#include "scoring/grid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace detent::scoring {

double period_at(int rate) {
  constexpr double bluetooth_step_ms = 1.25;
  const double period = 1000.0 / rate;
  if (std::ranges::count(bluetooth_rates, rate) == 0) return period;
  return bluetooth_step_ms * std::round(period / bluetooth_step_ms);
}

std::optional<int> nominal_rate_near(double hz, double tolerance) {
  constexpr double very_near = 0.025;
  for (const int rate : bluetooth_rates) {
    if (std::abs(hz * period_at(rate) / 1000 - 1) <= very_near) return rate;
  }
  return standard_rate_near(hz, tolerance);
}

std::optional<int> standard_rate_near(double hz, double tolerance) {
  for (const int rate : standard_rates) {
    if (std::abs(hz / rate - 1) <= tolerance) return rate;
  }
  return std::nullopt;
}

double coherence(std::span<const double> intervals, double period) {
  double sum = 0;
  for (const double interval : intervals) {
    // One poll cannot produce two reports.
    sum += interval < period / 2 ? -1 : std::cos(2 * std::numbers::pi * interval / period);
  }
  return intervals.empty() ? 0 : sum / static_cast<double>(intervals.size());
}

std::optional<int> grid_rate(std::span<const double> intervals, double slack) {
  constexpr std::size_t fewest_for_a_grid = 20;
  constexpr double standard_errors = 4.5;
  if (intervals.size() < fewest_for_a_grid) return std::nullopt;
  const double beyond_chance =
      standard_errors / std::sqrt(2.0 * static_cast<double>(intervals.size()));
  // The slow grids are no multiples of each other, so one can half fit what another fits fully.
  double best_slow_fit = coherence(intervals, period_at(standard_rates.front()));
  for (const int rate : bluetooth_rates) {
    best_slow_fit = std::max(best_slow_fit, coherence(intervals, period_at(rate)));
  }
  std::array<int, bluetooth_rates.size() + standard_rates.size()> rates{};
  std::ranges::merge(bluetooth_rates, standard_rates, rates.begin());
  for (const int rate : rates) {
    const double period = period_at(rate);
    const double fit = coherence(intervals, period);
    const double rival = std::max(best_slow_fit, coherence(intervals, period / 2));
    if (fit >= beyond_chance && fit >= rival - slack) return rate;
  }
  return std::nullopt;
}

}  // namespace detent::scoring
