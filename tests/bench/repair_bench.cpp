// What repair does to worn and to healthy input, beside filters with a fixed window.
//
//   repair_bench [FOLDER [TYPISTS CLICKERS GAMERS]]    as for ./dev bench

#include <fmt/format.h>

#include <fstream>
#include <set>

#include "repair/filter.hpp"
#include "repair/trial.hpp"
#include "tests/bench/corpus.hpp"
#include "tests/bench/key_repairs.hpp"
#include "tests/bench/rule_repairs.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/recording.hpp"
#include "tests/support/worn_wheels.hpp"

namespace detent::bench {
namespace {

using namespace std::chrono_literals;
using input::Event;
using input::EventType;

struct Filtered {
  void on_delivered(const Event& event, input::MonotonicTime at) {
    decisions.push_back(true);
    delayed += at > event.at ? 1 : 0;
    longest = std::max(longest, at - event.at);
  }
  void on_dropped(const Event& event) {
    decisions.push_back(false);
    dropped.push_back(event);
  }

  std::vector<bool> decisions;  // whether each event passed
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
  return repair::try_repair([&events](const auto& take) { take(events); }, repair::every_part());
}

Filtered through_repair(const Events& events, const repair::Plan& plan) {
  Filtered result;
  repair::Filter filter{[&result](const input::Decision& decision, input::MonotonicTime at) {
    const Event event = *decision.signal.event();
    decision.is_dropped ? result.on_dropped(event) : result.on_delivered(event, at);
  }};
  filter.set({.needs_debouncing = true});  // as on Linux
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

auto count_up(const Events& events) {
  return std::ranges::count_if(events, [](const Event& event) { return event.value > 0; });
}

void print_wheel(const std::string& name, const test::Labelled& wheel) {
  const bool is_worn = std::ranges::count(wheel.is_false, true) > 0;
  const auto print_cell = [is_worn](const test::RepairErrors& errors) {
    if (is_worn) return fmt::print(" {:.0f}%, {:.1f}% |", errors.false_passed, errors.true_lost);
    fmt::print(" {:.3f}% lost, {:.1f}% delayed |", errors.true_lost, errors.delayed);
  };
  fmt::print("| {} |", name);
  using enum repair::Strength;
  for (const auto strength : {gentle, normal, strong})
    print_cell(test::errors_in_repair(wheel, strength));
  for (const auto window : {50ms, 250ms})
    print_cell(test::errors_in(wheel, through_window(wheel.ticks, window).decisions));
  fmt::print("\n");
}

void measure_wheels(const std::filesystem::path& folder) {
  fmt::print("| Wheel | `gentle` | `normal` | `strong` | 50 ms | 250 ms |\n");
  fmt::print("| --- | --- | --- | --- | --- | --- |\n");
  test::Labelled real;  // it was scrolled down only
  for (const Event& tick : read_case("worn-wheel.csv"))
    real.add(tick.at, tick.value, tick.value > 0);
  print_wheel("`worn-wheel.csv`, with 21 false reports and 63 true ones", real);

  constexpr int notches = 50'000;
  recordings::Dice dice{19};
  print_wheel("Like `slow-reversals.csv`: 8% reversed",
              test::with_reversals(test::slow_strokes.scroll(notches, dice), 0.08, dice));
  print_wheel("Like `short-slow-strokes.csv`: 20% reversed",
              test::with_reversals(test::short_slow_strokes.scroll(notches, dice), 0.2, dice));
  print_wheel("Like `burst.csv`", test::Bursts{}.in(test::Strokes{}.scroll(notches, dice), dice));
  print_wheel("Like `reverses-at-speed.csv`", test::reversed_at_speed(notches / 18, 7, 12, dice));

  const Events healthy = joined(load_corpus(folder), EventType::wheel);
  for (const double share : {0.03, 0.1}) {
    print_wheel(fmt::format("Real scrolling with {:.0f}% reversed", 100 * share),
                test::with_reversals(healthy, share, dice));
  }
  print_wheel("Real scrolling with bursts", test::Bursts{}.in(healthy, dice));
  print_wheel(fmt::format("Sound wheels: {} real ticks", healthy.size()),
              test::with_reversals(healthy, 0, dice));
  print_wheel("A sound wheel that only switches weapons",
              test::with_reversals(test::switching_weapons(notches / 5, dice), 0, dice));
}

void measure_buttons(const std::filesystem::path& folder) {
  std::set<int> holds{54};  // the longest that a click can get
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
      plan[EventType::left] = {true, static_cast<std::uint16_t>(ms),
                               static_cast<std::uint16_t>(ms)};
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
  detent::bench::measure_wheels(argc > 1 ? argv[1] : "");
  fmt::print("\n| Button | Repair | 50 ms | 100 ms | 250 ms |\n| --- | --- | --- | --- | --- |\n");
  detent::bench::measure_buttons(argc > 1 ? argv[1] : "");
  if (argc > 4) detent::bench::print_key_repairs(argv[2], argv[4]);
  detent::bench::print_rule_repairs(argc > 1 ? argv[1] : "", argc > 4 ? argv[2] : "");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
