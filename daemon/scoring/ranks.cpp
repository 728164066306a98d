#include "scoring/ranks.hpp"

#include <array>

namespace detent::scoring {
namespace {

constexpr auto ranks = std::to_array<Rank>({
    {"Iron", 0, "Unhurried, deliberate clicks."},
    {"Bronze", 3, "The pace of everyday work."},
    {"Silver", 5, "A relaxed finger that is trying."},
    {"Gold", 6.5, "Quick, with ordinary technique."},
    {"Platinum", 8, "About as fast as one relaxed finger goes."},
    {"Diamond", 10, "Usually takes a tensed forearm: jitter clicking."},
    {"Master", 12, "Practised jitter clicking, or two fingers."},
    {"Grandmaster", 14, "Two fingers in turn: butterfly clicking."},
    {"Legendary", 17, "Butterfly clicking on a switch that registers every bounce."},
    {"Apex", 20, "Drag clicking, where friction does the work."},
});

constexpr std::array<std::string_view, 3> divisions{"III", "II", "I"};
constexpr std::size_t top_step = (ranks.size() - 1) * divisions.size();

// Steps count the divisions from Iron III up to Apex, which has none.
double start_of(std::size_t step) {
  const std::size_t rank = step / divisions.size();
  if (step == top_step) return ranks.back().from_cps;
  const double width = ranks.at(rank + 1).from_cps - ranks.at(rank).from_cps;
  return ranks.at(rank).from_cps +
         width * static_cast<double>(step % divisions.size()) / divisions.size();
}

std::string title_of(std::size_t step) {
  const std::string name{ranks.at(step / divisions.size()).name};
  return step == top_step ? name : name + " " + std::string{divisions.at(step % divisions.size())};
}

}  // namespace

std::span<const Rank> all_ranks() { return ranks; }

Standing standing_for(double cps) {
  // 260 clicks in 30 s are exactly where a division begins, whichever way the two thirds round.
  constexpr double rounding = 1e-9;
  std::size_t step = 0;
  while (step < top_step && cps + rounding >= start_of(step + 1)) ++step;
  Standing standing{.rank = ranks.at(step / divisions.size()).name, .title = title_of(step)};
  if (step < top_step) {
    standing.next_title = title_of(step + 1);
    standing.next_cps = start_of(step + 1);
    standing.progress = (cps - start_of(step)) / (start_of(step + 1) - start_of(step));
  }
  return standing;
}

}  // namespace detent::scoring
