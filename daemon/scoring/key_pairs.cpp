#include "scoring/key_pairs.hpp"

#include <algorithm>

#include "wear/shapes.hpp"

namespace detent::scoring {
namespace {

constexpr std::int64_t fewest_sure_pairings = 4;
// More pairs than this come from a flat hand, or from someone who types.
constexpr std::size_t most_unsure_pairs = 3;

struct KeyPress {
  int key = 0;
  wear::Press press;
};

struct Pairings {
  std::int64_t all = 0;
  std::int64_t lifted_together = 0;
};

std::map<std::pair<int, int>, Pairings> pairings_in(std::vector<KeyPress> presses) {
  std::ranges::stable_sort(presses, {}, [](const KeyPress& one) { return one.press.down; });
  std::map<std::pair<int, int>, Pairings> found;
  for (std::size_t i = 1; i < presses.size(); ++i) {
    const auto& [key, first] = presses[i - 1];
    const auto& [other_key, second] = presses[i];
    if (key == other_key || !wear::came_together(first, second)) continue;
    const std::pair turned{other_key, key};
    Pairings& pair = found[found.contains(turned) ? turned : std::pair{key, other_key}];
    ++pair.all;
    if (first.up && second.up && std::chrono::abs(*first.up - *second.up) <= wear::next_report)
      ++pair.lifted_together;
  }
  return found;
}

}  // namespace

std::vector<KeyPair> pairs_among(const std::map<int, std::vector<wear::Press>>& presses) {
  std::vector<KeyPress> all;
  for (const auto& [key, its_presses] : presses) {
    // Some keys send a modifier with them by design.
    if (wear::is_modifier(static_cast<input::KeyCode>(key))) continue;
    for (const wear::Press& press : its_presses) all.push_back({key, press});
  }
  std::vector<KeyPair> pairs;
  for (const auto& [keys, count] : pairings_in(std::move(all))) {
    const auto rarer =
        std::min(std::ssize(presses.at(keys.first)), std::ssize(presses.at(keys.second)));
    const bool is_sure =
        count.lifted_together >= fewest_sure_pairings && 3 * count.lifted_together >= 2 * count.all;
    if (is_sure || count.all >= fewest_sure_pairings || count.lifted_together > 1 ||
        (count.lifted_together == 1 && rarer <= 2))
      pairs.push_back({keys.first, keys.second, count.all, is_sure});
  }
  if (pairs.size() > most_unsure_pairs)
    std::erase_if(pairs, [](const KeyPair& pair) { return !pair.is_sure; });
  return pairs;
}

}  // namespace detent::scoring
