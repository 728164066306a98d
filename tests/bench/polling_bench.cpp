// Prints the accuracy tables of docs/reference/tests.md. With recordings as arguments it measures
// those; with none it measures simulated devices, under tests/kernel/boot.

#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "scoring/browser_rate.hpp"
#include "scoring/grid.hpp"
#include "scoring/polling.hpp"
#include "tests/kernel/hands.hpp"
#include "tests/support/recording.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;

constexpr int runs = 3;

std::string browser_figure(std::vector<double> times, double clock_step_ms) {
  for (double& time : times) time = std::floor(time / clock_step_ms) * clock_step_ms;
  const scoring::BrowserRate rate = scoring::pointer_rate(times);
  return rate.hz ? fmt::format("{}{:.0f}", rate.is_lower_bound ? "≥ " : "", *rate.hz) : "none";
}

// One row, from the run with the largest error.
void measure_mouse(const Daemon& daemon, const HidDevice& mouse, int hz) {
  int nominal_right = 0;
  double worst = -1;
  std::string row;
  for (int run = 0; run < runs; ++run) {
    Trial trial{daemon, "polling", "mouse"};
    Sent sent;
    trial.during([&] { sent = move_steadily(mouse, hz, 5s); });
    const Json reading = trial.finish()["readings"]["device"];
    if (reading["nominal_hz"] == hz) ++nominal_right;
    const double measured =
        reading["measured_hz"].is_null() ? 0 : reading["measured_hz"].get<double>();
    const double error = 100 * (measured / sent.hz - 1);
    if (std::abs(error) <= worst) continue;
    worst = std::abs(error);
    row = fmt::format("{:.1f} | {:.1f} | {:+.2f}% | {} | {} | {} | {}", sent.hz, measured, error,
                      sent.reports - reading["reports"].get<std::int64_t>(), reading["lost"].dump(),
                      browser_figure(trial.report_times, 0.005),
                      browser_figure(trial.report_times, 1));
  }
  fmt::print("| {} | {} of {} | {} |\n", hz, nominal_right, runs, row);
  std::fflush(stdout);
}

void measure_keyboard(const Daemon& daemon, const HidDevice& keyboard, int hz) {
  int right = 0;
  Json reading;
  for (int run = 0; run < runs; ++run) {
    Trial trial{daemon, "polling", "keyboard"};
    trial.during([&] { type_on(keyboard, hz, 10s); });
    reading = trial.finish()["readings"]["device"];
    if (reading["nominal_hz"] == hz) ++right;
  }
  fmt::print("| {} | {} of {} | {} | {:.1f} | {:.1f} |\n", hz, right, runs,
             reading["presses"].dump(), reading["peak_hz"].get<double>(),
             reading["sustained_hz"].get<double>());
  std::fflush(stdout);
}

void measure_recordings(std::span<char*> paths) {
  fmt::print(
      "| Recording | Nominal | Measured | Missed | Browser method | With a 1 ms clock |\n"
      "| --- | --- | --- | --- | --- | --- |\n");
  for (const std::filesystem::path path : paths) {
    std::vector<input::Report> reports;
    std::vector<double> times;
    for (const input::Event& event : Recording{std::ifstream{path}}.events) {
      if (event.type != input::EventType::motion) continue;
      reports.push_back({event.at});
      times.push_back(input::to_ms(event.at.time_since_epoch()));
    }
    const scoring::PollingResult result = scoring::score_polling(reports);
    fmt::print("| {} | {} | {:.1f} | {} | {} | {} |\n", path.stem().string(),
               result.nominal_hz.value_or(0), result.measured_hz.value_or(0), result.missed,
               browser_figure(times, 0.005), browser_figure(times, 1));
  }
}

void measure_devices() {
  const Daemon daemon;
  const HidDevice mouse{{}};
  const HidDevice keyboard{{.name = "Keys",
                            .product = 2,
                            .port = "usb-test-2/input0",
                            .descriptor = keyboard_descriptor()}};
  permit_model("1209:0002");
  daemon.await("Keys", "live");
  daemon.await("Test mouse", "live");

  fmt::print(
      "\n| Mouse, Hz | Nominal right | Really sent | Measured | Error | Not read | Counted as lost "
      "| "
      "Browser method | With a 1 ms clock |\n| --- | --- | --- | --- | --- | --- | --- | --- | --- "
      "|\n");
  for (const int hz : scoring::standard_rates) measure_mouse(daemon, mouse, hz);
  fmt::print(
      "\n| Keyboard, Hz | True rate right | Presses | Browser method: peak | Sustained |\n"
      "| --- | --- | --- | --- | --- |\n");
  for (const int hz : {125, 250, 500, 1000}) measure_keyboard(daemon, keyboard, hz);
}

}  // namespace
}  // namespace detent::test

int main(int argc, char** argv) try {
  argc > 1 ? detent::test::measure_recordings({argv + 1, argv + argc})
           : detent::test::measure_devices();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
