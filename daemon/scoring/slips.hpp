#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "input/names.hpp"
#include "scoring/motion_steps.hpp"

// Finds motion that no hand made. A hand has weight, so its speed changes smoothly. It can be
// stopped at once by an obstacle, but it cannot be back at full speed at once.
//
//   jump        ▃▃▃▃▃█▃▃▃▃▃
//   lost track  ▆▆▆▁▂▁▁▂▆▆▆    the reports go on
//   reversal    ▆▅▄▂▁▂▄▅▆▆▆
//   obstacle    ▆▆▆▁▁▁▂▃▄▅▆
//   lift        ▆▆▆     ▆▆▆    no reports. `FreezeFinder` looks at these
namespace detent::scoring {

// In counts a millisecond: 6 cm a second at 800 CPI. Below it, counts are too coarse to judge.
inline constexpr double slowest_judged_speed = 2;

enum class SlipKind : std::uint8_t { lost_track, jump };
constexpr auto names_of(SlipKind /*tag*/) { return names("lost_track", "jump"); }

struct Slip {
  SlipKind kind{};
  double begin_ms = 0;  // since the first report
  double end_ms = 0;
};

// In order, and none overlaps another.
std::vector<Slip> find_slips(std::span<const input::Report> reports, const SteppedMotion& motion);

}  // namespace detent::scoring
