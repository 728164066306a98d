// Prints the tables of docs/reference/faults.md for a folder of recordings, and for files of
// typists, clickers and gamers.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <functional>

#include "recordings/shape_faults.hpp"
#include "tests/bench/corpus.hpp"
#include "tests/bench/people.hpp"
#include "tests/support/timeline.hpp"
#include "tests/support/warned.hpp"

namespace detent::bench {
namespace {

using namespace std::chrono_literals;
using input::EventType;
using recordings::Dice;
using recordings::Strikes;
using test::Warned;

constexpr input::KeyCode e_key = 18;
constexpr input::KeyCode backslash_key = 43;

// Who is warned, though nothing was added to their use.
struct SoundUse {
  std::string_view name;
  int people = 0;
  std::vector<std::string> alerted;
  std::vector<std::string> asked;

  void add(const std::string& person, const Warned& warned) {
    const auto named = [&](const Warned::Warning& warning) {
      return fmt::format("{} (`{}`)", person, warning.fault.kind.name());
    };
    ++people;
    if (warned.alert) alerted.push_back(named(*warned.alert));
    if (warned.question) asked.push_back(named(*warned.question));
  }

  void print() const {
    const auto listed = [](const std::vector<std::string>& all) {
      return all.empty() ? "Nobody" : fmt::format("{}", fmt::join(all, ", "));
    };
    fmt::print("| {} | {} | {} | {} |\n", name, people, listed(alerted), listed(asked));
  }
};

// How long each trial took to the first alert or question.
class Delays {
 public:
  // `delay_until` gives the delay for a time. A trial that ends unwarned and too soon is left out.
  void add(const Warned& warned, input::MonotonicTime end, const auto& delay_until) {
    const auto& first = warned.first();
    const std::int64_t delay = delay_until(first ? first->at : end);
    if (!first && delay < limit) return;
    delays_.push_back(first ? delay : never);
    if (warned.alert) ++alerts_;
  }

  void print(std::string_view fault, std::string_view unit) {
    if (delays_.empty()) return;
    std::ranges::sort(delays_);
    const std::int64_t median = delays_[delays_.size() / 2];
    const auto in_time = std::ranges::upper_bound(delays_, limit) - delays_.begin();
    const auto percent = [this](std::int64_t count) { return 100 * count / std::ssize(delays_); };
    fmt::print("| {} | {} | {} | {}% within {} | {}% |\n", fault, delays_.size(),
               median == never ? "none" : fmt::format("{} {}", median, unit), percent(in_time),
               limit, percent(alerts_));
  }

  explicit Delays(std::int64_t aim) : limit{aim} {}
  const std::int64_t limit;

 private:
  static constexpr std::int64_t never = 1'000'000;
  std::vector<std::int64_t> delays_;
  std::int64_t alerts_ = 0;
};

std::int64_t notches_until(const Events& events, input::MonotonicTime end) {
  std::int64_t notches = 0;
  for (const input::Event& event : events) {
    if (event.type == EventType::wheel && event.at <= end)
      notches += std::abs(event.value) / input::notch;
  }
  return notches;
}

std::int64_t presses_until(const Events& events, input::MonotonicTime end) {
  return std::ranges::count_if(events, [end](const input::Event& event) {
    return event.type == EventType::left && event.value != 0 && event.at <= end;
  });
}

std::int64_t presses_until(const Typing& typing, input::MonotonicTime end, input::KeyCode key = 0) {
  return std::ranges::count_if(typing, [=](const input::Keystroke& one) {
    return one.is_down && one.at <= end && (key == 0 || one.key == key);
  });
}

enum class Unit : std::uint8_t { notches, minutes, faults };

struct MouseFault {
  std::string_view name;
  Events (*lay_over)(const Events&, Strikes, Dice&);
  Strikes strikes;
  Unit unit;
  std::int64_t limit;
};

// The fault begins at 20 places in the first half of each recording.
void print_mouse_fault(const std::vector<Recording>& corpus, const MouseFault& fault) {
  constexpr std::ptrdiff_t starts = 20;
  constexpr std::ptrdiff_t most_events = 12'000;
  Delays delays{fault.limit};
  Dice dice{1};
  for (const Recording& recording : corpus) {
    for (std::ptrdiff_t start = 0; start < starts; ++start) {
      const auto first =
          recording.events.begin() + std::ssize(recording.events) * start / starts / 2;
      const Events sound{first, first + std::min(most_events, recording.events.end() - first)};
      const Events worn = fault.lay_over(sound, fault.strikes, dice);
      delays.add(Warned{worn}, worn.back().at, [&](input::MonotonicTime end) -> std::int64_t {
        if (fault.unit == Unit::minutes) return (end - worn.front().at) / 1min;
        return fault.unit == Unit::notches ? notches_until(worn, end)
                                           : presses_until(worn, end) - presses_until(sound, end);
      });
    }
  }
  constexpr std::array units{"notches", "minutes", "faults"};
  delays.print(fault.name, units.at(static_cast<std::size_t>(fault.unit)));
}

void print_mouse_faults(const std::vector<Recording>& corpus) {
  using namespace recordings;
  using enum Unit;
  for (const MouseFault& fault : std::to_array<MouseFault>({
           {"20% of ticks repeat after 2–5 ms", with_repeats, {0.2, 2, 5}, notches, 300},
           {"8% of ticks repeat after 1–6 ms", with_repeats, {0.08, 1, 6}, notches, 300},
           {"20% of ticks repeat after 6–16 ms", with_repeats, {0.2, 6, 16}, notches, 300},
           {"20% of strokes start wrong", with_wrong_starts, {0.2, 60, 160}, notches, 300},
           {"50% of strokes start wrong", with_wrong_starts, {0.5, 60, 160}, notches, 300},
           {"A stray tick every 3–60 s", with_stray_ticks, {0.5, 3e3, 6e4}, minutes, 60},
           {"The same, always down", with_stray_ticks, {0, 3e3, 6e4}, minutes, 60},
           {"A stray tick every 1–3 minutes", with_stray_ticks, {0.5, 6e4, 18e4}, minutes, 60},
           {"A stray click every 3–60 s", with_stray_clicks, {1, 3e3, 6e4}, minutes, 60},
           {"50% of drags let go for 65–150 ms", with_long_breaks, {0.5, 65, 150}, faults, 10},
           {"20% of drags do so", with_long_breaks, {0.2, 65, 150}, faults, 10},
       })) {
    print_mouse_fault(corpus, fault);
  }
}

// One person typed too little for most faults to show, so their typing is played five times.
Typing five_times(const Typing& typing) {
  Typing longer;
  const input::Duration length = typing.back().at - typing.front().at + 5s;
  for (int turn = 0; turn < 5; ++turn) {
    for (const input::Keystroke& one : typing)
      longer.push_back({one.at + turn * length, one.key, one.is_down});
  }
  return longer;
}

void print_key_faults(const std::map<int, Typing>& typists) {
  Dice dice{1};
  const auto print_echoes = [&](std::string_view name, input::KeyCode key, Strikes strikes,
                                std::int64_t limit) {
    Delays delays{limit};
    for (const auto& [person, typing] : typists) {
      const Typing sound = five_times(typing);
      const Typing worn = recordings::with_late_echoes(sound, key, strikes, dice);
      delays.add(Warned{worn}, worn.back().at, [&](input::MonotonicTime end) {
        return presses_until(worn, end) - presses_until(sound, end);
      });
    }
    delays.print(name, "faults");
  };
  print_echoes("12% of E's presses echo after 50–100 ms", e_key, {0.12, 50, 100}, 15);
  print_echoes("5% of them after 30–140 ms", e_key, {0.05, 30, 140}, 15);
  print_echoes("2% of all presses echo after 50–100 ms", 0, {0.02, 50, 100}, 50);

  const auto print_ghosts = [&](std::string_view name, Strikes strikes) {
    Delays delays{20};
    for (const auto& [person, typing] : typists) {
      const Typing worn = recordings::with_ghost(typing, e_key, backslash_key, strikes, dice);
      delays.add(Warned{worn}, worn.back().at,
                 [&](input::MonotonicTime end) { return presses_until(worn, end, e_key); });
    }
    delays.print(name, "presses of E");
  };
  print_ghosts("E always brings another key, after 0–8 ms", {1, 0, 8});
  print_ghosts("E does so half of the time, after 0–3 ms", {0.5, 0, 3});
}

void print_sound_mice(const std::vector<Recording>& corpus) {
  SoundUse plain{"Everyday use of a mouse"};
  SoundUse late{"The same through five late links (simulated)"};
  SoundUse coarse{"The same on a clock with steps of 110 ms (simulated)"};
  for (const Recording& recording : corpus) {
    plain.add(recording.name, Warned{recording.events});
    for (const auto spacing : {0ms, 1ms, 4ms, 8ms, 15ms})
      late.add(recording.name, Warned{test::through_bad_link(recording.events, spacing)});
    coarse.add(recording.name, Warned{test::on_coarse_clock(recording.events, 110ms)});
  }
  for (const SoundUse& use : {plain, late, coarse}) use.print();
}

void print_sound(std::string_view name, const auto& people) {
  SoundUse use{name};
  for (const auto& [person, input] : people) use.add(std::to_string(person), Warned{input});
  use.print();
}

}  // namespace
}  // namespace detent::bench

int main(int argc, char** argv) try {
  using namespace detent::bench;
  const std::vector<Recording> corpus = load_recordings(argc > 1 ? argv[1] : "");
  const auto typists = argc > 2 ? load_typists(argv[2]) : std::map<int, Typing>{};

  fmt::print("\n| Sound use | Recordings | Alerts | Questions |\n| --- | --- | --- | --- |\n");
  print_sound_mice(corpus);
  if (argc > 2) print_sound("Typists", typists);
  if (argc > 3) print_sound("Clickers", load_clickers(argv[3]));
  if (argc > 4) print_sound("Players", load_typists(argv[4]));

  fmt::print(
      "\n| Simulated fault | Trials | Median to a question or an alert | In time | Ends in an "
      "alert |\n| --- | --- | --- | --- | --- |\n");
  print_mouse_faults(corpus);
  print_key_faults(typists);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
