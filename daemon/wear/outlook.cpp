#include "wear/outlook.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "wear/rate.hpp"

// It is not known how an encoder's wear grows. So the forecast runs from the earliest day that
// exponential growth allows to the latest day that linear growth allows.
namespace detent::wear {
namespace {

constexpr std::size_t fewest_days = 7;
// The outlook is read again every day, so a direction needs more than the usual two sigma.
constexpr double z_direction = 3.5;
constexpr double z_range = 2;
// A rate that changes by less than this over the span is steady, however sure the change.
constexpr double smallest_change = 1;
// No forecast from below a tenth of the failing rate, or further ahead than three times the span.
constexpr double lowest_share_of_failing = 0.1;
constexpr int furthest_spans = 3;

struct Sample {
  double day;  // the last is 0, the others negative
  double thousands;
  double faults;
};

enum class Growth : std::uint8_t { by_step, by_factor };

// A straight line through the rate, or through its logarithm.
struct Fit {
  Growth growth{};
  double centre = 0;
  double level = 0;  // at the centre
  double slope = 0;
  double level_variance = 0;
  double slope_variance = 0;

  // The rate on a day, moved by `z` standard errors.
  [[nodiscard]] double rate(double day, double z = 0) const {
    const double offset = day - centre;
    const double line =
        level + slope * offset + z * std::sqrt(level_variance + slope_variance * offset * offset);
    return growth == Growth::by_factor ? std::exp(std::min(line, 20.0)) : line;
  }
};

// One round of iteratively reweighted least squares for a Poisson regression.
Fit refine(std::span<const Sample> samples, const Fit& fit, double lowest_rate) {
  const bool logarithmic = fit.growth == Growth::by_factor;
  double weights = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double xy = 0;
  double scatter = 0;
  for (const Sample& sample : samples) {
    const double expected = std::max(fit.rate(sample.day), lowest_rate);
    const double seen = sample.faults / sample.thousands;
    const double weight = logarithmic ? sample.thousands * expected : sample.thousands / expected;
    const double response = logarithmic ? std::log(expected) + seen / expected - 1 : seen;
    weights += weight;
    x += weight * sample.day;
    y += weight * response;
    xx += weight * sample.day * sample.day;
    xy += weight * sample.day * response;
    scatter += sample.thousands * (seen - expected) * (seen - expected) / expected;
  }
  // Days differ by more than chance alone would make them, so the standard errors are widened to
  // match.
  const double dispersion = std::max(1.0, scatter / static_cast<double>(samples.size() - 2));
  const double spread = xx - x * x / weights;
  return {.growth = fit.growth,
          .centre = x / weights,
          .level = y / weights,
          .slope = (xy - x * y / weights) / spread,
          .level_variance = dispersion / weights,
          .slope_variance = dispersion / spread};
}

Fit fit_growth(std::span<const Sample> samples, Growth growth, double mean_rate) {
  constexpr int rounds = 12;
  Fit fit{.growth = growth, .level = growth == Growth::by_factor ? std::log(mean_rate) : mean_rate};
  for (int round = 0; round < rounds; ++round) fit = refine(samples, fit, mean_rate / 10);
  return fit;
}

std::optional<int> first_day_reaching(const Fit& fit, double z, double rate, int horizon) {
  for (int day = 0; day <= horizon; ++day) {
    if (fit.rate(day, z) >= rate) return day;
  }
  return std::nullopt;
}

// A part that breaks within days fits no line, and its last days would pass for scatter.
bool has_jumped(std::span<const DayTally> days) {
  constexpr std::size_t most_last_days = 14;
  constexpr double least_factor = 2;
  Tally all;
  for (const DayTally& one : days) all += one.tally;
  Tally lately;
  for (std::size_t count = 1; count <= std::min(most_last_days, days.size() / 2); ++count) {
    lately += days[days.size() - count].tally;
    const Tally before{all.uses - lately.uses, all.faults - lately.faults};
    // One bad day may be an accident.
    if (count > 1 && before.uses > 0 && lately.uses > 0 &&
        lowest_likely_rate(lately) > least_factor * rate_of(before).high + smallest_change)
      return true;
  }
  return false;
}

}  // namespace

std::vector<DayTally> latest_use(std::span<const DayTally> days) {
  std::vector<DayTally> latest;
  std::chrono::days cut_out{};
  for (std::size_t i = days.size(); i-- > 0;) {
    if (i + 1 < days.size() && days[i + 1].day - days[i].day > longest_break)
      cut_out += days[i + 1].day - days[i].day - std::chrono::days{1};
    if (days.back().day - days[i].day - cut_out > outlook_span) break;
    latest.push_back({days[i].day + cut_out, days[i].tally});
  }
  std::ranges::reverse(latest);
  return latest;
}

Outlook outlook_for(std::span<const DayTally> days, double failing_rate) {
  Tally total;
  std::vector<Sample> samples;
  for (const auto& [day, tally] : days) {
    if (tally.uses == 0) continue;
    total += tally;
    samples.push_back({static_cast<double>((day - days.back().day).count()),
                       static_cast<double>(tally.uses) / 1000, static_cast<double>(tally.faults)});
  }
  if (samples.size() < fewest_days || total.uses < 4 * smallest_sample) return {};
  if (total.faults == 0) return {.direction = Direction::steady};

  const double mean_rate = rate_of(total).value;
  const Fit by_step = fit_growth(samples, Growth::by_step, mean_rate);
  const double span = -samples.front().day;
  if (std::abs(by_step.slope) < z_direction * std::sqrt(by_step.slope_variance) ||
      std::abs(by_step.slope) * span < smallest_change) {
    return {.direction = has_jumped(days) ? Direction::worsening : Direction::steady};
  }
  if (by_step.slope < 0)
    return {.direction = has_jumped(days) ? Direction::worsening : Direction::improving};

  Outlook outlook{.direction = Direction::worsening};
  const Fit by_factor = fit_growth(samples, Growth::by_factor, mean_rate);
  const int horizon = furthest_spans * static_cast<int>(span);
  const auto earliest = first_day_reaching(by_factor, z_range, failing_rate, horizon);
  const auto latest = first_day_reaching(by_step, -z_range, failing_rate, horizon);
  const bool in_sight =
      by_step.rate(0) >= lowest_share_of_failing * failing_rate && by_step.rate(0) < failing_rate;
  if (in_sight && earliest && latest && *earliest < *latest) {
    outlook.failing = DayRange{days.back().day + std::chrono::days{*earliest},
                               days.back().day + std::chrono::days{*latest}};
  }
  return outlook;
}

}  // namespace detent::wear
