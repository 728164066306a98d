#include "scoring/stick_reach.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <utility>

namespace detent::scoring {
namespace {

constexpr double near_rim_from = 0.5;
constexpr double approach_from = 0.3;
// A spring's swing to the other side is over sooner.
constexpr std::chrono::milliseconds shortest_approach{100};

void describe_shape(Reach& reach, double turned) {
  constexpr double sectors_needed = 0.9 * rim_sectors;
  std::vector<double> errors;
  for (const double furthest : reach.rim) {
    if (furthest > 0) errors.push_back(std::abs(furthest - 100));
  }
  const double covered = static_cast<double>(errors.size()) / sectors_needed;
  reach.progress = std::min({1.0, covered, turned / 2});
  if (covered < 1) return;
  reach.circularity_error = mean_of(errors);
  constexpr std::size_t eighth = rim_sectors / 8;
  const auto& rim = reach.rim;
  reach.has_square_gate =
      mean_of(std::array{rim[eighth], rim[3 * eighth], rim[5 * eighth], rim[7 * eighth]}) > 120;
}

}  // namespace

// A push towards a corner does not get far to either side, so only a straight one has a peak.
void ReachTracker::Side::follow(input::MonotonicTime at, double out, double aside) {
  furthest = std::max(furthest, out);
  if (out < approach_from || std::abs(aside) > out) return end_approach(at);
  if (!approached_at) approached_at = at;
  if (std::abs(aside) <= 0.3 * out) peak = std::max(peak, out);
}

void ReachTracker::Side::end_approach(input::MonotonicTime at) {
  const auto began = std::exchange(approached_at, {});
  if (began && peak > 0 && at - *began >= shortest_approach)
    ++peaks.at(static_cast<std::size_t>(std::lround(100 * std::min(peak, 1.0))));
  peak = 0;
}

// Most of the approaches that came near its furthest reach ended just there.
bool ReachTracker::Side::is_stopped(int fewest_approaches) const {
  const auto ended_within = [this](double percent) {
    const auto from = std::lround(std::clamp(100 * furthest - percent, 0.0, 100.0));
    return std::accumulate(peaks.begin() + from, peaks.end(), std::int64_t{});
  };
  return ended_within(1) >= fewest_approaches && 2 * ended_within(1) > ended_within(20);
}

void ReachTracker::on_move(const Move& move) {
  const auto [x, y] = move.place;
  sides_[0].follow(move.at, -x, y);
  sides_[1].follow(move.at, x, y);
  sides_[2].follow(move.at, -y, x);
  sides_[3].follow(move.at, y, x);
  if (distance(move.place) < near_rim_from) return angle_.reset();
  const double turns = std::atan2(y, x) / (2 * std::numbers::pi);
  double& furthest =
      rim_.at(static_cast<std::size_t>(std::lround((turns + 1) * rim_sectors)) % rim_sectors);
  furthest = std::max(furthest, distance(move.place));
  turned_ += std::abs(std::remainder(turns - angle_.value_or(turns), 1));
  angle_ = turns;
}

Reach ReachTracker::finish(input::MonotonicTime end, Asked asked, double rests_within) {
  Reach reach;
  std::ranges::transform(rim_, reach.rim.begin(), [](double one) { return 100 * one; });
  std::ranges::transform(sides_, reach.sides.begin(),
                         [](const Side& side) { return to_tenth(100 * side.furthest); });
  describe_shape(reach, turned_);
  const bool has_turned = asked != Asked::nothing && reach.progress >= 1;
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    const double furthest = reach.sides.at(i);
    if (furthest >= shortest_reach) continue;
    sides_.at(i).end_approach(end);
    // Someone who turns the stick along the rim on the other side was pressing it outwards.
    const bool was_pressed_out = has_turned && reach.sides.at(i ^ 1U) >= shortest_reach;
    if (asked == Asked::and_it_goes_no_further ||
        (furthest > rests_within + 15 && sides_.at(i).is_stopped(was_pressed_out ? 2 : 3))) {
      reach.stops_at = std::min(furthest, reach.stops_at.value_or(furthest));
    } else {
      reach.progress = std::min(reach.progress, 0.9);
    }
  }
  return reach;
}

}  // namespace detent::scoring
