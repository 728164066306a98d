#include "scoring/intention.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "wear/reversal.hpp"

namespace detent::scoring {
namespace {

constexpr double stroke_pause_ms = input::to_ms(wear::stroke_pause);
// More lenient than in everyday use, since someone testing a wheel is not playing with it.
constexpr double quick_turn_ms = 60;
// The time that someone may need to notice that the next stage has begun.
constexpr double noticing_ms = 3000;

// How unlikely a turn of the hand is, where one false tick costs 1. A run in the middle of a spell
// takes two turns to explain, and a run at either end takes one.
constexpr double turn_after_pause = 0.55;
constexpr double turn_within_stroke = 0.9;
constexpr double unlikely_turn = wear::longest_false_run + 0.5;

// Positive when most of the ticks go up, and negative when most go down.
std::ptrdiff_t balance_of(std::span<const WheelTick> ticks) {
  return 2 * std::ranges::count_if(ticks, &WheelTick::is_up) - std::ssize(ticks);
}

// Whether the run is short, and at least two thirds of the ticks around it go the other way.
bool is_outnumbered(std::span<const WheelTick> spell, std::size_t begin, std::size_t end) {
  const std::size_t from = begin - std::min(begin, wear::context_ticks);
  const auto nearby = spell.subspan(from, std::min(spell.size(), end + wear::context_ticks) - from);
  const std::ptrdiff_t lead = spell[begin].is_up() ? -balance_of(nearby) : balance_of(nearby);
  return end - begin <= wear::longest_false_run && 3 * lead >= std::ssize(nearby);
}

// The cost of a turn just before each tick.
std::vector<double> costs_of_turning(std::span<const WheelTick> spell) {
  std::vector<double> costs(spell.size(), turn_after_pause);
  std::size_t run_begin = 0;
  for (std::size_t i = 1; i < spell.size(); ++i) {
    const double gap = spell[i].ms - spell[i - 1].ms;
    const bool changes = spell[i].is_up() != spell[i - 1].is_up();
    // Ticks that share a timestamp have unknown timing, so there may have been a pause.
    if (gap > 0 && gap < stroke_pause_ms)
      costs[i] = changes && gap > quick_turn_ms ? turn_within_stroke : unlikely_turn;
    if (!changes) continue;
    // A finger does not turn round and straight back in the middle of a stroke.
    if (std::min(costs[run_begin], costs[i]) > turn_after_pause &&
        is_outnumbered(spell, run_begin, i)) {
      costs[run_begin] = costs[i] = unlikely_turn;
    }
    run_begin = i;
  }
  return costs;
}

std::span<WheelTick> own_ticks(Stage& stage) {
  return std::span{stage.ticks}.subspan(stage.late_ticks);
}

// The ticks of the stage's first strokes, if these began soon and went on in the old direction.
// They are only believed to be late when the rest of the stage shows that the wheel can turn round.
std::size_t late_ticks_in(Stage& stage, bool was_up, bool may_go_on) {
  const std::span<WheelTick> ticks = stage.ticks;
  mark_by_neighbours(ticks);
  const auto starts_stroke = [ticks](std::size_t i) {
    return i == 0 || i == ticks.size() || ticks[i].ms - ticks[i - 1].ms >= stroke_pause_ms;
  };
  std::size_t late = 0;
  for (; late < ticks.size(); ++late) {
    const bool meant_up = ticks[late].is_up() != ticks[late].is_reversed;
    const bool had_time = starts_stroke(late) && ticks[late].ms - stage.began_ms > noticing_ms;
    if (meant_up != was_up || had_time) break;
  }
  if (late == ticks.size()) return may_go_on ? late : 0;
  const bool is_false_start = !starts_stroke(late) && late <= wear::longest_false_run;
  const bool turns_round = (balance_of(ticks.subspan(late)) > 0) != was_up;
  return turns_round && !is_false_start ? late : 0;
}

}  // namespace

// Finds the cheapest explanation of the ticks as turns of the hand and false ticks, with Viterbi's
// algorithm. The arrays have an entry for each direction that the hand may be going: down, then up.
void mark_by_neighbours(std::span<WheelTick> spell) {
  if (std::abs(balance_of(spell)) == std::ssize(spell)) {
    for (WheelTick& tick : spell) tick.is_reversed = false;
    return;
  }
  const std::vector<double> turns = costs_of_turning(spell);
  std::array<double, 2> cost{};
  std::vector<std::array<bool, 2>> turned_before(spell.size());
  for (std::size_t i = 0; i < spell.size(); ++i) {
    const double turn = turns[i];
    turned_before[i] = {cost[1] + turn < cost[0], cost[0] + turn < cost[1]};
    cost = {std::min(cost[0], cost[1] + turn), std::min(cost[1], cost[0] + turn)};
    cost.at(spell[i].is_up() ? 0 : 1) += 1;
  }
  bool meant_up = cost[1] < cost[0];
  for (std::size_t i = spell.size(); i-- > 0;) {
    spell[i].is_reversed = spell[i].is_up() != meant_up;
    if (turned_before[i].at(meant_up ? 1 : 0)) meant_up = !meant_up;
  }
}

Directions mark_by_stages(std::span<Stage> stages, bool is_final) {
  std::ptrdiff_t asked_down = 0;
  std::ptrdiff_t asked_up = 0;
  std::ptrdiff_t before = 0;
  for (Stage& stage : stages) {
    const bool may_go_on = !is_final && &stage == &stages.back();
    stage.late_ticks = before == 0 ? 0 : late_ticks_in(stage, before > 0, may_go_on);
    before = balance_of(own_ticks(stage));
    (stage.number % 2 == 1 ? asked_up : asked_down) += before;
  }
  const bool is_any_swapped = asked_down > 0 || asked_up < 0;
  const bool is_natural = is_any_swapped && asked_down >= 0 && asked_up <= 0;
  for (Stage& stage : stages) {
    const bool meant_up = (stage.number % 2 == 1) != is_natural;
    for (WheelTick& tick : own_ticks(stage)) tick.is_reversed = tick.is_up() != meant_up;
  }
  return {.is_natural = is_natural, .one_is_dead = is_any_swapped && !is_natural};
}

}  // namespace detent::scoring
