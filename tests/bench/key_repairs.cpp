#include "tests/bench/key_repairs.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "recordings/chatter_faults.hpp"
#include "repair/key_trial.hpp"
#include "tests/bench/typists.hpp"
#include "wear/contact.hpp"

namespace detent::bench {
namespace {

using namespace std::chrono_literals;
using Presses = std::set<input::MonotonicTime>;

Presses presses_of(const Typing& typing, input::KeyCode key) {
  Presses presses;
  for (const input::Keystroke& one : typing) {
    if (one.key == key && one.is_down) presses.insert(one.at);
  }
  return presses;
}

// Through repair, and through filters that drop a press within 30 or 70 ms of a release.
std::array<Presses, 3> presses_passed(const Typing& typing, input::KeyCode key) {
  repair::Plan plan;
  plan[input::sender_of_key(key)].is_on = true;
  Typing delivered;
  std::ignore = repair::try_key_repair(
      [&typing](const auto& take) { std::ranges::for_each(typing, take); }, plan,
      repair::Strength::normal,
      [&](const input::Decision& one, input::MonotonicTime /*at*/) {
        if (!one.is_dropped)
          delivered.push_back(
              {one.signal.at, *repair::key_in(one.signal.sender), one.signal.value != 0});
      });
  std::array<Presses, 3> passed{presses_of(delivered, key)};
  std::optional<input::MonotonicTime> released_at;
  for (const input::Keystroke& one : typing) {
    if (one.key != key) continue;
    if (!one.is_down) released_at = one.at;
    if (one.is_down && (!released_at || one.at - *released_at > 30ms)) passed[1].insert(one.at);
    if (one.is_down && (!released_at || one.at - *released_at > 70ms)) passed[2].insert(one.at);
  }
  return passed;
}

struct Dropped {
  void add(const Typing& typing, input::KeyCode key, const Presses& meant) {
    const auto passed = presses_passed(typing, key);
    for (const input::MonotonicTime at : presses_of(typing, key)) {
      const std::size_t kind = meant.contains(at) ? 1 : 0;
      ++all.at(kind);
      for (std::size_t i = 0; i < passed.size(); ++i)
        dropped.at(i).at(kind) += passed.at(i).contains(at) ? 0 : 1;
    }
  }

  void print(const std::string& name) const {
    fmt::print("| {} |", name);
    for (const auto& [wrong, right] : dropped)
      fmt::print(" {:.1f}%, {:.2f}% |", 100 * wrong / all[0], 100 * right / all[1]);
    fmt::print("\n");
  }

  std::array<double, 2> all{};  // false presses, and true ones
  std::array<std::array<double, 2>, 3> dropped{};
};

// One press in five gets that shape. The rest of the typing waits for as long as it lasts longer
// than the press did, since the finger has to come free.
Typing with_chatter(const Typing& typing, input::KeyCode key, recordings::DoublePress shape,
                    recordings::Dice& dice, Presses& meant) {
  Typing worn;
  input::Duration shift{};
  std::optional<input::MonotonicTime> ends_at;
  for (input::Keystroke one : typing) {
    one.at += shift;
    if (one.key == key && !one.is_down && ends_at) {
      shift += std::max(input::Duration{}, *std::exchange(ends_at, std::nullopt) - one.at);
      continue;
    }
    if (one.key == key && one.is_down) meant.insert(one.at);
    if (one.key != key || !one.is_down || !dice.chance(0.2)) {
      worn.push_back(one);
      continue;
    }
    for (const auto& piece : recordings::with_double_presses({one}, key, shape, 1, dice))
      ends_at = worn.emplace_back(piece).at;
  }
  std::ranges::stable_sort(worn, {}, &input::Keystroke::at);
  return worn;
}

// Nobody knows which presses were meant. Those are taken for false that follow a release within
// 10 ms, or that are quick doubles by the detector's rule.
void print_person(const std::string& name, const Typing& typing, input::KeyCode key) {
  std::vector<wear::Press> presses;
  for (const input::Keystroke& one : typing) {
    if (one.key == key && one.is_down) presses.push_back({one.at});
    if (one.key == key && !one.is_down && !presses.empty()) presses.back().up = one.at;
  }
  Presses meant{presses.front().down};
  for (std::size_t i = 1; i < presses.size(); ++i) {
    if (presses[i - 1].up && presses[i].up) {
      const wear::PressPair pair = wear::pair_of(presses[i - 1], presses[i]);
      if (pair.gap <= 10ms || wear::is_quick_double(pair)) continue;
    }
    meant.insert(presses[i].down);
  }
  Dropped dropped;
  dropped.add(typing, key, meant);
  dropped.print(
      fmt::format("{}: {} of {} presses look false", name, dropped.all[0], presses.size()));
}

}  // namespace

void print_key_repairs(const std::filesystem::path& typists, const std::filesystem::path& gamers) {
  constexpr input::KeyCode e = 18;
  const std::map<int, Typing> people = load_typists(typists);
  fmt::print("\n| Key | Repair | 30 ms | 70 ms |\n| --- | --- | --- | --- |\n");
  for (const recordings::DoublePress shape :
       std::vector<recordings::DoublePress>{{80ms, 8ms, 8ms},
                                            {1400us, 1600us, 57ms},
                                            {36ms, 32ms, 32ms},
                                            {900ms, 45ms, 900ms},
                                            {60ms, 15ms, 55ms},
                                            {20ms, 60ms, 25ms},
                                            {110ms, 5ms, 70ms},
                                            {100ms, 25ms, 45ms},
                                            {85ms, 30ms, 25ms},
                                            {50ms, 30ms, 55ms}}) {
    Dropped dropped;
    for (const auto& [person, typing] : people) {
      recordings::Dice dice{static_cast<std::uint64_t>(person)};
      Presses meant;
      const Typing worn = with_chatter(typing, e, shape, dice, meant);
      dropped.add(worn, e, meant);
    }
    dropped.print(fmt::format("E as {}/{}/{}", input::to_ms(shape.first), input::to_ms(shape.gap),
                              input::to_ms(shape.second)));
  }
  if (people.contains(2297)) print_person("Typist 2297's space bar", people.at(2297), 57);
  if (const auto players = load_typists(gamers); players.contains(2))
    print_person("Player 2's L", players.at(2), 38);
}

}  // namespace detent::bench
