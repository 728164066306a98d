#pragma once

#include <optional>
#include <span>
#include <vector>

#include "input/time.hpp"
#include "wear/health.hpp"

namespace detent::wear {

struct DayTally {
  input::LocalDay day;
  Tally tally;
};

enum class Direction : std::uint8_t { unknown, steady, worsening, improving };
constexpr auto names_of(Direction /*tag*/) {
  return names("unknown", "steady", "worsening", "improving");
}

struct DayRange {
  input::LocalDay earliest;
  input::LocalDay latest;
};

struct Outlook {
  Direction direction = Direction::unknown;
  std::optional<DayRange> failing;  // holds at least nine times in ten
  std::size_t days = 0;             // of use that it goes by
  // While there is too little use since a fix: its day, and where things were heading until then.
  std::optional<input::LocalDay> fixed_on;
  Direction before_fix = Direction::unknown;
  std::optional<input::LocalDay> last_used_on;  // only for a part that is no longer in use
};

// How far back an outlook looks.
inline constexpr std::chrono::days outlook_span{120};

// A part that has not been used for longer is taken to lie in a drawer.
inline constexpr std::chrono::days longest_break{14};

// The latest of these days that fit into `outlook_span`. Nothing wears in a drawer, so the span
// ends on the last day of use, and longer breaks are cut out of it. Both lists are oldest first.
std::vector<DayTally> latest_use(std::span<const DayTally> days);

// `days` are the `latest_use` since the last fix.
// `failing_rate` is in faults per 1,000 uses.
Outlook outlook_for(std::span<const DayTally> days, double failing_rate);

}  // namespace detent::wear
