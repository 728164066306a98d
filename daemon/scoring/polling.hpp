#pragma once

#include <optional>
#include <span>
#include <vector>

#include "input/names.hpp"
#include "input/report.hpp"
#include "scoring/freezes.hpp"
#include "scoring/tracking.hpp"

namespace detent::scoring {

enum class PollingVerdict : std::uint8_t { measured, too_few, too_slow };
constexpr auto names_of(PollingVerdict /*tag*/) { return names("measured", "too_few", "too_slow"); }

// Of the intervals in milliseconds, without the hand's pauses.
struct Spread {
  double jitter = 0;  // the standard deviation
  double p1 = 0;
  double median = 0;
  double p99 = 0;
  double longest = 0;
  double bin_width = 0;
  std::vector<std::int64_t> histogram;  // from zero; the last bin takes all that is longer
};

struct PollingResult {
  PollingVerdict verdict = PollingVerdict::too_few;
  std::int64_t reports = 0;
  std::optional<int> nominal_hz;  // none for a rate that is not near USB's or Bluetooth's
  std::optional<double> measured_hz;
  std::int64_t missed = 0;  // that the device did not send
  std::int64_t lost = 0;    // that we were too slow to read
  std::optional<Spread> spread;
  input::MonotonicTime began;
  std::optional<Freezes> freezes;    // none for a controller, whose stick can stop dead
  std::optional<Tracking> tracking;  // only from `score_mouse_polling`
};

// From every report of a mouse or a controller, in order.
PollingResult score_polling(std::span<const input::Report> reports);

// The same, with how well the sensor followed the hand.
PollingResult score_mouse_polling(std::span<const input::Report> reports);

}  // namespace detent::scoring
