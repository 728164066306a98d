#include "tests/kernel/hands.hpp"

#include <sched.h>

#include <nlohmann/json.hpp>

#include "recordings/dice.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Sleeping is too coarse for the last stretch.
void wait_until(Clock::time_point time) {
  if (time - Clock::now() > 4ms) std::this_thread::sleep_until(time - 3ms);
  while (Clock::now() < time) {
  }
}

}  // namespace

double now_ms() {
  return std::chrono::duration<double, std::milli>{Clock::now().time_since_epoch()}.count();
}

void punctually(const std::function<void()>& hand) {
  const sched_param urgent{.sched_priority = 1};
  const sched_param usual{};
  sched_setscheduler(0, SCHED_FIFO, &urgent);
  hand();
  sched_setscheduler(0, SCHED_OTHER, &usual);
}

Sent send_steadily(int hz, std::chrono::milliseconds length, const std::function<void(int)>& send) {
  const auto period = std::chrono::nanoseconds{1s} / hz;
  const auto start = Clock::now();
  const auto count = static_cast<int>(length / period);
  double first_ms = 0;
  for (int i = 0; i < count; ++i) {
    wait_until(start + i * period);
    send(i);
    if (i == 0) first_ms = now_ms();
  }
  return {count, 1000 * (count - 1) / (now_ms() - first_ms)};
}

Sent move_steadily(const HidDevice& mouse, int hz, std::chrono::milliseconds length) {
  return send_steadily(hz, length, [&mouse](int /*number*/) { mouse.move(); });
}

void type_on(const HidDevice& keyboard, int hz, std::chrono::milliseconds length) {
  recordings::Dice dice{static_cast<std::uint64_t>(hz)};
  const auto period = std::chrono::nanoseconds{1s} / hz;
  punctually([&] {
    const auto start = Clock::now();
    for (std::chrono::nanoseconds at{}; at < length;) {
      for (const int key : {dice.whole(4, 29), 0}) {
        at += dice.ms(40, 130);
        wait_until(start + (at / period + 1) * period);
        keyboard.send({2, static_cast<std::uint8_t>(key)});
      }
    }
  });
}

Trial::Trial(const Daemon& daemon, const std::string& kind, const std::string& variant)
    : daemon_{daemon},
      route_{"/tests/" +
             daemon.call("POST", "/tests", {{"kind", kind}, {"variant", variant}})["id"].dump()} {}

Json Trial::send(const Json& samples) {
  Json progress =
      daemon_.call("POST", route_ + "/samples", {{"now_ms", now_ms()}, {"samples", samples}});
  for (const Json& time : progress["report_times"]) report_times.push_back(time);
  return progress;
}

void Trial::during(const std::function<void()>& hand, std::chrono::milliseconds beat) {
  send(Json::array());
  auto working = std::async(std::launch::async, hand);
  for (bool is_done = false; !is_done; send(Json::array())) {
    is_done = working.wait_for(beat) == std::future_status::ready;
  }
  working.get();
}

Json Trial::finish() { return daemon_.call("POST", route_ + "/finish", {}); }

}  // namespace detent::test
