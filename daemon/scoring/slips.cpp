#include "scoring/slips.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace detent::scoring {
namespace {

// After this long with no report, the mouse has rested, was lifted or has frozen.
constexpr double silence_ms = 25;

bool is_silence(const MotionStep& step, const SteppedMotion& motion) {
  return step.ms >= std::max(silence_ms, 2.5 * motion.beat_ms);
}

// How far `place` is from the line between the centre and `end`.
double distance_from_way(Point place, Point end) {
  const double length = distance(end);
  if (length == 0) return distance(place);
  return distance(place, end * std::clamp(along(place, end) / length, 0.0, 1.0));
}

// What the steps on both sides of a suspected jump say that the hand was doing.
class Surroundings {
 public:
  Surroundings(MotionSteps before, MotionSteps after, const SteppedMotion& motion)
      : velocity_{(mean_velocity(before) + mean_velocity(after)) * 0.5},
        was_moving_{distance(mean_velocity(before)) >= slowest_judged_speed},
        motion_{motion} {
    for (const MotionSteps side : {before, after}) {
      for (const MotionStep& step : side) {
        unsteadiness_ = std::max(unsteadiness_, distance(step.velocity(), velocity_));
        is_near_silence_ = is_near_silence_ || is_silence(step, motion);
      }
    }
  }

  [[nodiscard]] Point velocity() const { return velocity_; }

  [[nodiscard]] bool rule_out(const MotionStep& step) const {
    // A mouse that wakes up sends the travel of this long at once, and one that froze all of it.
    constexpr double waking_ms = 100;
    const double ms = was_moving_ ? step.ms : std::min(step.ms, waking_ms);
    // A report may also carry the travel of its neighbours, or less than its own.
    const Point furthest = velocity_ * (ms + std::max(2.0, motion_.beat_ms));
    // A sensor stumbles a little as it leaves the desk or lands on it.
    const double leeway_ms = is_near_silence_ || is_silence(step, motion_) ? 5 : 1;
    return distance_from_way(step.counts, furthest) >
           (3 * unsteadiness_ + distance(velocity_) / 4) * ms +
               std::max(smallest_jump, leeway_ms * motion_.brisk_speed);
  }

  static constexpr double smallest_jump = 30;  // counts

 private:
  Point velocity_;
  double unsteadiness_ = 0;
  bool was_moving_;
  bool is_near_silence_ = false;
  const SteppedMotion& motion_;
};

// Puts the hand's likely travel in the place of each jump, so that none passes for lost track too.
std::vector<Slip> take_out_jumps(SteppedMotion& motion) {
  constexpr double longest_jump_ms = 4;
  const std::size_t side = std::max<std::size_t>(3, motion.steps_in(6));
  const std::span<MotionStep> steps{motion.steps};
  std::vector<Slip> jumps;
  for (std::size_t first = side; first + side < steps.size(); ++first) {
    if (distance(steps[first].counts, steps[first - 1].counts) < Surroundings::smallest_jump)
      continue;
    const std::size_t most =
        std::min(motion.steps_in(longest_jump_ms), steps.size() - first - side);
    for (std::size_t count = 1; count <= most; ++count) {
      const std::span<MotionStep> run = steps.subspan(first, count);
      const Surroundings around{steps.subspan(first - side, side),
                                steps.subspan(first + count, side), motion};
      if (!around.rule_out(run.front()) || !around.rule_out(run.back())) continue;
      jumps.push_back({SlipKind::jump, run.front().end_ms - motion.beat_ms, run.back().end_ms});
      for (MotionStep& step : run) step.counts = around.velocity() * step.ms;
      break;
    }
  }
  return jumps;
}

// A sudden change between steady motion and something else.
struct Break {
  Point steady;
  double steady_speed = 0;
  double other_speed = 0;
};

enum class SteadySide : std::uint8_t { before, after };

// Between the step at `place` and the one before it.
std::optional<Break> break_at(std::size_t place, SteadySide side, const SteppedMotion& motion) {
  const MotionSteps steps = motion.steps;
  const std::size_t width = motion.steps_in(4);
  if (place < 3 * width || place + 3 * width > steps.size()) return std::nullopt;
  const bool is_before = side == SteadySide::before;
  // Window 0 is the nearest on the steady side, and -1 the nearest on the other.
  const auto window = [&](std::ptrdiff_t n) {
    const std::ptrdiff_t offset = (is_before ? -n - 1 : n) * static_cast<std::ptrdiff_t>(width);
    return mean_velocity({&steps[place] + offset, width});
  };
  const Point steady = window(0);
  const double speed = distance(steady);
  const Point nearest = steps[is_before ? place : place - 1].velocity();
  if (speed < slowest_judged_speed || distance(nearest, steady) < 0.5 * speed) return std::nullopt;
  const double change = distance(window(-1), steady);
  const double drift = std::max(distance(steady, window(1)), distance(window(1), window(2)));
  if (change < 0.65 * speed || change < 3 * drift) return std::nullopt;
  return Break{steady, speed, distance(window(-1))};
}

// How many of these steps, from the first, point this way and that as no hand and no rebound does.
std::size_t erratic_steps(MotionSteps steps, double speed_before) {
  constexpr std::size_t fewest_turns = 10;
  std::size_t turns = 0;
  std::size_t count = 0;
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const bool is_turn = std::min(steps[i].speed(), steps[i - 1].speed()) >= 0.1 * speed_before &&
                         along(steps[i].counts, steps[i - 1].counts) < 0;
    if (is_turn && ++turns >= fewest_turns && 5 * turns >= i) count = i + 1;
  }
  return count;
}

// At a low polling rate a sharp reversal looks sudden too, but it is slow on its way round.
bool is_reversal(MotionSteps steps, const Break& onset, const SteppedMotion& motion) {
  const std::size_t turning = motion.steps_in(16);
  if (steps.size() < 2 * turning || steps.front().speed() > 0.8 * onset.steady_speed) return false;
  const Point afterwards = mean_velocity(steps.subspan(turning, turning));
  return along(afterwards, onset.steady) < -0.75 * onset.steady_speed;
}

// For how many steps the sensor was lost after this break. None if the hand may have made it.
std::size_t lost_steps(std::size_t first, const Break& onset, const SteppedMotion& motion) {
  constexpr double shortest_loss_ms = 8;
  constexpr double longest_loss_ms = 500;
  const MotionSteps rest = MotionSteps{motion.steps}.subspan(first);
  if (is_reversal(rest, onset, motion)) return 0;
  std::size_t count = 0;
  for (double ms = 0; count < rest.size() && ms < longest_loss_ms;) {
    if (is_silence(rest[count], motion)) break;
    ms += rest[count++].ms;
    const auto end = break_at(first + count, SteadySide::after, motion);
    if (!end || end->steady_speed < 0.25 * onset.steady_speed) continue;
    // An obstacle only ever takes speed away, also where the mouse bounces off it.
    if (end->steady_speed < 0.9 * end->other_speed && onset.other_speed < 0.9 * onset.steady_speed)
      continue;
    const bool kept_reporting = static_cast<double>(count) * motion.beat_ms >= 0.6 * ms;
    return count >= 3 && ms >= shortest_loss_ms && kept_reporting ? count : 0;
  }
  return erratic_steps(rest.first(count), onset.steady_speed);
}

std::vector<Slip> losses_in(const SteppedMotion& motion) {
  const MotionSteps steps = motion.steps;
  std::vector<Slip> losses;
  for (std::size_t first = 0; first < steps.size(); ++first) {
    const auto onset = break_at(first, SteadySide::before, motion);
    if (!onset || onset->steady_speed < 0.3 * motion.brisk_speed) continue;
    const std::size_t count = lost_steps(first, *onset, motion);
    if (count == 0) continue;
    losses.push_back(
        {SlipKind::lost_track, steps[first].begin_ms(), steps[first + count - 1].end_ms});
    first += count;
  }
  return losses;
}

// A report has room for only so many counts. A mouse that stays at that limit is losing the rest.
std::vector<Slip> times_at_limit(std::span<const input::Report> reports) {
  constexpr std::size_t fewest_reports = 6;
  constexpr auto limits = std::to_array({127, 2047, 32767});
  const int most = std::ranges::max(reports, {}, &input::Report::travel).travel;
  const auto limit = std::ranges::find_if(limits, [most](int one) { return most <= one + 1; });
  std::vector<Slip> found;
  if (limit == limits.end()) return found;
  const auto ms_at = [&](std::size_t i) { return input::to_ms(reports[i].at - reports[0].at); };
  for (std::size_t first = 0, end = 0; end <= reports.size(); ++end) {
    if (end < reports.size() && reports[end].travel >= *limit) continue;
    // After a freeze, full reports only deliver what was held back.
    const bool is_backlog =
        first > 0 && first < end && ms_at(first) - ms_at(first - 1) >= silence_ms;
    if (end - first >= fewest_reports && !is_backlog)
      found.push_back({SlipKind::lost_track, ms_at(first), ms_at(end - 1)});
    first = end + 1;
  }
  return found;
}

}  // namespace

std::vector<Slip> find_slips(std::span<const input::Report> reports, const SteppedMotion& motion) {
  SteppedMotion without_jumps = motion;
  std::vector<Slip> all = take_out_jumps(without_jumps);
  for (const std::vector<Slip>& more : {losses_in(without_jumps), times_at_limit(reports)})
    all.insert(all.end(), more.begin(), more.end());
  std::ranges::sort(all, {}, &Slip::begin_ms);

  std::vector<Slip> joined;
  for (const Slip& slip : all) {
    if (joined.empty() || slip.begin_ms > joined.back().end_ms + motion.beat_ms) {
      joined.push_back(slip);
      continue;
    }
    joined.back().end_ms = std::max(joined.back().end_ms, slip.end_ms);
    if (slip.kind == SlipKind::lost_track) joined.back().kind = slip.kind;
  }
  return joined;
}

}  // namespace detent::scoring
