#include "wear/wheel_habits.hpp"

#include <cmath>
#include <utility>

namespace detent::wear {

constexpr double turn_memory = 32;  // in ticks
constexpr double queue_memory = 200;

void WheelHabits::on_tick() {
  turn_share *= 1 - 1 / turn_memory;
  queued_share *= 1 - 1 / queue_memory;
}

void WheelHabits::on_turns(int count) {
  turn_share = std::min(1.0, turn_share + count / turn_memory);
}

void WheelHabits::weigh(Fault& fault, const Estimate& in, const Estimate& out) {
  const auto& [ticks, first, count] = fault.evidence;
  const auto goes_on = [&fault](const input::Event& tick) { return (tick.value > 0) == fault.up; };
  const auto with = static_cast<std::size_t>(std::ranges::count_if(ticks, goes_on));
  const std::size_t others = ticks.size() - with - count;
  const std::size_t beyond = first + count + 1;
  const bool is_rocking = (first > 1 && !goes_on(ticks[first - 2])) ||
                          (beyond < ticks.size() && !goes_on(ticks[beyond]));
  const bool is_in_page = with >= page_ticks && with >= 3 * others + count && !is_rocking;
  const bool is_round_trip = first > 0 && beyond <= ticks.size();
  const double surprise = -std::log(std::min(in.chance_by_hand, out.chance_by_hand));
  const bool is_quick_trip = surprise >= 7 && others == 0 && with >= 3;
  const bool is_jump = std::abs(ticks[first].value) < input::notch;
  const bool is_queued = in.turn == Reason::late_link || out.turn == Reason::late_link;
  const bool is_same_queue = is_queued && queues.allow(fault.at, 1) == 0;
  if (is_queued && !is_same_queue) queued_share += 1 / queue_memory;
  // A bad link squeezes the turns of under 3% of even a player's ticks.
  const bool is_beyond_play = is_jump || in.turn == Reason::quick_turn ||
                              out.turn == Reason::quick_turn || (is_queued && queued_share > 0.03);
  if (!is_beyond_play && !is_quick_trip && !is_in_page && !is_same_queue)
    on_turns(is_round_trip ? 2 : 1);
  // A reader turns on about one tick in twenty, and a player on one in three.
  const bool is_restless = turn_share > 0.18;

  if (is_restless && !is_beyond_play) {
    fault.reason = Reason::restless_hand;
  } else if (is_beyond_play || is_queued || is_quick_trip) {
    fault.reason = is_beyond_play || is_queued ? Reason::quick_turn : Reason::quick_round_trip;
    if (is_jump) fault.reason = Reason::jump_back;
    const double most = is_restless ? 0.7 : with > 1 ? 1 : 0.8;
    fault.weight = std::clamp((surprise - 0.5) / 3, 0.0, most);
    fault.certain = surprise >= 7 && with > 1;
  } else if (is_rocking || with < 3 * (others + count)) {
    fault.reason = Reason::not_outnumbered;
  } else if (!is_round_trip || (in.turn == Reason::between_flicks && out.turn == in.turn)) {
    fault.reason = Reason::between_flicks;
  } else if (is_in_page || std::exchange(is_reading, false)) {
    fault.reason = Reason::slow_round_trip;
    fault.weight = (is_in_page ? 0.77 : 0.5) * std::clamp((surprise - 0.5) / 6.5, 0.0, 1.0);
  } else {
    fault.reason = Reason::picking;
  }
}

}  // namespace detent::wear
