#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "input/event.hpp"

namespace detent::wear {

// Turns wheel deltas of any size into whole notches. Like a gear with backlash, it changes
// direction only after a full notch of travel back from the furthest point, so a high-resolution
// wheel that settles or trembles makes no reversed tick, and loses no travel either.
class NotchCounter {
 public:
  // The signed number of notches that this delta completes.
  [[nodiscard]] std::int32_t add(std::int32_t delta) {
    // An ordinary wheel sends nothing but single notches, for which the rest comes to this.
    if (position_ == 0 && furthest_ == 0 && std::abs(delta) == input::notch)
      return direction_ = delta > 0 ? 1 : -1;
    position_ += delta * direction_;
    furthest_ = std::max(furthest_, position_);
    if (furthest_ - position_ >= input::notch) {
      position_ = furthest_ - position_;
      direction_ = -direction_;
    }
    const std::int32_t whole = std::max(position_, 0) / input::notch;
    if (whole > 0) furthest_ = position_ -= whole * input::notch;
    return whole * direction_;
  }

 private:
  std::int32_t direction_ = 1;
  // Both measured along `direction_`, from the last whole notch.
  std::int32_t position_ = 0;
  std::int32_t furthest_ = 0;
};

}  // namespace detent::wear
