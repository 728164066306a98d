#pragma once

#include <optional>
#include <span>
#include <vector>

#include "input/report.hpp"
#include "scoring/slips.hpp"

namespace detent::scoring {

struct SpeedAt {
  double ms = 0;     // since the first report
  double speed = 0;  // in counts a millisecond
};

// How well a mouse's sensor followed the hand.
struct Tracking {
  std::vector<SpeedAt> speeds;  // each a mean over about 9 ms, or three reports
  std::optional<SpeedAt> top;   // the highest of them that is clear of every slip
  std::vector<Slip> slips;
};

// `hz` is the polling rate, where one was found. None if the reports do not say which way they
// went.
std::optional<Tracking> score_tracking(std::span<const input::Report> reports,
                                       std::optional<double> hz);

}  // namespace detent::scoring
