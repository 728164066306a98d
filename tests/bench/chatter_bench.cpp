// Prints the tables of docs/reference/chatter.md for a folder of recordings, and for files of
// typists, clickers and gamers.

#include <fmt/format.h>

#include <algorithm>

#include "recordings/chatter_faults.hpp"
#include "tests/bench/corpus.hpp"
#include "tests/bench/halves.hpp"
#include "tests/bench/typists.hpp"
#include "tests/support/judged.hpp"

namespace detent::bench {
namespace {

using input::EventType;
using test::Judged;
using wear::Part;

constexpr std::int64_t long_run_presses = 10'000'000;
constexpr std::int64_t give_up_after = 20'000;
constexpr int trials = 1001;

std::int64_t alerts_of(const Judged& part) {
  std::int64_t alerts = 0;
  for (std::size_t i = 0; i < part.states.size(); ++i) {
    if (is_faulty(part.states[i]) && (i == 0 || !is_faulty(part.states[i - 1]))) ++alerts;
  }
  return alerts;
}

// `begin_trial` returns what gives the part more use each time that it is called.
std::int64_t median_delay(Part watched, const auto& begin_trial) {
  std::vector<std::int64_t> delays;
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    Judged part{watched};
    for (auto use = begin_trial(trial);
         !part.first_alert_at && part.memory().lifetime.uses < give_up_after;)
      use(part);
    delays.push_back(part.first_alert_at.value_or(give_up_after));
  }
  std::ranges::sort(delays);
  return delays[trials / 2];
}

void print_clicks(const std::string& name, const std::vector<Events>& recordings,
                  const std::vector<Events>& spells) {
  wear::Tally tally;
  std::int64_t alerts = 0;
  for (const Events& events : recordings) {
    Judged button{Part::left};
    tally += button.scroll(events).memory().lifetime;
    alerts += alerts_of(button);
  }
  Judged button{Part::left};
  for (Resampler resampler{spells, 1}; button.memory().lifetime.uses < long_run_presses;)
    button.scroll(resampler.next());
  fmt::print("| {} | {} | {} | {} | {} |", name, tally.uses, tally.faults, alerts,
             alerts_of(button));
  for (const double share : {0.02, 0.005}) {
    const std::int64_t delay = median_delay(Part::left, [&](std::uint64_t trial) {
      return [share, resampler = Resampler{spells, trial},
              dice = recordings::Dice{trial + trials}](Judged& worn) mutable {
        worn.scroll(recordings::with_echoes(resampler.next(), EventType::left, share, dice));
      };
    });
    fmt::print(" {} |", delay < give_up_after ? std::to_string(delay) : "none");
  }
  fmt::print("\n");
}

auto typist(std::uint64_t seed, double share) {
  constexpr input::KeyCode e = 18;
  return
      [share, dice = recordings::Dice{seed}, now = input::MonotonicTime{}](Judged& keys) mutable {
        keys.type(recordings::simulate_typing(now += std::chrono::minutes{2}, 200, dice, e, share));
      };
}

void print_keys() {
  Judged keys{Part::keys};
  for (auto type = typist(1, 0); keys.memory().lifetime.uses < long_run_presses;) type(keys);
  fmt::print(
      "\n| Simulated typing | Result |\n| --- | --- |\n| No fault, {} presses | {} alerts |\n",
      keys.memory().lifetime.uses, alerts_of(keys));
  for (const double share : {0.1, 0.02}) {
    fmt::print(
        "| E, a tenth of all presses, echoes {}% of the time | An alert after {} presses |\n",
        100 * share,
        median_delay(Part::keys, [share](std::uint64_t trial) { return typist(trial, share); }));
  }
}

}  // namespace
}  // namespace detent::bench

int main(int argc, char** argv) try {
  using namespace detent::bench;
  fmt::print(
      "\n| Left button | Presses | Chatters | Alerts | Alerts in 10 million | Presses to the "
      "alert, 2% echo | 0.5% echo |\n"
      "| --- | --- | --- | --- | --- | --- | --- |\n");
  std::vector<Events> recordings;
  std::vector<Events> pooled;
  for (const Recording& one :
       load_corpus(argc > 1 ? argv[1] : "", detent::input::EventType::left)) {
    print_clicks(one.name, {one.events}, one.spells);
    recordings.push_back(one.events);
    pooled.insert(pooled.end(), one.spells.begin(), one.spells.end());
  }
  print_clicks("all", recordings, pooled);
  print_keys();
  if (argc > 2) print_typists(argv[2]);
  if (argc > 3) print_clickers(argv[3]);
  if (argc > 4) print_gamers(argv[4]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
