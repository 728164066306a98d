#pragma once

#include <algorithm>
#include <optional>

#include "input/time.hpp"

namespace detent::wear {

// One knock can make many false ticks, so what one stroke can prove is limited. Scrolling that
// never pauses is taken as strokes of half a second.
class StrokeLimit {
 public:
  // Returns as much of `evidence` as this stroke may still give, where its limit is 1.
  double allow(input::MonotonicTime at, double evidence) {
    if (!began_at_ || std::chrono::abs(at - *began_at_) >= std::chrono::milliseconds{500}) {
      began_at_ = at;
      left_ = 1;
    }
    evidence = std::min(evidence, left_);
    left_ -= evidence;
    return evidence;
  }

 private:
  std::optional<input::MonotonicTime> began_at_;
  double left_ = 1;
};

}  // namespace detent::wear
