#include "wear/wheel_habits.hpp"

#include <cmath>
#include <utility>

namespace detent::wear {
namespace {

// What the ticks on both sides of a false run are like.
struct TicksAround {
  explicit TicksAround(const Fault& fault) {
    const auto& [ticks, first, count] = fault.evidence;
    const auto goes_on = [&](const input::Event& tick) { return (tick.value > 0) == fault.up; };
    const auto is_against = [&, all = std::span{ticks}](std::size_t i) {
      return i < all.size() && !goes_on(all[i]);
    };
    const auto with = static_cast<std::size_t>(std::ranges::count_if(ticks, goes_on));
    const std::size_t others = ticks.size() - with - count;
    const bool is_rocking = is_against(first - 2) || is_against(first + count + 1);
    most_weight = with > 1 ? 1 : 0.8;
    turns = first > 0 && first + count < ticks.size() ? 2 : 1;
    is_alone = others == 0 && with >= 3;
    is_spike = !is_rocking && turns == 2 && with >= 3 * (others + count);
    is_in_page = !is_rocking && with >= std::max(WheelHabits::page_ticks, 3 * others + count);
  }

  double most_weight;  // less beside a lone tick
  int turns;
  bool is_alone, is_spike, is_in_page;
};

}  // namespace

void WheelHabits::on_tick() {
  turn_share *= 1 - 1.0 / 32;
  queued_share *= 1 - 1.0 / 200;
}

void WheelHabits::weigh(Fault& fault, const Estimate& in, const Estimate& out) {
  const TicksAround around{fault};
  const std::array ends{in.turn, out.turn};
  const double surprise = -std::log(std::min(in.chance_by_hand, out.chance_by_hand));
  const bool is_queued = std::ranges::count(ends, Reason::late_link) > 0;
  const bool is_same_queue = is_queued && queues.allow(fault.at, 1) == 0;
  if (is_queued && !is_same_queue) queued_share += 1.0 / 200;
  // A bad link squeezes the turns of under 3% of even a player's ticks.
  const Reason plainest = std::min(in.turn, out.turn);
  const bool is_beyond_play = plainest <= Reason::quick_turn || (is_queued && queued_share > 0.03);
  const bool is_sudden = is_beyond_play || (surprise >= 7 && around.is_alone);
  if (!is_sudden && !around.is_in_page && !is_same_queue) on_turns(around.turns);

  // A reader turns on about one tick in twenty, and a player on one in three.
  const bool is_restless = turn_share > 0.18;
  fault.reason = is_restless ? Reason::restless_hand : Reason::turned_by_hand;
  if (is_restless && !is_beyond_play) return;
  if (is_sudden || is_queued) {
    fault.reason = std::min(plainest, is_queued ? Reason::quick_turn : Reason::quick_round_trip);
    fault.weight = std::clamp((surprise - 0.5) / 3, 0.0, is_restless ? 0.7 : around.most_weight);
    fault.certain = surprise >= 7 && around.most_weight == 1;
  } else if (around.is_spike && std::ranges::count(ends, Reason::between_flicks) < 2 &&
             (around.is_in_page || may_be_wear_outside_page())) {
    fault.reason = Reason::slow_round_trip;
    fault.weight = (around.is_in_page ? 0.77 : 0.5) * std::clamp((surprise - 0.5) / 6.5, 0.0, 1.0);
  }
  on_weighed(fault, is_sudden || around.is_in_page);
}

void WheelHabits::on_weighed(const Fault& fault, bool is_unlike_play) {
  if (fault.weight > 0 && is_unlike_play) missing_glitches = std::max(0.0, missing_glitches - 4);
}

// Whoever picks a weapon and goes back makes such runs too, but never within a page.
bool WheelHabits::may_be_wear_outside_page() {
  const double outside = std::max(1, all_ticks - ticks_in_pages);
  missing_glitches =
      std::min(most_missing_glitches, missing_glitches + std::min(4.0, ticks_in_pages / outside));
  return std::exchange(is_reading, false) && missing_glitches <= 5;
}

}  // namespace detent::wear
