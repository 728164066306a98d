#pragma once

#include <array>
#include <cmath>
#include <random>
#include <string_view>

#include "recordings/dice.hpp"
#include "wear/outlook.hpp"

// Simulated wheels whose true glitch rate reaches "failing" on a known day.
namespace detent::test {

inline constexpr double failing_rate = 30;

struct WearLaw {
  std::string_view name;
  double (*rate)(double age);  // `age` is 1 on the day that it fails
};

inline constexpr auto wear_laws = std::to_array<WearLaw>({
    {"Even", [](double age) { return failing_rate * age; }},
    {"Quadratic", [](double age) { return failing_rate * age * age; }},
    {"Exponential", [](double age) { return failing_rate * std::pow(100, age - 1); }},
    {"Sound, then even", [](double age) { return failing_rate * std::max(0.0, 2 * age - 1); }},
});

struct Coverage {
  int asked = 0;
  int given = 0;
  int held = 0;
  int worsening = 0;
};

// Each wheel lasts 3 to 24 months, is used five days in seven with 500 to 6,000 notches a day, has
// good and bad days (the rate varies by up to 40%), and is asked about on one day at random.
inline Coverage try_forecasts(double (*rate)(double age), int wheels) {
  Coverage coverage;
  recordings::Dice dice{7};
  std::mt19937_64 engine{7};
  for (; coverage.asked < wheels; ++coverage.asked) {
    const int life = dice.whole(90, 730);
    const int today = dice.whole(10, life - 1);
    std::vector<wear::DayTally> days;
    for (int day = std::max(0, today - static_cast<int>(wear::outlook_span.count())); day <= today;
         ++day) {
      if (day % 7 >= 5) continue;
      const int uses = dice.whole(500, 6000);
      const double expected = rate(1.0 * day / life) * dice.between(0.6, 1.4) * uses / 1000;
      const int faults = expected > 0 ? std::poisson_distribution{expected}(engine) : 0;
      days.push_back({input::LocalDay{std::chrono::days{day}}, {uses, faults}});
    }
    const wear::Outlook outlook = wear::outlook_for(days, failing_rate);
    if (outlook.direction == wear::Direction::worsening) ++coverage.worsening;
    if (!outlook.failing) continue;
    const input::LocalDay truth{std::chrono::days{life}};
    ++coverage.given;
    if (outlook.failing->earliest <= truth && truth <= outlook.failing->latest) ++coverage.held;
  }
  return coverage;
}

}  // namespace detent::test
