#include "scoring/stick.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>

#include "scoring/findings.hpp"
#include "scoring/statistics.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"
#include "wear/verdict.hpp"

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

// A stick that keeps within this distance for this long is staying where it is.
constexpr double stay_radius = 0.15;
constexpr double shortest_stay_ms = 600;
// A thumb that holds a sound stick at its edge holds it further out than this.
constexpr double rim_from = 0.92;
// In percent. Reaching less far to one side is a fault.
constexpr double shortest_reach = 85;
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
  const wear::Health health{.part = result.part, .state = result.state};
  return wear::verdict_for(wear::with_findings(health, findings_of(result))).advice;
}

}  // namespace

StickResult stick_resting_at(wear::Part part, const std::vector<Point>& places) {
  const auto offset_of = [](Point place) { return to_tenth(100 * distance(place)); };
  const double offset = to_tenth(quantile_over(places, 0.5, offset_of));
  StickResult result{.part = part,
                     .now = places.back(),
                     .rests = places,
                     .offset = offset,
                     .worst_offset = quantile_over(places, 1, offset_of)};
  give_verdict(result, offset);
  result.drifts = wear::is_faulty(result.state);
  result.releases = {std::ssize(places), result.drifts ? std::ssize(places) : 0};
  result.dead_zone = static_cast<int>(std::ceil(result.worst_offset));
  result.advice = advice_for(result);
  return result;
}

void StickTracker::on_move(input::MonotonicTime at, Point place) {
  sample_until(at);
  stay_until(at);
  const bool is_first = !place_;
  if (is_first || distance(place, stay_.began_at) > stay_radius) {
    end_stay();
    stay_ = {.began_at = place, .is_first = is_first};
  }
  if (!is_first) follow_turning(*place_, place);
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

void StickTracker::follow_turning(Point from, Point to) {
  constexpr double longest_step = 0.2;  // a flick to another side jumps further
  constexpr double least_turning = 0.2;
  if (std::min(distance(from), distance(to)) < let_go_below) return;
  const double step = std::remainder(
      (std::atan2(to.y, to.x) - std::atan2(from.y, from.x)) / (2 * std::numbers::pi), 1);
  if (std::abs(step) < longest_step) turned_since_rest_ += step;
  if (std::abs(turned_since_rest_) < least_turning) return;
  has_turned_since_rest_ = true;
  if (!rests_.empty()) rests_.back().is_beside_turning = true;
}

void StickTracker::stay_until(input::MonotonicTime at) {
  const double ms = input::to_ms(at - std::exchange(moved_at_, at));
  if (!place_ || ms <= 0) return;
  stay_.weighted_sum.x += ms * place_->x;
  stay_.weighted_sum.y += ms * place_->y;
  stay_.ms += ms;
  if (was_pushed_) (distance(*place_) < let_go_below ? ms_near_ : ms_far_) += ms;
}

void StickTracker::end_stay() {
  if (stay_.ms < shortest_stay_ms) return;
  const Point place{stay_.weighted_sum.x / stay_.ms, stay_.weighted_sum.y / stay_.ms};
  if (distance(place) < let_go_below) return;
  const Rest rest{.place = place, .furthest = distance(place)};
  if (!stay_.is_first) {
    if (far_stays_.size() < most_rests) far_stays_.push_back(rest);
  } else if (distance(place, {-1, -1}) > 0.001) {  // which is a driver's zero on both axes
    untouched_ = rest;
  }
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
  rest.is_beside_turning = std::exchange(has_turned_since_rest_, false);
  turned_since_rest_ = 0;
  if (!was_pushed_) {
    untouched_ = rest;
  } else if (rests_.size() < most_rests) {
    rests_.push_back(rest);
  }
}

// A rest just before or after turning round the rim counts only where the other rests bear it out.
std::vector<StickTracker::Rest> StickTracker::rests_without_pauses() const {
  constexpr double margin = 0.05;
  std::optional<double> furthest_plain;
  double nearest = untouched_ ? distance(untouched_->place) : 1;
  for (const Rest& rest : rests_) {
    nearest = std::min(nearest, distance(rest.place));
    if (!rest.is_beside_turning)
      furthest_plain = std::max(furthest_plain.value_or(0), distance(rest.place));
  }
  std::vector<Rest> rests = rests_;
  std::erase_if(rests, [&](const Rest& rest) {
    return distance(rest.place) > furthest_plain.value_or(nearest) + margin;
  });
  return rests;
}

std::vector<StickTracker::Rest> StickTracker::releases() const {
  std::vector<Rest> rests = rests_without_pauses();
  const bool began_far = untouched_ && distance(untouched_->place) >= let_go_below;
  const bool hardly_returns = 6 * ms_near_ <= ms_far_;
  if (hardly_returns && (began_far || (rests.empty() && far_stays_.size() >= 3))) return far_stays_;

  // It may also stick only most of the time. Then it does so in one place, short of the rim.
  std::vector<Rest> sticking;
  for (const Rest& one : far_stays_) {
    if (one.furthest >= rim_from) continue;
    std::vector<Rest> alike;
    std::ranges::copy_if(far_stays_, std::back_inserter(alike), [&one](const Rest& other) {
      return distance(one.place, other.place) < 0.05;
    });
    if (alike.size() > sticking.size()) sticking = std::move(alike);
  }
  if (sticking.size() > std::max<std::size_t>(2, 2 * rests.size()))
    rests.insert(rests.end(), sticking.begin(), sticking.end());
  return rests;
}

void StickTracker::describe_rests(StickResult& result) const {
  const std::vector<Rest> released = releases();
  const std::vector<Rest> rests =
      released.empty() && untouched_ ? std::vector{*untouched_} : released;
  if (rests.empty()) return;
  const auto offset_of = [](const Rest& rest) { return to_tenth(100 * distance(rest.place)); };
  const double off_centre = wear::spec_of(result.part).judging->boundaries[0].worsens_above;
  result.releases = {std::ssize(released), std::ranges::count_if(released, [&](const Rest& rest) {
                       return offset_of(rest) >= off_centre;
                     })};
  result.offset = to_tenth(quantile_over(rests, 0.5, offset_of));
  result.worst_offset = quantile_over(rests, 1, offset_of);
  result.jitter = to_tenth(100 * quantile_over(rests, 0.5, &Rest::jitter));
  result.dead_zone =
      std::min(100, static_cast<int>(std::ceil(100 * quantile_over(rests, 1, &Rest::furthest))));
  for (const Rest& rest : rests) {
    result.rests.push_back(rest.place);
    for (const Rest& other : rests)
      result.spread = std::max(result.spread, 100 * distance(rest.place, other.place));
  }
}

void StickTracker::describe_rim(StickResult& result) const {
  constexpr double sectors_needed = 0.9 * rim_sectors;
  std::ranges::transform(reach_, result.reach.begin(),
                         [](double one) { return to_tenth(100 * one); });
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
  stay_until(end);
  end_stay();
  end_rest(end + rest_margin);
  StickResult result{.part = part, .now = place_.value_or(Point{})};
  describe_rests(result);
  describe_rim(result);

  const double limit = wear::spec_of(part).judging->boundaries[0].worsens_above;
  const bool judges_range =
      range == Range::judged || (range == Range::once_rim_is_done && result.rim_progress >= 1);
  const double reach = std::ranges::min(result.reach);
  const double shortfall = 100 - usual_shortfall - reach;
  result.falls_short = judges_range && reach < shortest_reach;
  result.drifts = std::max(result.offset.value_or(0), result.jitter) >= limit;
  const double fault =
      std::max({result.offset.value_or(0), result.jitter, result.falls_short ? shortfall : 0});
  // A stick that was never moved can show drift, but not that it returns to its centre.
  if (result.releases.uses > 0 || fault >= limit) give_verdict(result, fault);
  result.advice = advice_for(result);
  return result;
}

}  // namespace detent::scoring
