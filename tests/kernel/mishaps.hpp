#pragma once

#include <sys/ptrace.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <memory>

#include "input/clock.hpp"
#include "platform/linux/handles.hpp"
#include "tests/kernel/rig.hpp"

// What can befall a daemon that has grabbed a mouse.
namespace detent::test {

// Holds one thread still, while the rest of its process runs.
class HungThread {
 public:
  explicit HungThread(pid_t thread) : thread_{thread} {
    if (ptrace(PTRACE_SEIZE, thread, 0, 0) != 0 || ptrace(PTRACE_INTERRUPT, thread, 0, 0) != 0)
      platform::throw_errno("cannot hold the thread");
    waitpid(thread, nullptr, __WALL);
  }
  HungThread(const HungThread&) = delete;
  HungThread& operator=(const HungThread&) = delete;
  ~HungThread() { ptrace(PTRACE_DETACH, thread_, 0, 0); }

 private:
  pid_t thread_;
};

// A living process in /proc, or a thread in a process's folder of tasks.
inline pid_t task_named(const std::string& name, const std::string& folder = "/proc") {
  for (const auto& entry : std::filesystem::directory_iterator{folder}) {
    const std::string stat = read_file(entry.path() / "stat");
    if (stat.find("(" + name + ") ") != std::string::npos && stat.find(") Z") == std::string::npos)
      return std::stoi(stat);
  }
  throw std::runtime_error{"there is no " + name};
}

inline void suspend() {
  const auto time_of_boot = [] {
    return input::utc_now() - input::monotonic_now().time_since_epoch();
  };
  const input::UtcTime before = time_of_boot();
  const Outcome slept = run(
      {"sh", "-c", "echo +5 >/sys/class/rtc/rtc0/wakealarm && echo mem >/sys/power/state"}, root);
  if (slept.status != 0) throw std::runtime_error{"cannot suspend: " + slept.output};
  if (time_of_boot() - before < std::chrono::seconds{1})
    throw std::runtime_error{"the machine woke at once"};
}

// As logind does.
inline void give_seat_to(uid_t someone) {
  std::ofstream{"/run/systemd/seats/next"} << "ACTIVE_UID=" << someone << '\n';
  std::filesystem::rename("/run/systemd/seats/next", "/run/systemd/seats/seat0");
}

struct Mishap {
  std::string name;
  std::function<void()> begin;
  std::function<void()> end;
};

inline std::vector<Mishap> mishaps(Daemon& daemon) {
  const auto sending = [&daemon](int signal) {
    return [&daemon, signal] { kill(daemon.process().pid(), signal); };
  };
  const auto restart = [&daemon] {
    daemon.stop();
    daemon.start();
  };
  const auto hung = std::make_shared<std::optional<HungThread>>();
  return {
      {"A crash", sending(SIGSEGV), restart},
      {"A kill", sending(SIGKILL), restart},
      {"Quitting", sending(SIGTERM), restart},
      {"Ctrl-Z", sending(SIGTSTP), sending(SIGCONT)},
      {"The daemon and its guard both stopped",
       [sending] {
         kill(task_named("mouse-guard"), SIGSTOP);
         sending(SIGSTOP)();
       },
       sending(SIGCONT)},
      {"The relay's thread hung",
       [&daemon, hung] {
         const std::string threads = "/proc/" + std::to_string(daemon.process().pid()) + "/task";
         hung->emplace(task_named("repair", threads));
       },
       [hung] { hung->reset(); }},
      {"Another user at the seat", [] { give_seat_to(1001); }, [] { give_seat_to(user); }},
  };
}

}  // namespace detent::test
