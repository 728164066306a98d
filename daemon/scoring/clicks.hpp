#pragma once

#include <vector>

#include "input/names.hpp"
#include "scoring/ranks.hpp"

namespace detent::scoring {

enum class Doubt : std::uint8_t { too_regular, too_fast, round_intervals, no_device };
constexpr auto names_of(Doubt /*tag*/) {
  return names("too_regular", "too_fast", "round_intervals", "no_device");
}

std::string_view explain(Doubt doubt);

struct ClickAttempt {
  std::vector<double> presses;  // at least one
  std::vector<double> releases;
  double length_ms = 0;
  double clock_step_ms = 0;
  bool is_touch = false;
};

struct ClickResult {
  std::vector<double> times;  // since the first click
  double seconds = 0;
  double cps = 0;
  bool is_touch = false;
  Standing standing;
  std::vector<Doubt> doubts;  // any makes it unverified
  int chatter = 0;
};

// The first press starts the clock and counts. A press at `length_ms` or later does not.
ClickResult score_clicks(const ClickAttempt& attempt);

}  // namespace detent::scoring
