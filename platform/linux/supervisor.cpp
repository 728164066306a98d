#include <sys/wait.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <thread>

#include "input/clock.hpp"
#include "platform/autostart.hpp"
#include "platform/linux/installation.hpp"
#include "platform/linux/process.hpp"

namespace detent::platform {
namespace {

using namespace std::chrono_literals;

// For the signal handler.
std::atomic<pid_t> daemon_process = 0;
std::atomic<bool> is_stopping = false;

void pass_on_stop(int /*signal*/) {
  is_stopping = true;
  if (daemon_process > 0) kill(daemon_process, SIGTERM);
}

}  // namespace

bool start_as_service() {
  if (!is_installed()) return false;
  const auto process = spawn({"systemctl", "--user", "start", "detent.service"});
  return process && succeeds(*process);
}

int keep_running(const std::vector<std::string>& arguments) {
  constexpr int most_quick_crashes = 5;
  std::vector<std::string> command{own_path().string()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) std::signal(signal, pass_on_stop);

  for (int quick_crashes = 0; quick_crashes < most_quick_crashes && !is_stopping;) {
    const auto started = input::monotonic_now();
    const auto process = spawn(command);
    if (!process) break;
    daemon_process = *process;
    if (is_stopping) pass_on_stop(SIGTERM);
    int status = 0;
    while (waitpid(*process, &status, 0) < 0 && errno == EINTR) {
    }
    daemon_process = 0;
    if (WIFEXITED(status)) return WEXITSTATUS(status);
    quick_crashes = input::monotonic_now() - started < 1min ? quick_crashes + 1 : 1;
    std::this_thread::sleep_for(1s);
  }
  return is_stopping ? 0 : 1;
}

}  // namespace detent::platform
