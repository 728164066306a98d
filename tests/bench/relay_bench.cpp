// What passing a mouse on costs, beside interception-tools, and how soon the mouse works again
// after a mishap. It runs under tests/kernel/boot.
//
//   relay_bench [--fastest]    only 8,000 Hz at real-time priority, which takes about a minute

#include <fmt/format.h>
#include <linux/input.h>
#include <sched.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/kernel/clones.hpp"
#include "tests/kernel/hands.hpp"
#include "tests/kernel/mishaps.hpp"
#include "tests/kernel/seat.hpp"
#include "tests/kernel/usage.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;

constexpr auto run_length = 4s;
constexpr int rounds = 3;

// As rtkit does it on a desktop. Of the daemon, only the relay's thread gets it.
void set_real_time(pid_t process, bool is_on) {
  const sched_param priority{is_on ? 1 : 0};
  const bool is_daemon = read_file(fmt::format("/proc/{}/comm", process)) == "detent\n";
  sched_setscheduler(
      is_daemon ? task_named("repair", fmt::format("/proc/{}/task", process)) : process,
      is_on ? SCHED_RR : SCHED_OTHER, &priority);
}

struct Passage {
  bool is_real_time = false;
  std::int64_t sent = 0;
  std::vector<double> delays;  // from the sending of a report to its being read
  double cpu_ms = 0;
  double seconds = 0;
};

// Each report carries its number in its motion, so that it can be known again. Reports that have
// been added up into one move too far sideways for that, and count as lost.
void measure_passage(const HidDevice& mouse, const std::string& node, int hz,
                     const std::vector<pid_t>& processes, Passage& passage) {
  constexpr int steps = 64;
  std::vector<std::atomic<double>> sent_at(std::size_t{steps} * 127);
  const platform::Descriptor end{open(node.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
  std::jthread reading{[&](const std::stop_token& stop) {
    std::array<input_event, 256> events{};
    const sched_param priority{1};
    if (passage.is_real_time) sched_setscheduler(0, SCHED_FIFO, &priority);
    int low = 0;
    for (pollfd readable{end.get(), POLLIN, 0}; !stop.stop_requested(); poll(&readable, 1, 100)) {
      const ssize_t size = std::max<ssize_t>(0, read(end.get(), events.data(), sizeof events));
      const double now = now_ms();
      for (const input_event& one : std::span{events}.first(size / sizeof(input_event))) {
        if (one.type != EV_REL) continue;
        if (one.code == REL_X) low = one.value - steps;
        if (one.code == REL_Y && low < steps)
          passage.delays.push_back(now - sent_at.at((one.value - 1) * steps + low));
      }
    }
  }};
  const auto cpu_ms = [&processes] {
    double all = 0;
    for (const pid_t process : processes) all += usage_of(process).cpu_ms;
    return all;
  };
  for (const pid_t process : processes) set_real_time(process, passage.is_real_time);
  passage.cpu_ms -= cpu_ms();
  const Sent sent = send_steadily(hz, run_length, [&](int count) {
    const int number = count % (steps * 127);
    sent_at.at(number) = now_ms();
    mouse.send({1, 0, static_cast<std::uint8_t>(number % steps + steps),
                static_cast<std::uint8_t>(number / steps + 1), 0});
  });
  passage.cpu_ms += cpu_ms();
  for (const pid_t process : processes) set_real_time(process, false);
  passage.sent += sent.reports;
  passage.seconds += static_cast<double>(sent.reports) / sent.hz;
  std::this_thread::sleep_for(300ms);
}

void compare_at(int hz, bool is_real_time, const HidDevice& mouse, const Daemon& daemon) {
  const std::string node = listed("Test mouse")["node"];
  std::array<Passage, 3> passages{{{is_real_time}, {is_real_time}, {is_real_time}}};
  for (int round = 0; round < rounds; ++round) {
    measure_passage(mouse, node, hz, {}, passages[0]);
    run({"detent", "repair", "on"});
    std::this_thread::sleep_for(1s);
    measure_passage(mouse, node_of_clone(), hz, {daemon.process().pid(), task_named("mouse-guard")},
                    passages[1]);
    run({"detent", "repair", "off"});
    const Process peer{{"sh", "-c", fmt::format("interception -g {0} | uinput -d {0}", node)},
                       root};
    const std::string clone = node_of_clone();
    std::this_thread::sleep_for(1s);
    measure_passage(mouse, clone, hz, {task_named("interception"), task_named("uinput")},
                    passages[2]);
    kill(task_named("interception"), SIGTERM);
    std::this_thread::sleep_for(1s);
  }
  for (std::size_t i = 0; i < passages.size(); ++i) {
    auto& [has_priority, sent, delays, cpu_ms, seconds] = passages.at(i);
    std::ranges::sort(delays);
    fmt::print("| {} Hz{} | {} | {} of {} | {:.2f} and {:.2f} ms | {:.0f} ms/s |\n", hz,
               has_priority ? ", real-time priority" : "",
               std::array{"A bare reader", "Repair", "interception-tools"}.at(i),
               sent - std::ssize(delays), sent, delays.at(delays.size() / 2),
               delays.at(delays.size() * 99 / 100), cpu_ms / seconds);
  }
}

void measure_mishaps(const HidDevice& mouse, Daemon& daemon) {
  Seat seat;
  run({"detent", "repair", "on"});
  seat.await_motion(mouse, true);
  std::this_thread::sleep_for(35s);  // until the timers of those requests have run out
  const auto wake_ups = [&daemon] {
    return usage_of(daemon.process().pid()).wake_ups + usage_of(task_named("mouse-guard")).wake_ups;
  };
  const std::int64_t before = wake_ups();
  std::this_thread::sleep_for(10s);
  fmt::print("\nIdle for 10 s with repair on: {} wake-ups\n\n", wake_ups() - before);
  fmt::print("| After | The pointer moves again in |\n| --- | --- |\n");
  for (const Mishap& mishap : mishaps(daemon)) {
    seat.await_motion(mouse, true);
    std::this_thread::sleep_for(500ms);
    mishap.begin();
    fmt::print("| {} | {:.0f} ms |\n", mishap.name, seat.await_motion(mouse, false));
    mishap.end();
  }
}

}  // namespace
}  // namespace detent::test

int main(int argc, char** argv) try {
  using namespace detent::test;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  Daemon daemon;
  const HidDevice mouse{{}};
  permit();
  permit({"--repair", "--yes"});
  daemon.await("Test mouse", "live");
  wear_out(mouse, daemon);
  std::this_thread::sleep_for(std::chrono::seconds{3});  // for the sample of its rate to end
  fmt::print(
      "| Motion | Through | Lost | Delay, median and 99% | CPU |\n| --- | --- | --- | --- | --- "
      "|\n");
  if (argc > 1 && std::string_view{argv[1]} == "--fastest") {
    compare_at(8000, true, mouse, daemon);
    return 0;
  }
  for (const int hz : {1000, 8000}) compare_at(hz, true, mouse, daemon);
  compare_at(8000, false, mouse, daemon);
  measure_mishaps(mouse, daemon);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
