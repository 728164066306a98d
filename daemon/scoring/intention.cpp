#include "scoring/intention.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "wear/hand_model.hpp"

namespace detent::scoring {
namespace {

// Someone who tests a wheel turns it round between two flicks more readily than a reader does.
constexpr wear::Assumptions while_testing{.false_share = 0.03, .turn_between_flicks = 0.2};
// The time that someone may need to notice that the next stage has begun.
constexpr input::Duration noticing_time = std::chrono::seconds{3};

// Positive when most of the ticks go up, and negative when most go down.
std::ptrdiff_t balance_of(std::span<const WheelTick> ticks) {
  return 2 * std::ranges::count_if(ticks, &WheelTick::is_up) - std::ssize(ticks);
}

// A wheel that reverses about half of its ticks leans either way by chance. So it takes three ticks
// in four, or more if there are few. `way` is 1 for up and -1 for down.
bool goes_clearly(std::span<const WheelTick> ticks, int way) {
  const auto all = static_cast<double>(ticks.size());
  const auto lead = static_cast<double>(way * balance_of(ticks));
  return lead > 0 && lead >= std::min(all, std::max(all / 2, 2 * std::sqrt(all)));
}

// Three ticks in five, if there are any.
bool leans(std::span<const WheelTick> ticks, int way) {
  return std::ptrdiff_t{5} * way * balance_of(ticks) >= std::ssize(ticks);
}

// No turn is quicker than a hand's, and the swings are long, or are a rocking in which no way
// leads.
bool is_plainly_by_hand(std::span<const WheelTick> spell) {
  const bool is_even = 3 * std::abs(balance_of(spell)) < std::ssize(spell);
  for (std::size_t i = 1, swing = 0; i <= spell.size(); ++i) {
    if (i < spell.size() && spell[i].is_up() == spell[i - 1].is_up()) continue;
    if (i == spell.size() && swing == 0) break;
    if (i - std::exchange(swing, i) <= (is_even ? 1 : wear::longest_false_run)) return false;
    if (i < spell.size() && spell[i].at - spell[i - 1].at < wear::quickest_turn) return false;
  }
  return true;
}

std::span<WheelTick> own_ticks(Stage& stage) {
  return std::span{stage.ticks}.subspan(stage.late_ticks);
}

// The ticks of the stage's first strokes, if these went on in the old direction.
// They are only believed to be late when the rest of the stage shows that the wheel can turn round.
std::size_t late_ticks_in(Stage& stage, bool was_up, bool may_go_on) {
  const std::span<WheelTick> ticks = stage.ticks;
  mark_by_neighbours(ticks);
  const auto starts_stroke = [ticks](std::size_t i) {
    return i == 0 || i == ticks.size() || ticks[i].at - ticks[i - 1].at >= wear::stroke_pause;
  };
  std::size_t late = 0;
  std::size_t noticed_at = ticks.size();
  for (; late < ticks.size(); ++late) {
    const bool meant_up = ticks[late].is_up() != ticks[late].is_reversed;
    if (meant_up != was_up) break;
    if (starts_stroke(late) && ticks[late].at - stage.began_at > noticing_time)
      noticed_at = std::min(noticed_at, late);
  }
  // Whole flicks the old way come from someone who has not read the page, however late they are.
  if (late <= wear::longest_false_run) late = std::min(late, noticed_at);
  if (late == ticks.size()) return may_go_on ? late : 0;
  const bool is_false_start = !starts_stroke(late) && late <= wear::longest_false_run;
  const bool turns_round = (balance_of(ticks.subspan(late)) > 0) != was_up &&
                           (late <= noticed_at || ticks.size() - late > wear::longest_false_run);
  return turns_round && !is_false_start ? late : 0;
}

}  // namespace

void mark_by_neighbours(std::span<WheelTick> spell) {
  if (is_plainly_by_hand(spell)) return;
  const std::vector<wear::Tick> ticks{spell.begin(), spell.end()};
  const auto estimates = wear::HandModel{}.estimate(ticks, while_testing);
  for (std::size_t i = 0; i < spell.size(); ++i) spell[i].is_reversed = estimates[i].is_false;
}

Directions mark_by_stages(std::span<Stage> stages, bool is_final) {
  std::array<std::vector<WheelTick>, 2> asked;  // the ticks for down, and those for up
  std::ptrdiff_t before = 0;
  for (Stage& stage : stages) {
    const bool may_go_on = !is_final && &stage == &stages.back();
    stage.late_ticks = before == 0 ? 0 : late_ticks_in(stage, before > 0, may_go_on);
    before = balance_of(own_ticks(stage));
    std::ranges::copy(own_ticks(stage), std::back_inserter(asked.at(stage.number % 2)));
  }
  const auto& [down, up] = asked;
  const int swapped = (goes_clearly(down, 1) ? 1 : 0) + (goes_clearly(up, -1) ? 1 : 0);
  const bool is_natural = swapped > 0 && leans(down, 1) && leans(up, -1);
  for (Stage& stage : stages) {
    const bool meant_up = (stage.number % 2 == 1) != is_natural;
    for (WheelTick& tick : own_ticks(stage)) tick.is_reversed = tick.is_up() != meant_up;
  }
  return {.is_natural = is_natural, .one_is_dead = swapped > 0 && !is_natural};
}

}  // namespace detent::scoring
