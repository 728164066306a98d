#pragma once

#include <memory>
#include <vector>

#include "wear/detector.hpp"

namespace detent::wear {

// Finds false steps of a high-resolution wheel that are too small to make a whole reversed notch.
// libinput passes movement on from half a notch, so a jump back of that size reaches programs.
//
//   jump       ────────╮╭──────    half a notch or more, in mid-stroke: a glitch
//   settling   ────────╮           smaller, slower or at the end of a stroke: no glitch
class JumpDetector {
 public:
  // Returns the fault that this report completes, if any. It is a pointer, because even an empty
  // optional of that size takes time to make, and this runs for every report.
  [[nodiscard]] std::unique_ptr<Fault> on_wheel(const input::Event& event, Findings& findings);
  void reset() { *this = {}; }

 private:
  enum class Phase : std::uint8_t { still, going_on, going_back };

  [[nodiscard]] std::unique_ptr<Fault> weigh(const input::Event& resumed, Findings& findings) const;

  Phase phase_ = Phase::still;
  input::Event last_forward_;
  std::int32_t travel_ = 0;         // forward in this stroke, up to a few notches
  std::vector<input::Event> back_;  // the reports against the stroke
};

}  // namespace detent::wear
