#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/time.hpp"
#include "scoring/stick_reach.hpp"
#include "scoring/stick_rest.hpp"
#include "wear/health.hpp"

namespace detent::scoring {

// Fewer releases of a stick than this cannot show that it is sound.
inline constexpr std::int64_t fewest_releases = 3;

// In percent. Games turn round when a stick swings this far past the centre.
inline constexpr double faulty_snapback = 30;

// Distances are in percent of the full travel from the centre.
struct StickResult {
  wear::Part part;
  Point now;
  wear::Tally releases;  // its faults are the ones that rested off centre
  std::vector<Point> rests;
  std::optional<double> offset;  // the median; none until it has been at rest
  double worst_offset = 0;
  double spread = 0;
  double jitter = 0;
  int dead_zone = 0;
  std::optional<double> stray_rest;  // far from its other rests, so perhaps a thumb held it there
  Reach reach;
  std::int64_t jumps = 0;
  wear::Tally falls;    // the releases with no thumb on it. Its faults are those that snapped back
  double snapback = 0;  // the furthest swing past the centre
  wear::State state = wear::State::learning;
  std::optional<int> score;
  std::string advice;
};

// The score of a stick that rests, trembles or falls short by so many percent.
int score_for_stick(wear::Part part, double percent);

// For a stick that was seen resting in these places, with nobody asked to move it.
StickResult stick_resting_at(wear::Part part, const std::vector<Point>& places);

// Follows one stick in constant memory, and finds where it rests after each push.
//
// A stick that stays far out looks like one that a thumb holds there. Such stays are kept apart,
// and count as its rests only if it hardly ever comes back.
class StickTracker {
 public:
  void on_move(const Move& move);

  // The stick is taken to have stayed where it is until `end`.
  [[nodiscard]] StickResult finish(wear::Part part, input::MonotonicTime end,
                                   ReachTracker::Asked asked);

 private:
  // The time between two pushes.
  struct Visit {
    input::MonotonicTime began_at;
    Point pushed_to{1, 0};
    bool has_fallen = false;
    double nearest = 1;  // to the centre
    double swing = 0;    // past the centre, just after the fall
    input::MonotonicTime sampled_until;
    std::vector<Point> samples;
    std::optional<Rest> rest;  // in earlier samples
  };

  // A time for which the stick keeps near one place.
  struct Stay {
    Point began_at;
    bool is_first = false;
    Point weighted_sum;
    double ms = 0;
  };

  void follow(const Move& move);
  void follow_visit(const Move& move, bool is_first);
  void follow_turning(Point from, Point to);
  void stay_until(input::MonotonicTime at);
  void end_stay();
  void sample_until(input::MonotonicTime at);
  void use_up_samples();
  void end_visit();
  [[nodiscard]] std::vector<Rest> releases() const;
  void describe_rests(StickResult& result) const;

  JumpFilter jumps_;
  ReachTracker reach_;
  std::optional<Point> place_;
  bool was_pushed_ = false;
  double push_peak_ = 0;
  Move at_rim_;  // where and when it was last about as far out as in the rest of this push
  std::optional<Visit> visit_;
  std::optional<Visit> swinging_;  // one that goes on if the stick has only swung to the far rim
  std::vector<Rest> rests_;
  std::optional<Rest> untouched_;  // before the first push
  double turned_since_rest_ = 0;   // along the rim, in turns, with their direction
  bool has_turned_since_rest_ = false;

  input::MonotonicTime moved_at_;
  Stay stay_;
  std::vector<Rest> far_stays_;
  double ms_near_ = 0;  // both since the first push
  double ms_far_ = 0;
};

}  // namespace detent::scoring
