#include "scoring/tracking.hpp"

#include <algorithm>
#include <limits>

namespace detent::scoring {
namespace {

// For each step, whether its speed may not be the hand's.
std::vector<bool> doubtful_steps(const SteppedMotion& motion, std::span<const Slip> slips) {
  constexpr double shortest_stall_ms = 8;
  constexpr double longest_catching_up_ms = 200;
  const MotionSteps steps = motion.steps;
  std::vector<bool> doubtful(steps.size());
  double caught_up_at = std::numeric_limits<double>::lowest();
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const MotionStep& step = steps[i];
    // The reports after a stall may carry travel that was held back.
    if (i > 0 && step.ms >= std::max(shortest_stall_ms, 2.5 * motion.beat_ms) &&
        steps[i - 1].speed() >= slowest_judged_speed)
      caught_up_at = step.end_ms + std::min(2 * step.ms, longest_catching_up_ms);
    while (!slips.empty() && slips.front().end_ms <= step.begin_ms()) slips = slips.subspan(1);
    doubtful[i] =
        step.end_ms <= caught_up_at || (!slips.empty() && slips.front().begin_ms < step.end_ms);
  }
  return doubtful;
}

}  // namespace

std::optional<Tracking> score_tracking(std::span<const input::Report> reports,
                                       std::optional<double> hz) {
  if (std::ranges::none_of(reports, [](const auto& one) { return one.x != 0 || one.y != 0; }))
    return std::nullopt;
  const SteppedMotion motion = in_steps(reports, hz);
  Tracking tracking{.slips = find_slips(reports, motion)};
  const std::vector<bool> doubtful = doubtful_steps(motion, tracking.slips);

  const MotionSteps steps = motion.steps;
  const std::size_t side = motion.steps_in(4);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const std::size_t first = i - std::min(i, side);
    const std::size_t end = std::min(steps.size(), i + side + 1);
    const SpeedAt now{steps[i].end_ms, distance(mean_velocity(steps.subspan(first, end - first)))};
    tracking.speeds.push_back(now);
    bool counts = end - first > 2 * side && (!tracking.top || now.speed > tracking.top->speed);
    for (std::size_t one = first; counts && one < end; ++one) counts = !doubtful[one];
    if (counts) tracking.top = now;
  }
  return tracking;
}

}  // namespace detent::scoring
