#include "tests/bench/halves.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "recordings/chatter_faults.hpp"
#include "tests/bench/people.hpp"
#include "tests/support/judged.hpp"

namespace detent::bench {
namespace {

using namespace std::chrono_literals;

// One set has only odd numbers, and the other only even ones. This takes every second of either.
bool is_held_out(int person) { return person % 4 < 2; }

struct Half {
  int people = 0;
  wear::Tally tally;
  std::vector<std::string> alerted;
  std::vector<int> noted;
  int caught = 0;  // with the simulated fault

  void add(int person, const test::Judged& part, const std::string& culprit) {
    const wear::Health health = part.health();
    tally += health.lifetime;
    if (!health.note.empty()) noted.push_back(person);
    if (!part.first_alert_at) return;
    alerted.push_back(
        fmt::format("{} ({}{})", person, culprit, is_faulty(health.state) ? "" : "; recovered"));
  }
};

void print_halves(std::string_view set, std::string_view fault,
                  const std::map<bool, Half>& halves) {
  const auto listed = [](const auto& people) {
    return people.empty() ? "Nobody" : fmt::format("{}", fmt::join(people, ", "));
  };
  fmt::print(
      "\n| {} | People | Presses | Chatters | Who gets an alert | Who gets a note | Alerts if {} "
      "(simulated) |\n| --- | --- | --- | --- | --- | --- | --- |\n",
      set, fault);
  for (const auto& [held_out, half] : halves) {
    fmt::print("| {} | {} | {} | {} | {} | {} | {} |\n", held_out ? "Held out" : "For tuning",
               half.people, half.tally.uses, half.tally.faults, listed(half.alerted),
               listed(half.noted), half.caught);
  }
}

input::KeyCode busiest_key(const Typing& typing) {
  std::map<input::KeyCode, int> changes;
  for (const input::Keystroke& keystroke : typing) ++changes[keystroke.key];
  return std::ranges::max_element(changes, {}, [](const auto& key) { return key.second; })->first;
}

}  // namespace

void print_clickers(const std::filesystem::path& file) {
  std::map<bool, Half> halves;
  for (const auto& [person, events] : load_clickers(file)) {
    Half& half = halves[is_held_out(person)];
    ++half.people;
    for (const wear::Part part : {wear::Part::left, wear::Part{"right"}})
      half.add(person, test::Judged{part}.scroll(events), std::string{part.name()});
    recordings::Dice dice{static_cast<std::uint64_t>(person)};
    test::Judged worn{wear::Part::left};
    worn.scroll(recordings::with_echoes(events, input::EventType::left, 0.05, dice));
    if (worn.first_alert_at) ++half.caught;
  }
  print_halves("Clicking", "5% of left clicks echo", halves);
}

void print_gamers(const std::filesystem::path& file) {
  std::map<bool, Half> halves;
  for (const auto& [person, typing] : load_typists(file)) {
    Half& half = halves[is_held_out(person)];
    ++half.people;
    test::Judged keys{wear::Part::keys};
    keys.type(typing);
    half.add(person, keys, keys.worst_keys());
    recordings::Dice dice{static_cast<std::uint64_t>(person)};
    test::Judged worn{wear::Part::keys};
    worn.type(recordings::with_double_presses(typing, busiest_key(typing), {50ms, 10ms, 15ms}, 0.05,
                                              dice));
    if (worn.first_alert_at) ++half.caught;
  }
  print_halves("Gaming", "5% of the busiest key's presses are 50/10/15 ms", halves);
}

}  // namespace detent::bench
