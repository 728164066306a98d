// What listening costs, beside evtest and libinput on the same input. It runs under
// tests/kernel/boot, with history_bench's ten-years.db among the programs.

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <linux/input.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>

#include "tests/kernel/desktop.hpp"
#include "tests/kernel/hands.hpp"
#include "tests/kernel/mishaps.hpp"
#include "tests/kernel/usage.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using platform::Descriptor;

constexpr auto length = 20s;

Descriptor open_live_feed() {
  Descriptor connection{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  const sockaddr_in address{AF_INET, htons(7417), {htonl(INADDR_LOOPBACK)}};
  const std::string request = fmt::format(
      "GET /api/v1/live HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: "
      "Upgrade\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nAuthorization: "
      "Bearer {}\r\n\r\n",
      read_file(std::string{data_folder} + "/token"));
  std::array<char, 4096> answer{};
  const timeval patience{.tv_sec = 10};
  if (setsockopt(connection.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0 ||
      connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      write(connection.get(), request.data(), request.size()) < 0 ||
      read(connection.get(), answer.data(), answer.size()) <= 0) {
    platform::throw_errno("cannot open the live feed");
  }
  return connection;
}

// 20,000 notches and 15,000 clicks in ten hours come to about this.
Sent work_at_8000_hz(const HidDevice& mouse, std::chrono::seconds duration = length) {
  return send_steadily(8000, duration, [&mouse](int number) {
    const int in_cycle = number % 80'000;
    const bool ticks = in_cycle < 6 * 240 && in_cycle % 240 == 0;
    const bool is_held = in_cycle % 20'000 >= 10'000 && in_cycle % 20'000 < 10'700;
    mouse.send(
        {1, static_cast<std::uint8_t>(is_held), 3, 1, static_cast<std::uint8_t>(ticks ? -1 : 0)});
  });
}

// Milliseconds of CPU a second, for each process.
std::vector<double> cpu_during(const std::vector<pid_t>& processes,
                               const std::function<void()>& work) {
  std::vector<double> used;
  used.reserve(processes.size());
  for (const pid_t pid : processes) used.push_back(usage_of(pid).cpu_ms);
  const double began = now_ms();
  work();
  const double seconds = (now_ms() - began) / 1000;
  for (std::size_t i = 0; i < used.size(); ++i)
    used[i] = (usage_of(processes[i]).cpu_ms - used[i]) / seconds;
  return used;
}

Process quietly(const std::string& command) {
  return Process{{"sh", "-c", "exec " + command + " >/dev/null 2>&1"}, root};
}

void measure_idle(pid_t daemon) {
  const Usage before = usage_of(daemon);
  std::this_thread::sleep_for(60s);
  const Usage after = usage_of(daemon);
  fmt::print("| Idle for 60 s, tray on | {} wake-ups, {} writes |\n",
             after.wake_ups - before.wake_ups, after.write_calls - before.write_calls);
}

// Once Detent knows a mouse's rate, it does not sample it for six hours. A sample that the emulator
// has spoilt is tried again much sooner.
void get_rate_sampled(const Daemon& daemon, const HidDevice& mouse) {
  for (int tries = 0; daemon.await("Test mouse", "live")["polling_hz"].is_null(); ++tries) {
    if (tries == 8) throw std::runtime_error{"the mouse's rate was never sampled"};
    work_at_8000_hz(mouse);
  }
}

void measure_quiet_capture(pid_t daemon, const HidDevice& mouse, const std::string& node) {
  const Process evtest = quietly("evtest " + node);
  const Process libinput = quietly("libinput-debug-events --device " + node);
  work_at_8000_hz(mouse);  // until the peers have started
  Sent sent;
  // A whole minute, so that it holds exactly one write to the database.
  const auto cpu = cpu_during({daemon, evtest.pid(), libinput.pid()},
                              [&] { sent = work_at_8000_hz(mouse, 60s); });
  const Usage usage = usage_of(daemon);
  fmt::print(
      "| CPU in ordinary use, sent at {:.0f} Hz | {:.2f} ms/s; evtest {:.0f}, libinput {:.0f}: "
      "1/{:.0f} of the cheaper |\n",
      sent.hz, cpu[0], cpu[1], cpu[2], std::min(cpu[1], cpu[2]) / cpu[0]);
  fmt::print("| Memory after that, on ten years | {:.2f} MB resident, {:.1f} MB anonymous |\n",
             usage.resident_mb, usage.anonymous_mb);
}

void measure_test(const Daemon& daemon, const HidDevice& mouse, const std::string& node) {
  const Process evtest = quietly("evtest " + node);
  Trial trial{daemon, "polling", "mouse"};
  std::vector<double> cpu;
  trial.during(
      [&] {
        cpu = cpu_during({daemon.process().pid(), evtest.pid()},
                         [&] { move_steadily(mouse, 8000, length); });
      },
      100ms);
  trial.finish();
  fmt::print("| CPU in a polling test | {:.0f} ms/s; evtest {:.0f} |\n", cpu[0], cpu[1]);
}

void measure_losses(const Daemon& daemon, const HidDevice& mouse, const std::string& node,
                    int niceness) {
  const std::string threads = fmt::format("/proc/{}/task", daemon.process().pid());
  setpriority(PRIO_PROCESS, task_named("capture", threads), niceness);
  const Descriptor stalled = open_live_feed();
  std::atomic<std::int64_t> read_barely = 0;
  const Descriptor bare{open(node.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
  const std::jthread reading{[&](const std::stop_token& stop) {
    std::array<input_event, 128> events{};
    for (pollfd readable{bare.get(), POLLIN, 0}; !stop.stop_requested(); poll(&readable, 1, 100)) {
      const auto count = std::max<ssize_t>(0, read(bare.get(), events.data(), sizeof events)) /
                         static_cast<ssize_t>(sizeof(input_event));
      read_barely += std::count_if(
          events.begin(), events.begin() + count,
          [](const input_event& one) { return one.type == EV_REL && one.code == REL_X; });
    }
  }};
  const std::jthread querying{[&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(1s))
      std::ignore = daemon.get("/devices/1/trend?range=all");
  }};
  Trial trial{daemon, "polling", "mouse"};
  Sent sent;
  trial.during([&] { sent = work_at_8000_hz(mouse); }, 100ms);
  const std::int64_t reports = trial.finish()["readings"]["device"]["reports"];
  fmt::print(
      "| Reports lost in it, of {}, with ten-year queries and a stalled client, at niceness {} | "
      "{}; a bare reader {} |\n",
      sent.reports, niceness, sent.reports - reports, sent.reports - read_barely);
}

void measure_latency(const HidDevice& mouse) {
  const Descriptor feed = open_live_feed();
  std::vector<double> delays;
  for (int i = 0; i < 1000; ++i) {
    const double sent = now_ms();
    mouse.turn(-1);
    for (std::string news; news.find("ticks") == std::string::npos;) {
      std::array<char, 4096> piece{};
      const ssize_t size = read(feed.get(), piece.data(), piece.size());
      if (size <= 0) throw std::runtime_error{fmt::format("tick {} never reached the feed", i)};
      news.append(piece.data(), static_cast<std::size_t>(size));
    }
    delays.push_back(now_ms() - sent);
    std::this_thread::sleep_for(15ms);
  }
  std::ranges::sort(delays);
  fmt::print("| Device event to WebSocket client | median {:.1f} ms, 99% within {:.1f} ms |\n",
             delays[500], delays[989]);
}

void measure_repaired_keyboard(const Daemon& daemon) {
  const HidDevice keyboard{{.name = "Keys", .product = 2, .descriptor = keyboard_descriptor()}};
  permit_model("1209:0002");
  permit({"--repair", "--yes"});
  const std::string route = "/devices/" + daemon.await("Keys", "live")["id"].dump();
  run({"detent", "repair", "on", "Keys", "--key", "E"});
  wait_for("repair", [&] { return daemon.get(route)["repair"]["state"] == "working"; });
  const auto cpu = cpu_during({daemon.process().pid()}, [&] { type_on(keyboard, 1000, length); });
  fmt::print("| CPU while typing on a repaired keyboard | {:.1f} ms/s |\n", cpu[0]);

  daemon.call("POST", "/hands-off-watch", {{"minutes", 10}});
  std::this_thread::sleep_for(5s);
  const Usage before = usage_of(daemon.process().pid());
  std::this_thread::sleep_for(length);
  const Usage after = usage_of(daemon.process().pid());
  const auto seconds = static_cast<double>(length.count());
  fmt::print(
      "| That keyboard at rest, in a hands-off watch | {:.2f} ms/s, {:.1f} wake-ups a second |\n",
      (after.cpu_ms - before.cpu_ms) / seconds,
      static_cast<double>(after.wake_ups - before.wake_ups) / seconds);
}

void measure() {
  const Desktop desktop;
  const HidDevice mouse{{}};
  Daemon daemon;
  daemon.stop();
  run({"cp", "/usr/bin/ten-years.db", std::string{data_folder} + "/detent.db"});
  permit();
  daemon.start(true);
  daemon.await("Test mouse", "live");
  const std::string node = listed("Test mouse")["node"];
  std::this_thread::sleep_for(35s);  // until the timers of those requests have run out
  measure_idle(daemon.process().pid());
  get_rate_sampled(daemon, mouse);
  measure_quiet_capture(daemon.process().pid(), mouse, node);
  measure_latency(mouse);
  measure_test(daemon, mouse, node);
  for (const int niceness : {0, -10})
    measure_losses(daemon, mouse, node, niceness);  // rtkit gives -10
  std::this_thread::sleep_for(3s);
  const Usage usage = usage_of(daemon.process().pid());
  fmt::print("| Memory after the tests | {:.1f} MB resident, {:.1f} MB anonymous |\n",
             usage.resident_mb, usage.anonymous_mb);
  measure_repaired_keyboard(daemon);
}

}  // namespace
}  // namespace detent::test

int main() try {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  detent::test::measure();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
