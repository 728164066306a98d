#pragma once

#include <algorithm>
#include <cstdint>

#include "input/time.hpp"

namespace detent::input {

enum class ReportKind : std::uint8_t {
  moved,     // a pointer, a stick or a controller's button
  key_down,  // which key is never known
  key_up,
  raw,   // from a controller's HID node, changed or not
  lost,  // a buffer of ours overflowed here
};

// One report at full rate. These exist only while a test or a rate sample holds a lease, and are a
// type apart from `Event` so that they cannot reach the detectors or the database.
struct Report {
  MonotonicTime at;
  ReportKind kind{};
  std::uint16_t travel = 0;  // a pointer's counts on its faster axis; 0 where that is unknown
  // Its counts to the right and downwards; both 0 where that is unknown.
  std::int16_t x = 0;
  std::int16_t y = 0;
};

// A pointer's report. Counts beyond what a mouse can send are cut off.
constexpr Report moved_by(MonotonicTime at, std::int64_t right, std::int64_t down) {
  constexpr std::int64_t most = 0x7fff;
  const auto x = static_cast<std::int16_t>(std::clamp(right, -most, most));
  const auto y = static_cast<std::int16_t>(std::clamp(down, -most, most));
  return {at, ReportKind::moved, static_cast<std::uint16_t>(std::max<int>({x, -x, y, -y})), x, y};
}

// Of one device: a minute at 8,000 Hz, with room to spare. Later reports are not kept.
inline constexpr std::size_t most_reports = 600'000;

}  // namespace detent::input
