#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "input/time.hpp"
#include "wear/health.hpp"

namespace detent::scoring {

// A stick's place: each axis goes from -1 to 1, and y is positive downwards.
struct Point {
  double x = 0;
  double y = 0;
};

inline constexpr std::size_t rim_sectors = 32;

// Fewer releases of a stick than this cannot show that it is sound.
inline constexpr std::int64_t fewest_releases = 3;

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
  std::array<double, 4> reach{};          // left, right, up and down
  std::array<double, rim_sectors> rim{};  // the furthest reach, clockwise from the right
  double rim_progress = 0;                // 1 after two whole turns
  std::optional<double> circularity_error;
  bool has_square_gate = false;
  bool falls_short = false;  // of the rim
  bool drifts = false;       // by its offset or by its jitter
  wear::State state = wear::State::learning;
  std::optional<int> score;
  std::string advice;
};

// For a stick that was seen resting in these places, with nobody asked to move it.
StickResult stick_resting_at(wear::Part part, const std::vector<Point>& places);

// Follows one stick in constant memory, and finds where it rests after each release:
//
//   rim     ╱▔▔╲            ╱▔▔
//   centre ╱    ╲┄┄━━━━━━┄┄╱       ━ is the rest: without the spring's swing and the next push
//
// A stick that stays far out looks like one that a thumb holds there. Such stays are kept apart,
// and count as its rests only if it hardly ever comes back.
class StickTracker {
 public:
  void on_move(input::MonotonicTime at, Point place);

  enum class Range : std::uint8_t {
    unjudged,  // nobody was asked to reach the rim
    once_rim_is_done,
    judged,  // the user says that it goes no further
  };

  // The stick is taken to have stayed where it is until `end`.
  [[nodiscard]] StickResult finish(wear::Part part, input::MonotonicTime end, Range range);

 private:
  struct Rest {
    Point place;
    double jitter = 0;
    double furthest = 0;             // from the centre
    bool is_beside_turning = false;  // so it may be a thumb's pause
  };

  // A time for which the stick keeps near one place.
  struct Stay {
    Point began_at;
    bool is_first = false;
    Point weighted_sum;
    double ms = 0;
  };

  void follow_rim(Point place);
  void follow_turning(Point from, Point to);
  void stay_until(input::MonotonicTime at);
  void end_stay();
  [[nodiscard]] std::vector<Rest> rests_without_pauses() const;
  [[nodiscard]] std::vector<Rest> releases() const;
  void sample_until(input::MonotonicTime at);
  void end_rest(input::MonotonicTime at);
  void describe_rests(StickResult& result) const;
  void describe_rim(StickResult& result) const;

  std::optional<Point> place_;
  bool was_pushed_ = false;
  std::optional<input::MonotonicTime> let_go_at_;
  std::vector<Point> samples_;  // since then, at even steps
  std::vector<Rest> rests_;
  std::optional<Rest> untouched_;  // before the first push
  double turned_since_rest_ = 0;   // along the rim, in turns, with their direction
  bool has_turned_since_rest_ = false;

  input::MonotonicTime moved_at_;
  Stay stay_;
  std::vector<Rest> far_stays_;
  double ms_near_ = 0;  // both since the first push
  double ms_far_ = 0;
  std::array<double, 4> reach_{};
  std::array<double, rim_sectors> rim_{};
  std::optional<double> angle_;
  double turned_ = 0;
};

}  // namespace detent::scoring
