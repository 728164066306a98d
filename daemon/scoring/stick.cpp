#include "scoring/stick.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "scoring/findings.hpp"
#include "scoring/statistics.hpp"
#include "scoring/wheel_result.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"
#include "wear/verdict.hpp"

namespace detent::scoring {
namespace {

using namespace std::chrono_literals;

// A stick that rests near `let_go_below` crosses it with every tremble, so a push must go further,
// unless it comes from well inside.
constexpr double let_go_below = 0.7;
constexpr double pushed_from = 0.8;
constexpr double well_inside = 0.5;

// A spring takes a stick off the rim within the first, and has swung it past the centre within the
// second.
constexpr input::Duration longest_drop = 40ms;
constexpr input::Duration longest_swing = 80ms;

constexpr std::size_t most_visit_samples = 150;
constexpr std::size_t most_rests = 200;

// A stick that keeps within this distance for this long is staying where it is.
constexpr double stay_radius = 0.15;
constexpr double shortest_stay_ms = 600;
// A thumb that holds a sound stick at its edge holds it further out than this.
constexpr double rim_from = 0.92;

double percent_off(Point place) { return to_tenth(100 * distance(place)); }

// A stick that was never let go can show a fault, but not that it returns to its centre.
void give_verdict(StickResult& result) {
  const wear::Health found = wear::with_findings({.part = result.part}, findings_of(result));
  if (result.releases.uses == 0 && !wear::is_faulty(found.state)) {
    result.advice = "Push the stick to its edge, let go, and wait a second. Do that a few times.";
    return;
  }
  const double drift = std::max(result.offset.value_or(0), result.jitter);
  result.score = std::min(score_for_stick(result.part, drift), found.score.value_or(100));
  result.state = state_for(*result.score);
  const wear::Health sound{.part = result.part, .state = result.state};
  result.advice = wear::verdict_for(wear::is_faulty(found.state) ? found : sound).advice;
}

// Takes out the few rests that are far from the centre where the others are not, and gives the
// furthest.
std::optional<double> take_strays(std::vector<Rest>& rests, const wear::Boundaries& boundaries) {
  const auto offset_of = [](const Rest& rest) { return percent_off(rest.place); };
  const auto is_stray = [&](const Rest& rest) {
    return offset_of(rest) >= boundaries.back().worsens_above;
  };
  const auto strays = std::ranges::count_if(rests, is_stray);
  const auto centred = std::ranges::count_if(
      rests, [&](const Rest& rest) { return offset_of(rest) < boundaries.front().worsens_above; });
  if (strays == 0 || strays > centred || (strays > 2 && 3 * strays >= std::ssize(rests)))
    return std::nullopt;
  const double furthest = quantile_over(rests, 1, offset_of);
  std::erase_if(rests, is_stray);
  return furthest;
}

}  // namespace

// The score falls in straight lines through the boundaries of the states.
int score_for_stick(wear::Part part, double percent) {
  const wear::Boundaries& boundaries = wear::spec_of(part).judging->boundaries;
  const std::array<double, 5> faults{0, boundaries[0].worsens_above, boundaries[1].worsens_above,
                                     boundaries[2].worsens_above, 100};
  constexpr std::array<double, 5> scores{100, 90, 70, 60, 0};
  std::size_t band = 0;
  while (band < boundaries.size() && percent >= faults.at(band + 1)) ++band;
  const double share = (percent - faults.at(band)) / (faults.at(band + 1) - faults.at(band));
  return wear::score_within(
      static_cast<wear::State>(static_cast<std::size_t>(wear::State::healthy) + band),
      static_cast<int>(std::lerp(scores.at(band), scores.at(band + 1), share)));
}

StickResult stick_resting_at(wear::Part part, const std::vector<Point>& places) {
  StickResult result{.part = part,
                     .now = places.back(),
                     .releases = {std::ssize(places)},
                     .rests = places,
                     .offset = to_tenth(quantile_over(places, 0.5, percent_off)),
                     .worst_offset = quantile_over(places, 1, percent_off)};
  result.dead_zone = static_cast<int>(std::ceil(result.worst_offset));
  give_verdict(result);
  if (wear::is_faulty(result.state)) result.releases.faults = result.releases.uses;
  return result;
}

void StickTracker::on_move(const Move& move) {
  jumps_.on_move(move, [this](const Move& kept) { follow(kept); });
}

void StickTracker::follow(const Move& move) {
  sample_until(move.at);
  stay_until(move.at);
  // The first value may be a driver's zero, from before the controller's first report.
  const bool is_first = !place_;
  if (is_first || distance(move.place, stay_.began_at) > stay_radius) {
    end_stay();
    stay_ = {.began_at = move.place, .is_first = is_first};
  }
  if (!is_first) {
    follow_turning(*place_, move.place);
    reach_.on_move(move);
    if (!visit_ && distance(*place_) >= 0.9 * push_peak_) at_rim_ = {move.at, *place_};
  }
  place_ = move.place;
  follow_visit(move, is_first);
}

void StickTracker::follow_visit(const Move& move, bool is_first) {
  const double out = distance(move.place);
  if (out >= (visit_ && visit_->nearest > well_inside ? pushed_from : let_go_below)) {
    if (visit_ && visit_->has_fallen && move.at - visit_->began_at <= longest_swing)
      swinging_ = std::exchange(visit_, {});
    end_visit();
    push_peak_ = std::max(push_peak_, std::min(out, 1.0));
    was_pushed_ = was_pushed_ || !is_first;
    return;
  }
  if (auto before = std::exchange(swinging_, {});
      before && move.at - before->began_at <= longest_swing) {
    before->swing = std::exchange(push_peak_, 0);
    if (along(at_rim_.place, before->pushed_to) < 0) visit_ = std::move(before);
  }
  if (!visit_) {
    visit_ = {.began_at = move.at, .sampled_until = move.at};
    if (was_pushed_) {
      visit_->pushed_to = at_rim_.place;
      visit_->has_fallen = move.at - at_rim_.at <= longest_drop;
    }
    push_peak_ = 0;
  }
  visit_->nearest = std::min(visit_->nearest, out);
  if (move.at - visit_->began_at <= longest_swing)
    visit_->swing = std::max(visit_->swing, -along(move.place, visit_->pushed_to));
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
  if (!rests_.empty()) rests_.back().is_sprung = false;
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
  if (!visit_ || rests_.size() == most_rests) return;
  const auto due = (at - visit_->sampled_until + rest_step - 1us) / rest_step;
  if (due <= 0) return;
  visit_->sampled_until += due * rest_step;
  visit_->samples.insert(visit_->samples.end(),
                         std::min(most_visit_samples, static_cast<std::size_t>(due)), *place_);
  if (visit_->samples.size() >= most_visit_samples) use_up_samples();
}

void StickTracker::use_up_samples() {
  Visit& visit = *visit_;
  const auto found =
      rest_in(visit.samples, visit.pushed_to, std::exchange(visit.has_fallen, false));
  if (found) visit.rest = visit.rest ? likelier_rest(*visit.rest, *found, visit.pushed_to) : *found;
  visit.samples.clear();
}

void StickTracker::end_visit() {
  if (!visit_) return;
  use_up_samples();
  const Visit visit = *std::exchange(visit_, {});
  if (!visit.rest) return;
  Rest rest = *visit.rest;
  // A stick that rests or trembles on the far side of the centre has not swung there.
  const double rests_past = std::max(0.0, -along(rest.place, visit.pushed_to));
  rest.snapback = std::max(0.0, visit.swing - rests_past - rest.jitter);
  if (std::exchange(has_turned_since_rest_, false)) rest.is_sprung = false;
  turned_since_rest_ = 0;
  if (!was_pushed_) {
    untouched_ = rest;
  } else if (rests_.size() < most_rests) {
    rests_.push_back(rest);
  }
}

std::vector<Rest> StickTracker::releases() const {
  std::vector<Rest> rests = without_pauses(rests_);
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
  const wear::Boundaries& boundaries = wear::spec_of(result.part).judging->boundaries;
  std::vector<Rest> rests = releases();
  result.stray_rest = take_strays(rests, boundaries);
  const auto offset_of = [](const Rest& rest) { return percent_off(rest.place); };
  result.releases = {std::ssize(rests), std::ranges::count_if(rests, [&](const Rest& rest) {
                       return offset_of(rest) >= boundaries.front().worsens_above;
                     })};
  if (rests.empty() && rests_.empty() && untouched_) rests = {*untouched_};
  if (rests.empty()) return;
  result.offset = to_tenth(quantile_over(rests, 0.5, offset_of));
  result.worst_offset = quantile_over(rests, 1, offset_of);
  result.jitter = to_tenth(100 * quantile_over(rests, 0.5, &Rest::jitter));
  result.dead_zone =
      std::min(100, static_cast<int>(std::ceil(100 * quantile_over(rests, 1, &Rest::furthest))));
  for (const Rest& rest : rests) {
    result.rests.push_back(rest.place);
    for (const Rest& other : rests)
      result.spread = std::max(result.spread, 100 * distance(rest.place, other.place));
    if (!rest.is_sprung) continue;
    const double snapback = to_tenth(100 * rest.snapback);
    result.falls += {1, snapback >= faulty_snapback ? 1 : 0};
    result.snapback = std::max(result.snapback, snapback);
  }
}

StickResult StickTracker::finish(wear::Part part, input::MonotonicTime end,
                                 ReachTracker::Asked asked) {
  jumps_.finish([this](const Move& kept) { follow(kept); });
  sample_until(end);
  stay_until(end);
  end_stay();
  end_visit();
  StickResult result{.part = part, .now = place_.value_or(Point{}), .jumps = jumps_.jumps()};
  describe_rests(result);
  result.reach = reach_.finish(end, asked, result.worst_offset + result.jitter);
  give_verdict(result);
  return result;
}

}  // namespace detent::scoring
