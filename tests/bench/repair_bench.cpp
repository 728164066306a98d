// What repair does to worn and to healthy input, beside filters with a fixed window.
//
//   repair_bench [FOLDER]    FOLDER holds recordings of healthy mice

#include <fmt/format.h>

#include <fstream>
#include <set>

#include "repair/filter.hpp"
#include "repair/trial.hpp"
#include "tests/bench/corpus.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/recording.hpp"

namespace detent::bench {
namespace {

using namespace std::chrono_literals;
using input::Event;
using input::EventType;

struct Filtered final : repair::Outcomes {
  void on_delivered(const Event& event, input::MonotonicTime at) override {
    passed.push_back(event);
    delayed += at > event.at ? 1 : 0;
    longest = std::max(longest, at - event.at);
  }
  void on_dropped(const Event& event) override { dropped.push_back(event); }

  Events passed;
  Events dropped;
  int delayed = 0;
  input::Duration longest{};
};

// The usual filter: it drops a tick that reverses, or a click that comes, too soon after the last.
Filtered through_window(const Events& events, input::Duration window) {
  Filtered result;
  std::optional<Event> last;
  for (const Event& event : events) {
    const bool is_wheel = event.type == EventType::wheel;
    const bool is_turn =
        is_wheel ? last && (event.value > 0) != (last->value > 0) : event.value != 0;
    const bool ends_dropped_press = !is_wheel && event.value == 0 && last && last->value == 0;
    if (ends_dropped_press || (is_turn && last && event.at - last->at <= window)) {
      result.on_dropped(event);
    } else {
      result.on_delivered(*(last = event), event.at);
    }
  }
  return result;
}

repair::Trial trial_on(const Events& events) {
  return repair::try_repair([&events](const auto& take) { take(events); });
}

Filtered through_repair(const Events& events, const repair::Plan& plan) {
  Filtered result;
  repair::Filter filter{result};
  for (const Event& event : events) filter.on_event(event, plan);
  filter.finish();
  return result;
}

void print_row(const std::string& name, const Events& events, const auto& describe,
               std::optional<repair::Plan> plan = {}) {
  fmt::print("| {} | {} |", name,
             describe(through_repair(events, plan ? *plan : trial_on(events).plan)));
  for (const auto window : {50ms, 100ms, 250ms})
    fmt::print(" {} |", describe(through_window(events, window)));
  fmt::print("\n");
}

Events read_case(const std::string& name) {
  return test::Recording{std::ifstream{test::case_path(name)}}.events;
}

// Everybody's events of one type, an hour apart.
Events joined(const std::vector<Recording>& corpus, EventType type) {
  Events all;
  for (const Recording& recording : corpus) {
    const input::Duration start = all.empty() ? 0h : all.back().at.time_since_epoch() + 1h;
    for (const Event& event : recording.events) {
      if (event.type == type) all.push_back({event.at + start, type, event.value});
    }
  }
  return all;
}

double percent(auto part, auto whole) {
  return 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

auto count_up(const Events& events) {
  return std::ranges::count_if(events, [](const Event& event) { return event.value > 0; });
}

void measure_wheels(const std::filesystem::path& folder) {
  print_row("`worn-wheel.csv`: false reports passed of 21, true ones lost of 63",
            read_case("worn-wheel.csv"), [](const Filtered& one) {
              return fmt::format("{}, {}", count_up(one.passed),
                                 std::ssize(one.dropped) - count_up(one.dropped));
            });
  const Events healthy = joined(load_corpus(folder), EventType::wheel);
  print_row(fmt::format("{} healthy ticks: lost, delayed", healthy.size()), healthy,
            [&](const Filtered& one) {
              return fmt::format(
                  "{:.3f}%, {:.2f}%{}", percent(one.dropped.size(), healthy.size()),
                  percent(one.delayed, healthy.size()),
                  one.delayed > 0 ? fmt::format(" by up to {} ms", one.longest / 1ms) : "");
            });
  for (const double share : {0.03, 0.1}) {
    // A false tick is one step longer than a notch, which is how it is known again.
    Events worn = healthy;
    recordings::Dice dice{19};
    for (Event& tick : worn) {
      if (dice.chance(share)) tick.value = (tick.value > 0 ? -1 : 1) * (input::notch + 1);
    }
    const auto count_false = [](const Events& events) {
      return std::ranges::count_if(
          events, [](auto tick) { return std::abs(tick.value) == input::notch + 1; });
    };
    print_row(fmt::format("The same with {:.0f}% reversed (simulated): false passed, true lost",
                          100 * share),
              worn, [&](const Filtered& one) {
                return fmt::format("{:.0f}%, {:.1f}%",
                                   percent(count_false(one.passed), count_false(worn)),
                                   percent(std::ssize(one.dropped) - count_false(one.dropped),
                                           std::ssize(worn) - count_false(worn)));
              });
  }
}

void measure_buttons(const std::filesystem::path& folder) {
  std::set<int> holds;
  for (const char* name :
       {"slow-bounce.csv", "short-bounce.csv", "polled-bounce.csv", "broken-drag.csv"}) {
    const Events events = read_case(name);
    const repair::Trial trial = trial_on(events);
    holds.insert(trial.plan[EventType::left].click_hold_ms);
    print_row(
        fmt::format("`{}`: clicks dropped, where {} are false", name,
                    trial.effects[EventType::left].false_events),
        events, [](const Filtered& one) {
          return fmt::format(
              "{}{}", count_up(one.dropped),
              one.delayed > 0 ? fmt::format(", releases up to {} ms late", one.longest / 1ms) : "");
        });
  }
  for (const bool is_gamer : {false, true}) {
    std::vector<Recording> corpus = load_corpus(folder, EventType::left);
    std::erase_if(corpus, [&](const Recording& one) { return (one.name == "gamer") != is_gamer; });
    const Events clicks = joined(corpus, EventType::left);
    for (const int ms : corpus.empty() ? std::set<int>{} : holds) {
      repair::Plan plan;
      plan[EventType::left] = {true, static_cast<std::uint8_t>(ms), static_cast<std::uint8_t>(ms)};
      print_row(
          fmt::format("{} healthy clicks{}: joined, with a hold of {} ms", count_up(clicks),
                      is_gamer ? " of the gamer" : "", ms),
          clicks, [](const Filtered& one) { return count_up(one.dropped); }, plan);
    }
  }
}

}  // namespace
}  // namespace detent::bench

int main(int argc, char** argv) try {
  fmt::print("| Input | Repair | 50 ms | 100 ms | 250 ms |\n| --- | --- | --- | --- | --- |\n");
  detent::bench::measure_wheels(argc > 1 ? argv[1] : "");
  detent::bench::measure_buttons(argc > 1 ? argv[1] : "");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
