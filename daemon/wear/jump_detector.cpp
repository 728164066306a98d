#include "wear/jump_detector.hpp"

#include <algorithm>
#include <cstdlib>

#include "wear/link.hpp"
#include "wear/reversal.hpp"

namespace detent::wear {
namespace {

constexpr std::int32_t half_notch = input::notch / 2;
constexpr std::int32_t most_travel_kept = 4 * input::notch;

std::int32_t travel_of(const std::vector<input::Event>& events) {
  std::int32_t travel = 0;
  for (const input::Event& event : events) travel += std::abs(event.value);
  return travel;
}

}  // namespace

std::unique_ptr<Fault> JumpDetector::on_wheel(const input::Event& event, Findings& findings) {
  if (event.value == 0) return nullptr;
  if (event.at - last_forward_.at >= stroke_pause) phase_ = Phase::still;
  const bool goes_on = (event.value > 0) == (last_forward_.value > 0);

  if (phase_ != Phase::still && !goes_on) {
    back_.push_back(event);
    // Anything more is a whole reversed tick, or the hand's own turn.
    const bool is_small = back_.size() <= longest_false_run && travel_of(back_) < input::notch;
    phase_ = is_small ? Phase::going_back : Phase::still;
    return nullptr;
  }

  std::unique_ptr<Fault> fault;
  if (phase_ == Phase::going_back) fault = weigh(event, findings);
  if (phase_ == Phase::still || (!fault && travel_of(back_) >= half_notch)) travel_ = 0;
  travel_ = std::min(most_travel_kept, travel_ + std::abs(event.value));
  last_forward_ = event;
  back_.clear();
  phase_ = Phase::going_on;
  return fault;
}

std::unique_ptr<Fault> JumpDetector::weigh(const input::Event& resumed, Findings& findings) const {
  const std::int32_t jump = travel_of(back_);
  const input::MonotonicTime at = back_.front().at;
  std::optional<Reason> excuse;
  if (jump < half_notch) {
    excuse = Reason::settled_back;
  } else if (travel_ < 3 * jump / 2) {
    excuse = Reason::not_outnumbered;
  } else if (resumed.at - last_forward_.at > impossible_round_trip) {
    excuse = Reason::turned_by_hand;
  } else if (is_turn_late(resumed.at - last_forward_.at, std::nullopt, true)) {
    excuse = Reason::late_link;
  }
  if (excuse) {
    findings.on_dismissed({at, *excuse});
    return nullptr;
  }

  Evidence evidence{{last_forward_}, 1, back_.size()};
  evidence.events.insert(evidence.events.end(), back_.begin(), back_.end());
  evidence.events.push_back(resumed);
  return std::make_unique<Fault>(Fault{.at = at,
                                       .reason = Reason::jump_back,
                                       .up = resumed.value > 0,
                                       .certain = true,
                                       .weight = 1,
                                       .evidence = evidence,
                                       .window = back_.back().at - last_forward_.at});
}

}  // namespace detent::wear
