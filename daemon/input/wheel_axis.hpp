#pragma once

#include <algorithm>
#include <cstdint>

#include "input/event.hpp"

namespace detent::input {

// Linux reports one wheel twice: in whole notches and in 120ths. This turns the two streams into
// one. It goes by what arrives, since some wheels announce the fine stream and never send it.
class WheelAxis {
 public:
  void add_notches(std::int32_t notches) { coarse_ += std::int64_t{notches} * notch; }
  void add_fine(std::int32_t delta) {
    fine_ += delta;
    sends_fine_ = true;
  }

  // The travel of the report that just ended, at 120 a notch.
  [[nodiscard]] std::int32_t end_report() {
    const std::int64_t delta = sends_fine_ ? fine_ : coarse_;
    coarse_ = fine_ = 0;
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(delta, -largest_delta, largest_delta));
  }

 private:
  std::int64_t coarse_ = 0;
  std::int64_t fine_ = 0;
  bool sends_fine_ = false;
};

}  // namespace detent::input
