#pragma once

#include <future>
#include <nlohmann/json_fwd.hpp>

#include "tests/kernel/devices.hpp"
#include "tests/kernel/rig.hpp"

// Simulated hands. Each sends its reports on a device's polling grid, and catches up when it is
// late.
namespace detent::test {

struct Sent {
  std::int64_t reports = 0;
  double hz = 0;  // as really sent
};

// Runs the hand ahead of every other process, since hardware waits for none.
void punctually(const std::function<void()>& hand);

Sent send_steadily(int hz, std::chrono::milliseconds length, const std::function<void(int)>& send);
Sent move_steadily(const HidDevice& mouse, int hz, std::chrono::milliseconds length);

// Some six keys a second, unevenly.
void type_on(const HidDevice& keyboard, int hz, std::chrono::milliseconds length);

// A hands-on test, as a page would run it.
class Trial {
 public:
  Trial(const Daemon& daemon, const std::string& kind, const std::string& variant);

  // Keeps the test alive while the hand works, and gathers the times of the reports.
  void during(const std::function<void()>& hand,
              std::chrono::milliseconds beat = std::chrono::milliseconds{500});
  Json send(const Json& samples);
  Json finish();

  std::vector<double> report_times;

 private:
  const Daemon& daemon_;
  std::string route_;
};

// The clock that a Trial gives as its page's.
double now_ms();

}  // namespace detent::test
