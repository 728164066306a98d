#include "scoring/rests.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "wear/parts.hpp"

namespace detent::scoring {
namespace {

constexpr std::size_t days_remembered = 5;
constexpr std::size_t fewest_agreeing_days = 3;
constexpr std::chrono::days oldest_rest{60};
constexpr std::size_t most_places_a_day = 64;

// As shares of the travel.
constexpr double steady_within = 0.05;
constexpr double lain_on_from = 0.25;
constexpr double leaned_on_from = 0.7;
constexpr double held_at_edge_from = 0.92;

constexpr std::array<wear::Part, 2> both_triggers{wear::Part{"left_trigger"},
                                                  wear::Part{"right_trigger"}};

double apart(Point a, Point b = {}) { return std::hypot(a.x - b.x, a.y - b.y); }

double off_centre_for(wear::Part stick) {
  return wear::spec_of(stick).judging->boundaries[0].worsens_above / 100;
}

}  // namespace

// A stick that drifts far also comes back less exactly.
bool RestTracker::is_same_place(Point a, Point b) const {
  if (apart(a) < off_centre_ || apart(b) < off_centre_)
    return std::max(apart(a), apart(b)) < off_centre_;
  return apart(a, b) <= std::clamp(0.35 * apart(a), 0.04, 0.1);
}

void RestTracker::on_held() { latest_.reset(); }

bool RestTracker::on_look(input::LocalDay day, Point place, bool may_press_on_it) {
  if (std::exchange(today_, day) != day) {
    visited_.clear();
    if (!days_.empty() && days_.back().day == day) visited_.push_back({days_.back().rest, 1, true});
  }
  const std::optional<Point> before = std::exchange(latest_, place);
  const bool follows_look = std::exchange(has_looked_, true) && before;
  auto known = std::ranges::find_if(
      visited_, [&](const Visited& one) { return is_same_place(one.place, place); });
  if (known == visited_.end()) {
    if (visited_.size() == most_places_a_day)
      visited_.erase(std::ranges::min_element(visited_, {}, [](const Visited& one) {
        return std::pair{one.is_steady, one.arrivals};
      }));
    known = visited_.insert(visited_.end(), Visited{place});
  }
  const bool did_rest_by_itself = rests_by_itself();
  const bool has_arrived = !before || !is_same_place(*before, place);
  if (has_arrived || (known->arrivals == 0 && !may_press_on_it)) ++known->arrivals;
  if (follows_look && apart(*before, place) <= steady_within && !known->is_steady)
    *known = {place, known->arrivals, true};
  return choose_rest() || rests_by_itself() != did_rest_by_itself;
}

bool RestTracker::rests_by_itself() const {
  constexpr int fewest_arrivals = 3;
  if (days_.empty() || days_.back().day != today_) return false;
  const Point rest = days_.back().rest;
  const auto has_visited = [this](Point place, int times) {
    return std::ranges::any_of(visited_, [&](const Visited& one) {
      return one.arrivals >= times && is_same_place(one.place, place);
    });
  };
  return apart(rest) < lain_on_from && has_visited(rest, fewest_arrivals) && !has_visited({}, 0);
}

bool RestTracker::choose_rest() {
  const auto rank = [this](const Visited& one) {
    const bool counts = one.is_steady || apart(one.place) < off_centre_;
    return std::pair{counts ? one.arrivals : 0, -apart(one.place)};
  };
  const Visited& best = *std::ranges::max_element(visited_, {}, rank);
  if (rank(best).first == 0) return false;
  const bool has_today = !days_.empty() && days_.back().day == today_;
  if (has_today && is_same_place(days_.back().rest, best.place)) return false;
  // A clock that was set back leaves days that are still to come.
  std::erase_if(days_, [this](const Day& one) {
    return one.day >= today_ || today_ - one.day > oldest_rest;
  });
  if (days_.size() == days_remembered) days_.erase(days_.begin());
  days_.push_back({today_, best.place});
  return true;
}

std::vector<Point> RestTracker::agreed_rests(input::LocalDay today) const {
  if (days_.empty() || days_.back().day != today) return {};
  std::vector<Point> rests;
  for (const Day& one : days_) {
    if (is_same_place(days_.back().rest, one.rest)) rests.push_back(one.rest);
  }
  if (rests.size() < fewest_agreeing_days) rests.clear();
  return rests;
}

void RestTracker::restore(const Day& day) {
  if (days_.size() == days_remembered) days_.erase(days_.begin());
  days_.push_back(day);
  latest_ = day.rest;
}

ControllerRests::ControllerRests(std::span<const wear::RestingPlace> places) {
  for (const wear::Part stick : {wear::Part{"left_stick"}, wear::Part{"right_stick"}})
    parts_.emplace(stick, off_centre_for(stick));
  for (const wear::Part trigger : both_triggers)
    parts_.emplace(trigger, (highest_trigger_rest + 0.5) / 100);
  for (const auto& [part, day, x, y] : places) {
    if (parts_.contains(part)) parts_.at(part).restore({day, {x, y}});
  }
}

bool ControllerRests::on_look(input::LocalDay day, const input::Controls& controls) {
  // A driver gives zero for every axis until the controller's first report.
  const auto is_zero = [](const input::Axis& axis) { return axis.value.value_or(0) == 0; };
  if (std::ranges::all_of(controls.axes, is_zero)) return false;
  const ControllerResult seen =
      ControllerScorer{controls, {}}.finish(input::MonotonicTime{std::chrono::seconds{1}}, {});
  const bool may_lie_on_sticks = std::ranges::count_if(seen.sticks, [](const StickResult& stick) {
                                   return apart(stick.now) >= off_centre_for(stick.part);
                                 }) > 1;
  bool has_changed = false;
  const auto look = [&](wear::Part part, Point place, bool is_held) {
    RestTracker& tracker = parts_.at(part);
    if (is_held) return tracker.on_held();
    if (tracker.on_look(day, place, may_lie_on_sticks || apart(place) >= leaned_on_from))
      has_changed = true;
  };
  for (const StickResult& stick : seen.sticks)
    look(stick.part, stick.now, apart(stick.now) >= held_at_edge_from);
  for (std::size_t i = 0; i < seen.triggers.size(); ++i) {
    const double percent = seen.triggers[i].now;
    look(both_triggers.at(i), {percent / 100, 0}, !can_be_rest(percent));
  }
  return has_changed;
}

std::vector<wear::RestingPlace> ControllerRests::places() const {
  std::vector<wear::RestingPlace> all;
  for (const auto& [part, tracker] : parts_) {
    for (const auto& [day, rest] : tracker.days()) all.push_back({part, day, rest.x, rest.y});
  }
  return all;
}

}  // namespace detent::scoring
