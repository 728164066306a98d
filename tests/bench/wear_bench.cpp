// Prints the false alarm and early warning tables of docs/reference/wear.md for a folder of
// recordings.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "recordings/simulator.hpp"
#include "recordings/wheel_faults.hpp"
#include "tests/bench/corpus.hpp"
#include "tests/support/forecast_trials.hpp"
#include "tests/support/worn_wheels.hpp"
#include "wear/device_wear.hpp"
#include "wear/rate.hpp"

namespace detent::bench {
namespace {

using recordings::WheelFaults;

constexpr std::int64_t long_run_notches = 10'000'000;
constexpr std::int64_t give_up_after = 50'000;
constexpr int trials = 1001;

// A wheel under observation. Its pools are the smallest that a day can have, which is the worst
// case.
class Wheel final : private wear::WearObserver {
 public:
  void scroll(const Events& events) {
    wear_.on_events(events);
    wear_.settle();
  }
  [[nodiscard]] wear::Tally lifetime() const {
    return wear_.judge(wear::Part::wheel).memory().lifetime;
  }

  int alerts = 0;
  std::int64_t first_alert_at = give_up_after;
  int questions = 0;
  std::int64_t first_question_at = give_up_after;
  int lowest_pool_score = 100;
  std::int64_t doubtful = 0;
  double most_evidence = 0;

 private:
  void on_counts(wear::Part part, input::MonotonicTime /*at*/,
                 const wear::Counts& counts) override {
    if (part != wear::Part::wheel) return;
    pool_ += counts.all;
    if (pool_.uses < wear::smallest_sample) return;
    lowest_pool_score = std::min(lowest_pool_score, wear::score_for(wear::rate_of(pool_).value));
    pool_ = {};
  }
  void on_fault(wear::Part /*part*/, const wear::Fault& /*fault*/, std::int64_t counted) override {
    if (counted == 0) ++doubtful;
    const wear::Crossing& first = wear_.judge(wear::Part::wheel).memory().crossings.front();
    most_evidence = std::max(most_evidence, first.evidence);
  }
  void on_question(wear::Part part) override {
    if (wear_.health_of(part).question == wear::Question::open && questions++ == 0)
      first_question_at = lifetime().uses;
  }
  void on_verdict(wear::Part /*part*/, input::MonotonicTime /*at*/,
                  const wear::Judge& judge) override {
    const bool faulty = wear::is_faulty(judge.memory().state);
    if (faulty && !was_faulty_ && alerts++ == 0) first_alert_at = judge.memory().lifetime.uses;
    was_faulty_ = faulty;
  }

  wear::DeviceWear wear_{{.has_wheel = true}, *this};
  wear::Tally pool_;
  bool was_faulty_ = false;
};

void print_false_alarm_row(std::string_view name, const Wheel& wheel) {
  fmt::print("| {} | {} | {} | {} | {} | {:.1f} | {} | {} |\n", name, wheel.lifetime().uses,
             wheel.lifetime().faults, wheel.doubtful, wheel.lowest_pool_score, wheel.most_evidence,
             wheel.alerts, wheel.questions);
}

void print_long_run(const std::string& name, const std::vector<Events>& spells) {
  Wheel wheel;
  Resampler resampler{spells, 1};
  while (wheel.lifetime().uses < long_run_notches) wheel.scroll(resampler.next());
  print_false_alarm_row(name + ", resampled", wheel);
}

void print_false_alarms(const std::vector<Recording>& corpus, const std::vector<Events>& pooled) {
  fmt::print(
      "| Scrolling | Notches | Glitches | Doubtful | Lowest 500-notch score | Most evidence | "
      "Alerts | Questions |\n");
  fmt::print("| --- | --- | --- | --- | --- | --- | --- | --- |\n");
  for (const Recording& recording : corpus) {
    Wheel wheel;
    wheel.scroll(recording.events);
    print_false_alarm_row(recording.name, wheel);
  }
  for (const Recording& recording : corpus) {
    Wheel wheel;
    for (const auto spacing : {0, 1, 4, 8, 15})
      wheel.scroll(test::through_bad_link(recording.events, std::chrono::milliseconds{spacing}));
    print_false_alarm_row(recording.name + ", five late links", wheel);
  }
  print_long_run("all", pooled);
  for (const Recording& recording : corpus) print_long_run(recording.name, recording.spells);
}

struct Scenario {
  std::string_view name;
  WheelFaults faults;
  bool high_resolution = false;
  test::Bursts bursts{.share = 0};
};

// With the question in brackets, where that comes in under two thirds of the time.
std::string median_delay(const std::vector<Events>& spells, const Scenario& scenario) {
  std::vector<std::int64_t> alerts;
  std::vector<std::int64_t> warnings;
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    Wheel wheel;
    Resampler resampler{spells, trial};
    recordings::Dice dice{trial + trials};
    while (wheel.alerts == 0 && wheel.lifetime().uses < give_up_after) {
      Events worn = recordings::with_faults(resampler.next(), scenario.faults, dice);
      if (scenario.bursts.share > 0) worn = scenario.bursts.in(worn, dice).ticks;
      wheel.scroll(scenario.high_resolution ? recordings::in_high_resolution(worn) : worn);
    }
    alerts.push_back(wheel.first_alert_at);
    warnings.push_back(std::min(wheel.first_alert_at, wheel.first_question_at));
  }
  std::ranges::sort(alerts);
  std::ranges::sort(warnings);
  const std::int64_t alert = alerts[trials / 2];
  const std::int64_t warning = warnings[trials / 2];
  return (alert < give_up_after ? std::to_string(alert) : "none") +
         (3 * warning < 2 * alert ? fmt::format(" ({})", warning) : "");
}

void print_delays(const std::vector<Recording>& corpus, const std::vector<Events>& pooled) {
  const std::vector<Scenario> scenarios{
      {"2% of ticks bounce", {.bounce = 0.02}},
      {"0.5% of ticks bounce", {.bounce = 0.005}},
      {"5% of ticks reversed", {.reversed = 0.05}},
      {"2% of ticks reversed", {.reversed = 0.02}},
      {"2% of ticks start a reversed run of 2-4", {.reversed_run = 0.02}},
      {"10% of first and last ticks reversed", {.reversed_edge = 0.1}},
      {"5% reversed, scrolling down only", {.reversed = 0.05, .only_down = true}},
      {"2% bounce, high resolution", {.bounce = 0.02}, true},
      {"5% reversed, high resolution", {.reversed = 0.05}, true},
      {"20% of ticks reversed", {.reversed = 0.2}},
      {"6.5% of ticks start a burst, 4 ms apart", {}, false, {}},
      {"9% of ticks have a twin at the same instant", {}, false, {0.09, {}, 1, 1}},
      {"16% of ticks rattle", {}, false, {0.16, std::chrono::milliseconds{1}, 4, 4, true}},
  };
  fmt::print("\n| Median notches to the alert | all |");
  for (const Recording& recording : corpus) fmt::print(" {} |", recording.name);
  fmt::print("\n| --- | --- |");
  for (std::size_t i = 0; i < corpus.size(); ++i) fmt::print(" --- |");
  for (const Scenario& scenario : scenarios) {
    fmt::print("\n| {} | {} |", scenario.name, median_delay(pooled, scenario));
    for (const Recording& one : corpus) fmt::print(" {} |", median_delay(one.spells, scenario));
  }
  fmt::print("\n");
}

// Wear that grows evenly from nothing to 3% of ticks in 180 days of 2,000 notches.
void print_creep(const std::vector<Events>& pooled) {
  constexpr double final_share = 0.03;
  constexpr double notches_a_day = 2000;
  constexpr int days = 180;
  constexpr int creep_trials = 101;
  fmt::print("\n| Creeping to 3% in {} days | Median day of the alert | Share of ticks by then |\n",
             days);
  fmt::print("| --- | --- | --- |\n");
  for (const bool bounces : {true, false}) {
    std::vector<double> alert_days;
    for (std::uint64_t trial = 0; trial < creep_trials; ++trial) {
      Wheel wheel;
      Resampler resampler{pooled, trial};
      recordings::Dice dice{trial + creep_trials};
      double day = 0;
      while (wheel.alerts == 0 && day < days) {
        WheelFaults faults;
        (bounces ? faults.bounce : faults.reversed) = final_share * day / days;
        wheel.scroll(recordings::with_faults(resampler.next(), faults, dice));
        day = static_cast<double>(wheel.lifetime().uses) / notches_a_day;
      }
      alert_days.push_back(day);
    }
    std::ranges::sort(alert_days);
    const double median = alert_days[creep_trials / 2];
    fmt::print("| {} | {:.0f} | {:.2f}% |\n", bounces ? "Bounces" : "Reversed ticks",
               std::ceil(median), 100 * final_share * median / days);
  }
}

void print_forecasts() {
  constexpr int wheels = 10'000;
  fmt::print("\n| Simulated wear, {} wheels | Called worsening | Given a range | Range held |\n",
             wheels);
  fmt::print("| --- | --- | --- | --- |\n");
  for (const test::WearLaw& law : test::wear_laws) {
    const test::Coverage coverage = test::try_forecasts(law.rate, wheels);
    fmt::print("| {} | {} | {} | {:.1f}% |\n", law.name, coverage.worsening, coverage.given,
               100.0 * coverage.held / coverage.given);
  }
  const test::Coverage steady = test::try_forecasts([](double /*age*/) { return 10.0; }, wheels);
  fmt::print("| None: a steady 10 per 1,000 | {} | {} | |\n", steady.worsening, steady.given);
}

}  // namespace
}  // namespace detent::bench

int main(int argc, char** argv) try {
  using namespace detent::bench;
  const std::vector<Recording> corpus = load_corpus(argc > 1 ? argv[1] : "");
  std::vector<Events> pooled;
  for (const Recording& recording : corpus) {
    pooled.insert(pooled.end(), recording.spells.begin(), recording.spells.end());
  }
  print_false_alarms(corpus, pooled);
  print_delays(corpus, pooled);
  print_creep(pooled);
  print_forecasts();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
