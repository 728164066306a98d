#pragma once

#include <optional>
#include <span>
#include <vector>

#include "input/report.hpp"
#include "scoring/point.hpp"

namespace detent::scoring {

// The travel of one report, or of all in a millisecond where they come faster.
struct MotionStep {
  double end_ms = 0;  // since the first report
  double ms = 0;      // since the step before
  Point counts;

  [[nodiscard]] double begin_ms() const { return end_ms - ms; }
  [[nodiscard]] Point velocity() const { return counts * (1 / ms); }
  [[nodiscard]] double speed() const { return distance(velocity()); }
};

using MotionSteps = std::span<const MotionStep>;

// A mouse's motion, with reports that were delivered late put back where they belong. Speeds are in
// counts a millisecond.
struct SteppedMotion {
  std::vector<MotionStep> steps;
  double beat_ms = 1;      // the length of a step while no report is missing
  double brisk_speed = 0;  // that one step in twenty is above. It stands in for the unknown CPI

  // How many steps take about this long, and at least one.
  [[nodiscard]] std::size_t steps_in(double ms) const;
};

// `hz` is the polling rate, where one was found.
SteppedMotion in_steps(std::span<const input::Report> reports, std::optional<double> hz);

// Over one step or more.
Point mean_velocity(MotionSteps steps);

}  // namespace detent::scoring
