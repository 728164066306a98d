#pragma once

#include <span>
#include <string>
#include <vector>

namespace detent::wear {

// What a detector has learnt and keeps across a restart. Only that detector knows what it means.
// It is one line of text, and empty at first.
using DetectorState = std::string;

// For detectors whose state is a list of numbers.
DetectorState state_from(std::span<const double> numbers);

// Reads such a list in order. A number that is missing or out of range is replaced, so that a state
// from an earlier release, or a damaged one, does no harm.
class StateReader {
 public:
  explicit StateReader(const DetectorState& state);

  [[nodiscard]] bool has_more() const { return next_ < numbers_.size(); }
  [[nodiscard]] double take(double most, double otherwise = 0);
  [[nodiscard]] int take_whole(int most) { return static_cast<int>(take(most)); }

 private:
  std::vector<double> numbers_;
  std::size_t next_ = 0;
};

}  // namespace detent::wear
