#pragma once

#include <algorithm>

#include "repair/filter.hpp"
#include "tests/support/timeline.hpp"

// Simulated hands and wheels, for which it is known which ticks are false.
namespace detent::test {

struct Labelled {
  Events ticks;
  std::vector<bool> is_false;

  void add(input::MonotonicTime at, int value, bool is_wrong) {
    ticks.push_back({at, input::EventType::wheel, value});
    is_false.push_back(is_wrong);
  }
};

// A hand that makes strokes of so many ticks, so many milliseconds apart, with a second or two
// between the strokes.
struct Strokes {
  int fewest = 8;
  int most = 8;
  double quickest_ms = 37;
  double slowest_ms = 56;

  [[nodiscard]] Events scroll(int notches, recordings::Dice& dice) const {
    Timeline timeline;
    for (int delta = -input::notch; std::ssize(timeline.events()) < notches;) {
      if (dice.chance(0.15)) delta = -delta;
      timeline.pause(dice.ms(800, 2000));
      for (int left = dice.whole(fewest, most); left > 0; --left)
        timeline.turn(delta, 1, dice.ms(quickest_ms, slowest_ms));
    }
    return timeline.events();
  }
};

// The hands of slow-reversals.csv and short-slow-strokes.csv.
inline constexpr Strokes slow_strokes{6, 12, 120, 260};
inline constexpr Strokes short_slow_strokes{3, 6, 120, 260};

inline Labelled with_reversals(const Events& ticks, double share, recordings::Dice& dice) {
  Labelled worn;
  for (const input::Event& tick : ticks) {
    const bool is_false = dice.chance(share);
    worn.add(tick.at, is_false ? -tick.value : tick.value, is_false);
  }
  return worn;
}

// After a share of the ticks come some more the other way. In a rattle they go to and fro.
struct Bursts {
  double share = 0.065;
  input::Duration spacing = 4ms;
  int fewest = 2;
  int most = 4;
  bool rattles = false;

  [[nodiscard]] Labelled in(const Events& ticks, recordings::Dice& dice) const {
    Labelled worn;
    input::Duration delay{};
    for (const input::Event& tick : ticks) {
      worn.add(tick.at + delay, tick.value, false);
      const int back = tick.value > 0 ? -input::notch : input::notch;
      for (int i = 0, count = dice.chance(share) ? dice.whole(fewest, most) : 0; i < count; ++i) {
        const bool is_back = !rattles || i % 2 == 0;
        worn.add(tick.at + (delay += spacing), is_back ? back : -back, is_back);
      }
    }
    return worn;
  }
};

// Flicks that speed up and slow down, on a wheel that reads backwards at their fastest.
inline Labelled reversed_at_speed(int flicks, int reversed, double pace_ms,
                                  recordings::Dice& dice) {
  Labelled worn;
  input::MonotonicTime now;
  const auto add = [&](double slowness, bool is_false) {
    now += dice.ms(0.8 * slowness * pace_ms, 1.2 * slowness * pace_ms);
    worn.add(now, is_false ? input::notch : -input::notch, is_false);
  };
  for (int flick = 0; flick < flicks; ++flick, now += dice.ms(800, 2000)) {
    for (const double slowness : {6.0, 3.5, 2.3, 1.5, 1.1}) add(slowness, false);
    for (int i = 0; i < reversed; ++i) add(1, true);
    for (const double slowness : {1.1, 1.6, 2.3, 3.5, 5.0, 7.0}) add(slowness, false);
  }
  return worn;
}

// Someone who picks weapons in a game.
inline Events switching_weapons(int times, recordings::Dice& dice) {
  Timeline timeline;
  for (int i = 0; i < times; ++i) {
    timeline.pause(dice.ms(300, 4000));
    for (int left = dice.whole(1, 9); left > 0; --left)
      timeline.turn(dice.chance(0.5) ? input::notch : -input::notch, 1, dice.ms(70, 400));
  }
  return timeline.events();
}

// In percent.
struct RepairErrors {
  double false_passed = 0;
  double true_lost = 0;
  double delayed = 0;
};

inline RepairErrors errors_in(const Labelled& wheel, const std::vector<bool>& passed) {
  const auto share_of = [&](bool is_false) {
    double all = 0;
    double mistaken = 0;
    for (std::size_t i = 0; i < wheel.ticks.size(); ++i) {
      if (wheel.is_false[i] != is_false) continue;
      ++all;
      if (passed.at(i) == is_false) ++mistaken;
    }
    return 100 * mistaken / std::max(1.0, all);
  };
  return {share_of(true), share_of(false)};
}

inline RepairErrors errors_in_repair(const Labelled& wheel, repair::Strength strength) {
  std::vector<bool> passed;
  double delayed = 0;
  repair::Filter filter{[&](const input::Decision& decision, input::MonotonicTime at) {
    passed.push_back(!decision.is_dropped);
    if (!decision.is_dropped && at > decision.signal.at) ++delayed;
  }};
  for (const input::Event& tick : wheel.ticks)
    filter.on_signal(input::Signal::of(tick), {.is_on = true, .strength = strength});
  filter.finish();

  RepairErrors errors = errors_in(wheel, passed);
  errors.delayed = 100 * delayed / static_cast<double>(wheel.ticks.size());
  return errors;
}

}  // namespace detent::test
