#pragma once

#include <map>
#include <span>

#include "scoring/controller.hpp"
#include "wear/resting_place.hpp"

// Where a controller's sticks and triggers rest, from a brief look every few minutes.
namespace detent::scoring {

// One stick, or one trigger, whose place has only an x. A day's rest is the place that the part
// came back to most often. A place off centre counts only if two looks in a row found it there.
class RestTracker {
 public:
  // From `off_centre` on, as a share of the travel, a place is no longer the centre.
  explicit RestTracker(double off_centre) : off_centre_{off_centre} {}

  // Where something `may_press_on_it`, a place counts only on the day that the part came to it.
  // Returns whether there is something new to store or to judge.
  bool on_look(input::LocalDay day, Point place, bool may_press_on_it);
  // For a look that found the part where only a hand holds it.
  void on_held();

  // Its latest rests, if today's is the same as those of two of the four days of use before it.
  [[nodiscard]] std::vector<Point> agreed_rests(input::LocalDay today) const;

  // Whether the part itself keeps to today's rest, and nothing that the controller lies on: it has
  // come back there again and again from elsewhere, was never at its centre, and is not as far out
  // as the controller's weight would press it.
  [[nodiscard]] bool rests_by_itself() const;

  struct Day {
    input::LocalDay day;
    Point rest;
  };
  // Oldest first.
  [[nodiscard]] const std::vector<Day>& days() const { return days_; }
  void restore(const Day& day);

 private:
  struct Visited {
    Point place;
    int arrivals = 0;
    bool is_steady = false;
  };

  [[nodiscard]] bool is_same_place(Point a, Point b) const;
  bool choose_rest();

  double off_centre_;
  std::vector<Day> days_;  // oldest first
  input::LocalDay today_;
  std::vector<Visited> visited_;  // today
  std::optional<Point> latest_;
  bool has_looked_ = false;  // so `latest_` is from the look before, and not from an earlier run
};

class ControllerRests {
 public:
  // `places` are oldest first.
  explicit ControllerRests(std::span<const wear::RestingPlace> places = {});

  // `controls` has each axis's present value. Returns whether `places` have changed.
  bool on_look(input::LocalDay day, const input::Controls& controls);

  [[nodiscard]] std::map<wear::Part, RestTracker>& parts() { return parts_; }
  [[nodiscard]] std::vector<wear::RestingPlace> places() const;

 private:
  std::map<wear::Part, RestTracker> parts_;
};

}  // namespace detent::scoring
