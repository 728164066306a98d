#pragma once

#include <cstdint>
#include <random>

#include "input/time.hpp"

namespace detent::recordings {

// Seeded randomness that gives the same numbers with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_{seed} {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  // Both ends included.
  int whole(int low, int high) { return low + static_cast<int>(between(0, high - low + 1)); }
  bool chance(double probability) { return between(0, 1) < probability; }
  input::Duration ms(double low, double high) {
    return input::Duration{static_cast<std::int64_t>(1000 * between(low, high))};
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace detent::recordings
