#include "wear/ticks.hpp"

#include <algorithm>
#include <cstdlib>

namespace detent::wear {

[[gnu::flatten]] std::int32_t TickMaker::add(const input::Event& report, std::vector<Tick>& ticks) {
  if (report.value == 0) return 0;
  look_for_jump(report, ticks);
  const std::int32_t notches = notches_.add(report.value);
  if (notches != 0) ticks.push_back({report.at, static_cast<double>(notches)});
  return notches;
}

void TickMaker::look_for_jump(const input::Event& report, std::vector<Tick>& ticks) {
  const input::Duration since_forward = report.at - last_forward_.at;
  const bool goes_on = (report.value > 0) == (last_forward_.value > 0);
  if (!goes_on) {
    if (back_reports_++ == 0) back_.at = report.at;
    back_.value += report.value;
  }
  const std::int32_t jump = std::abs(back_.value);
  // Anything more is a whole reversed tick, or the hand's own turn.
  const bool is_small = back_reports_ <= longest_false_run && jump < input::notch;
  if (travel_ == 0 || since_forward >= stroke_pause || !is_small) {
    travel_ = 0;
  } else if (!goes_on) {
    return;
  } else if (jump >= input::notch / 2) {
    if (2 * travel_ >= 3 * jump && since_forward <= impossible_round_trip) {
      ticks.push_back({back_.at, 1.0 * back_.value / input::notch, true});
    } else {
      travel_ = 0;
    }
  }
  travel_ = std::min(4 * input::notch, travel_ + std::abs(report.value));
  last_forward_ = report;
  back_ = {};
  back_reports_ = 0;
}

}  // namespace detent::wear
