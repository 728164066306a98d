#pragma once

#include "input/time.hpp"

// The system's clocks. Services ask their event loop instead, whose clock a test can set.
namespace detent::input {

// On Linux this is the clock of the kernel's input events, and on Windows the performance counter.
inline MonotonicTime monotonic_now() {
  return std::chrono::floor<Duration>(std::chrono::steady_clock::now());
}

inline UtcTime utc_now() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

}  // namespace detent::input
