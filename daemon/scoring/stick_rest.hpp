#pragma once

#include <optional>
#include <span>
#include <vector>

#include "input/time.hpp"
#include "scoring/point.hpp"

// Where did a stick rest between two pushes? A thumb may lead it back, pause on the way, push it a
// little or hesitate in the next push, and none of that is the rest:
//
//   rim     ▔╲                      ╱▔
//             ╲___       ╱▔▔╲    ╱▔▔
//   centre        ╲━━━━━╱    ╲__╱        ━ is the rest
namespace detent::scoring {

// The time between the samples that a rest is found in.
inline constexpr input::Duration rest_step = std::chrono::milliseconds{20};

struct Rest {
  Point place;
  double jitter = 0;
  double furthest = 0;     // from the centre
  bool is_sprung = false;  // the stick fell straight to it. Any other rest may be a thumb's pause
  bool is_wandering = false;  // the stick kept moving round the place, as a thumb can make it
  double snapback = 0;        // how far it swung past the centre on its way
};

// `samples` begin when the stick has left the rim, and `has_fallen` if it did so too fast for a
// thumb. None if it never stayed anywhere.
std::optional<Rest> rest_in(std::span<const Point> samples, Point pushed_to, bool has_fallen);

// Which of two rests between the same two pushes is the stick's own.
Rest likelier_rest(const Rest& earlier, const Rest& later, Point pushed_to);

// Leaves out the rests that may be a thumb's, unless the others bear them out.
std::vector<Rest> without_pauses(const std::vector<Rest>& rests);

}  // namespace detent::scoring
