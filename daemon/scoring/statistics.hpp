#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

// Scorers work in milliseconds. Each function here needs at least one value, or `intervals_of`
// none.
namespace detent::scoring {

inline double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// Between the two nearest values. It leaves the values in another order.
inline double quantile_of(std::span<double> values, double share) {
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::ranges::nth_element(values, below);
  const double above =
      below + 1 < values.end() ? *std::min_element(below + 1, values.end()) : *below;
  return *below + (above - *below) * (place - std::floor(place));
}

double quantile_over(const auto& items, double share, const auto& measure) {
  std::vector<double> values;
  values.reserve(items.size());
  for (const auto& item : items) values.push_back(std::invoke(measure, item));
  return quantile_of(values, share);
}

// For a percentage that is held against a threshold. An axis has steps, so 8% may arrive as 7.998.
inline double to_tenth(double percent) { return std::round(10 * percent) / 10; }

inline double median_of(std::vector<double> values) { return quantile_of(values, 0.5); }

inline std::vector<double> intervals_of(std::span<const double> times) {
  std::vector<double> intervals;
  for (std::size_t i = 1; i < times.size(); ++i) intervals.push_back(times[i] - times[i - 1]);
  return intervals;
}

}  // namespace detent::scoring
