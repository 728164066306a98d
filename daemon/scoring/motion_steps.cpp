#include "scoring/motion_steps.hpp"

#include <algorithm>
#include <cmath>

#include "scoring/statistics.hpp"

namespace detent::scoring {
namespace {

// A report can only be late, and it was sent no later than one period before the next:
//
//   arrived  | | |       ||||| | |
//   sent     | | | | | | | | | | |
std::vector<double> times_sent(std::span<const input::Report> reports, std::optional<double> hz) {
  constexpr double latest_delivery_ms = 250;
  // A little less than the period, since no clock is exact.
  const double shortest_interval = hz ? 980 / *hz : 0;
  std::vector<double> times(reports.size());
  for (std::size_t i = reports.size(); i-- > 0;) {
    const double arrived = input::to_ms(reports[i].at - reports.front().at);
    const double latest = i + 1 < times.size() ? times[i + 1] - shortest_interval : arrived;
    times[i] = std::clamp(latest, arrived - latest_delivery_ms, arrived);
  }
  return times;
}

}  // namespace

std::size_t SteppedMotion::steps_in(double ms) const {
  return static_cast<std::size_t>(std::max(1.0, std::round(ms / beat_ms)));
}

SteppedMotion in_steps(std::span<const input::Report> reports, std::optional<double> hz) {
  constexpr double shortest_step_ms = 0.9;
  const std::vector<double> times = times_sent(reports, hz);
  SteppedMotion motion;
  MotionStep step;
  for (std::size_t i = 1; i < reports.size(); ++i) {
    step.ms += times[i] - times[i - 1];
    step.counts = step.counts + Point{1.0 * reports[i].x, 1.0 * reports[i].y};
    if (step.ms < shortest_step_ms) continue;
    step.end_ms = times[i];
    motion.steps.push_back(step);
    step = {};
  }
  if (motion.steps.empty()) return motion;
  motion.beat_ms =
      hz ? std::max(1.0, 1000 / *hz) : quantile_over(motion.steps, 0.5, &MotionStep::ms);
  motion.brisk_speed = quantile_over(motion.steps, 0.95, &MotionStep::speed);
  return motion;
}

Point mean_velocity(MotionSteps steps) {
  MotionStep all;
  for (const MotionStep& step : steps) {
    all.ms += step.ms;
    all.counts = all.counts + step.counts;
  }
  return all.velocity();
}

}  // namespace detent::scoring
