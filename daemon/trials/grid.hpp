#pragma once

#include <array>
#include <optional>
#include <span>

namespace detent::trials {

inline constexpr std::array standard_rates{125, 250, 500, 1000, 2000, 4000, 8000};

// `tolerance` is a share of the standard rate.
std::optional<int> standard_rate_near(double hz, double tolerance);

// 1 when every interval is a whole number of periods, and near 0 when they have nothing to do with
// it.
double coherence(std::span<const double> intervals, double period);

// A device reports only when it is polled, so even a slow hand's reports are whole periods apart.
// This gives the slowest standard rate that explains the intervals beyond chance, and with a
// coherence at most `slack` under that of twice the rate.
std::optional<int> grid_rate(std::span<const double> intervals, double slack);

}  // namespace detent::trials
