#include "scoring/stick.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>

#include "scoring/statistics.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::scoring {
namespace {

using namespace std::chrono_literals;

constexpr double pushed_from = 0.8;
constexpr double let_go_below = 0.7;
constexpr double near_rim_from = 0.5;

// Left out at both ends of a rest.
constexpr input::Duration rest_margin = 150ms;
constexpr input::Duration rest_step = 20ms;
constexpr std::size_t fewest_rest_samples = 10;
constexpr std::size_t most_rest_samples = 75;
constexpr std::size_t most_rests = 200;

// Sound sticks stop a little short of the rim, so this much is not held against one.
constexpr double usual_shortfall = 7;

double distance(Point a, Point b = {}) { return std::hypot(a.x - b.x, a.y - b.y); }

double quantile_over(const auto& items, double share, const auto& measure) {
  std::vector<double> values;
  values.reserve(items.size());
  for (const auto& item : items) values.push_back(std::invoke(measure, item));
  return quantile_of(values, share);
}

Point middle_of(std::span<const Point> points) {
  return {quantile_over(points, 0.5, &Point::x), quantile_over(points, 0.5, &Point::y)};
}

// The score falls in straight lines through the boundaries of the states.
void give_verdict(StickResult& result, double fault) {
  const wear::Boundaries& boundaries = wear::spec_of(result.part).judging->boundaries;
  const std::array<double, 5> faults{0, boundaries[0].worsens_above, boundaries[1].worsens_above,
                                     boundaries[2].worsens_above, 100};
  constexpr std::array<double, 5> scores{100, 90, 70, 60, 0};
  std::size_t band = 0;
  while (band < boundaries.size() && fault >= faults.at(band + 1)) ++band;
  const double share = (fault - faults.at(band)) / (faults.at(band + 1) - faults.at(band));
  result.state = static_cast<wear::State>(static_cast<std::size_t>(wear::State::healthy) + band);
  result.score = wear::score_within(
      result.state, static_cast<int>(std::lerp(scores.at(band), scores.at(band + 1), share)));
}

std::string advice_for(const StickResult& result) {
  if (!result.score)
    return "Push the stick to its edge, let go, and wait a second. Do that a few times.";
  std::string usual = wear::verdict_for(result.part, result.state).advice;
  if (result.falls_short) return "It does not reach its edge. " + usual;
  if (!wear::is_faulty(result.state)) return usual;
  return fmt::format("A dead zone of {}% in your games hides the drift. {}", result.dead_zone,
                     usual);
}

}  // namespace

void StickTracker::on_move(input::MonotonicTime at, Point place) {
  sample_until(at);
  const bool is_first = !place_;
  place_ = place;
  if (!is_first) follow_rim(place);
  if (distance(place) >= pushed_from) {
    end_rest(at);
    // The first value may be a driver's zero, from before the controller's first report.
    was_pushed_ = was_pushed_ || !is_first;
  } else if (distance(place) < let_go_below && !let_go_at_) {
    let_go_at_ = at;
  }
}

void StickTracker::follow_rim(Point place) {
  const std::array out{-place.x, place.x, -place.y, place.y};
  for (std::size_t i = 0; i < out.size(); ++i) reach_.at(i) = std::max(reach_.at(i), out.at(i));
  if (distance(place) < near_rim_from) return angle_.reset();
  const double turns = std::atan2(place.y, place.x) / (2 * std::numbers::pi);
  double& furthest =
      rim_.at(static_cast<std::size_t>(std::lround((turns + 1) * rim_sectors)) % rim_sectors);
  furthest = std::max(furthest, distance(place));
  turned_ += std::abs(std::remainder(turns - angle_.value_or(turns), 1));
  angle_ = turns;
}

// A controller sends only changes, so the stick was where it last said all that time.
void StickTracker::sample_until(input::MonotonicTime at) {
  while (let_go_at_ && samples_.size() < most_rest_samples &&
         *let_go_at_ + rest_margin + std::ssize(samples_) * rest_step < at) {
    samples_.push_back(*place_);
  }
}

void StickTracker::end_rest(input::MonotonicTime at) {
  if (!let_go_at_) return;
  const auto steps = (at - *std::exchange(let_go_at_, {}) - 2 * rest_margin) / rest_step;
  std::vector<Point> samples = std::exchange(samples_, {});
  samples.resize(
      std::min(samples.size(), static_cast<std::size_t>(std::max<std::int64_t>(0, steps))));
  if (samples.size() < fewest_rest_samples) return;
  Rest rest{middle_of(samples)};
  rest.jitter = quantile_over(samples, 0.9, [&](Point one) { return distance(one, rest.place); });
  rest.furthest = quantile_over(samples, 0.9, [](Point one) { return distance(one); });
  // Noise stays round one place, while a thumb takes the stick somewhere else.
  const std::span<const Point> all = samples;
  const double moved =
      distance(middle_of(all.first(all.size() / 2)), middle_of(all.last(all.size() / 2)));
  if (moved > 0.03 && moved > 0.8 * rest.jitter) return;
  if (!was_pushed_) {
    untouched_ = rest;
  } else if (rests_.size() < most_rests) {
    rests_.push_back(rest);
  }
}

void StickTracker::describe_rests(StickResult& result) const {
  const std::vector<Rest> rests = rests_.empty() && untouched_ ? std::vector{*untouched_} : rests_;
  if (rests.empty()) return;
  const auto offset_of = [](const Rest& rest) { return 100 * distance(rest.place); };
  const double off_centre = wear::spec_of(result.part).judging->boundaries[0].worsens_above;
  result.releases = {std::ssize(rests_), std::ranges::count_if(rests_, [&](const Rest& rest) {
                       return offset_of(rest) >= off_centre;
                     })};
  result.offset = quantile_over(rests, 0.5, offset_of);
  result.worst_offset = quantile_over(rests, 1, offset_of);
  result.jitter = 100 * quantile_over(rests, 0.5, &Rest::jitter);
  result.dead_zone = static_cast<int>(std::ceil(100 * quantile_over(rests, 1, &Rest::furthest)));
  for (const Rest& rest : rests) {
    result.rests.push_back(rest.place);
    for (const Rest& other : rests)
      result.spread = std::max(result.spread, 100 * distance(rest.place, other.place));
  }
}

void StickTracker::describe_rim(StickResult& result) const {
  constexpr double sectors_needed = 0.9 * rim_sectors;
  std::ranges::transform(reach_, result.reach.begin(), [](double one) { return 100 * one; });
  std::ranges::transform(rim_, result.rim.begin(), [](double one) { return 100 * one; });
  std::vector<double> errors;
  for (const double furthest : result.rim) {
    if (furthest > 0) errors.push_back(std::abs(furthest - 100));
  }
  const double covered = static_cast<double>(errors.size()) / sectors_needed;
  result.rim_progress = std::min({1.0, covered, turned_ / 2});
  if (covered < 1) return;
  result.circularity_error = mean_of(errors);
  constexpr std::size_t eighth = rim_sectors / 8;
  result.has_square_gate =
      mean_of(std::array{rim_[eighth], rim_[3 * eighth], rim_[5 * eighth], rim_[7 * eighth]}) > 1.2;
}

StickResult StickTracker::finish(wear::Part part, input::MonotonicTime end, Range range) {
  sample_until(end);
  end_rest(end + rest_margin);
  StickResult result{.part = part, .now = place_.value_or(Point{})};
  describe_rests(result);
  describe_rim(result);

  const double limit = wear::spec_of(part).judging->boundaries[0].worsens_above;
  const bool judges_range =
      range == Range::judged || (range == Range::once_rim_is_done && result.rim_progress >= 1);
  const double shortfall =
      judges_range ? 100 - usual_shortfall - std::ranges::min(result.reach) : 0;
  result.falls_short = shortfall >= limit;
  const double fault =
      std::max({result.offset.value_or(0), result.jitter, result.falls_short ? shortfall : 0});
  // A stick that was never moved can show drift, but not that it returns to its centre.
  if (!rests_.empty() || fault >= limit) give_verdict(result, fault);
  result.advice = advice_for(result);
  return result;
}

}  // namespace detent::scoring
