#pragma once

#include <array>
#include <chrono>
#include <utility>

#include "wear/ticks.hpp"

namespace detent::wear {

// Learns from a wheel's ticks how finely their times were taken. Through a remote desktop the clock
// moves in steps of about 110 ms. Two ticks with one timestamp are then as far apart as a step, for
// all that anyone knows. Such a clock shows in two ways: ticks that go the same way share their
// time, and hardly any other gap is shorter than the step.
class ClockStep {
 public:
  void on_gap(input::Duration gap, bool turns) {
    if (gap == input::Duration::zero()) {
      is_needed_ = true;
      has_shared_time_ = has_shared_time_ || !turns;
    } else if (is_needed_ && gap <= longest_telling_gap) {
      if (gap < shortest_.back()) keep_short(gap);
      if (gap != last_gap_ && gap.count() % 1000 != 0) ++odd_gaps_;
      last_gap_ = gap;
      if (++gaps_ == gaps_in_sample) end_sample();
    }
  }

  // Zero until a step has shown that is long enough to hide a turn of the hand.
  [[nodiscard]] input::Duration step() const { return step_; }
  // Whether the times are surely finer than a millisecond.
  [[nodiscard]] bool is_fine() const { return is_fine_; }

 private:
  static constexpr int gaps_in_sample = 80;
  static constexpr input::Duration longest_telling_gap = std::chrono::milliseconds{400};
  static constexpr input::Duration longest_step = std::chrono::milliseconds{125};
  static constexpr std::array<input::Duration, 6> none_yet{
      longest_step, longest_step, longest_step, longest_step, longest_step, longest_step};

  void keep_short(input::Duration gap) {
    for (input::Duration& kept : shortest_) {
      if (gap < kept) std::swap(gap, kept);
    }
  }

  void end_sample() {
    const bool is_coarse = has_shared_time_ && shortest_.back() > impossible_turn;
    step_ = is_coarse ? shortest_.back() : input::Duration{};
    is_fine_ = 4 * odd_gaps_ > 3 * gaps_;
    shortest_ = none_yet;
    gaps_ = odd_gaps_ = 0;
  }

  std::array<input::Duration, 6> shortest_ = none_yet;  // of this sample, in order
  input::Duration last_gap_{};
  int gaps_ = 0;
  int odd_gaps_ = 0;
  bool is_needed_ = false;        // two ticks have shared a timestamp
  bool has_shared_time_ = false;  // and they went the same way
  input::Duration step_{};
  bool is_fine_ = false;
};

}  // namespace detent::wear
