#pragma once

#include <optional>

#include "input/time.hpp"

namespace detent::wear {

// One press of a button or a key.
struct Press {
  input::MonotonicTime down;
  std::optional<input::MonotonicTime> up;

  // A press that is still held counts as a long one.
  [[nodiscard]] input::Duration length() const { return up ? *up - down : std::chrono::hours{1}; }
};

// Two presses of one button or key, one after the other.
struct PressPair {
  input::Duration first;
  input::Duration gap;
  input::Duration second;
};

// The first must have been let go.
inline PressPair pair_of(const Press& first, const Press& second) {
  return {first.length(), second.down - *first.up, second.length()};
}

}  // namespace detent::wear
