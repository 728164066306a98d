#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>
#include <thread>
#include <tuple>

#include "cli/daemon_client.hpp"
#include "cli/full_disk.hpp"
#include "cli/logging.hpp"
#include "cli/serve.hpp"
#include "cli/terminal.hpp"
#include "platform/autostart.hpp"

namespace detent::cli {
namespace {

int show_running(const DataFolder& folder, const DaemonClient& daemon, const CommonOptions& common,
                 bool no_browser) {
  const auto code = daemon.call("POST", "/sign-in-codes")["code"].get<std::string>();
  offer_dashboard(folder, daemon.port(), code, no_browser, common.json);
  return done;
}

// Waits for a daemon that another process is starting.
std::optional<DaemonClient> await_daemon(const DataFolder& folder,
                                         const std::stop_token& stop = {}) {
  for (int tries = 0; tries < 600 && !stop.stop_requested(); ++tries) {
    if (auto daemon = DaemonClient::find(folder)) return daemon;
    std::this_thread::sleep_for(std::chrono::milliseconds{50});
  }
  return std::nullopt;
}

// The lock is let go once everything is stored.
void await_end(const DataFolder& folder) {
  for (int tries = 0; platform::is_locked(folder.lock()); ++tries) {
    if (tries == 3000)
      throw std::runtime_error{"Detent has not stopped within a minute. See " +
                               folder.log().string()};
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
}

int run_or_show(const DataFolder& folder, const CommonOptions& common, const RunOptions& options) {
  platform::prepare_private_folder(folder.path());
  while (true) {
    if (const auto lock = platform::try_lock(folder.lock())) {
      serve(folder, *lock, common, options);
      return done;
    }
    // If the other daemon has stopped meanwhile, the next round takes its lock.
    if (const auto daemon = DaemonClient::find(folder)) {
      if (!common.json) say("Detent is already running.");
      return show_running(folder, *daemon, common, options.no_browser);
    }
  }
}

}  // namespace

int run(const CommonOptions& common, const RunOptions& options) {
  const DataFolder folder{common.data_dir, options.demo};
  while (true) {
    try {
      return run_or_show(folder, common, options);
    } catch (const std::runtime_error& error) {
      if (!is_for_lack_of_room(error, folder.path())) throw;
    }
    stop_logging();
    wait_for_room(folder.path());
  }
}

int start(const CommonOptions& common, bool no_browser) {
  const DataFolder folder{common.data_dir, false};
  const auto stopped = [&folder] {
    return std::runtime_error{"Detent stopped. The reason is in " + folder.log().string()};
  };
  // At login nobody reads the output, and a sign-in link must not reach the session's log.
  const auto show = [&](const DaemonClient& daemon) {
    return no_browser ? done : show_running(folder, daemon, common, false);
  };
  if (const auto daemon = DaemonClient::find(folder)) return show(*daemon);
  if (common.data_dir.empty() && common.log_level.empty() && platform::start_as_service()) {
    if (const auto daemon = await_daemon(folder)) return show(*daemon);
    throw stopped();
  }

  platform::prepare_private_folder(folder.path());
  const std::jthread showing{[&](const std::stop_token& stop) {
    try {
      if (const auto daemon = await_daemon(folder, stop)) show(*daemon);
    } catch (const std::runtime_error& error) {
      spdlog::warn("{}", error.what());
    }
  }};
  std::vector<std::string> arguments = with_data_dir({"run", "--no-browser"}, common);
  if (!common.log_level.empty()) arguments.push_back("--log-level=" + common.log_level);
  if (platform::keep_running(arguments) != done) throw stopped();
  return done;
}

int open_dashboard(const CommonOptions& common, const RunOptions& options) {
  const DataFolder folder{common.data_dir, options.demo};
  const auto daemon =
      options.demo ? DaemonClient::find(folder) : DaemonClient::require(common.data_dir);
  if (!daemon)
    throw std::runtime_error{"The demo is not running. Start it with: " +
                             folder.daemon_command("run")};
  return show_running(folder, *daemon, common, options.no_browser);
}

int quit(const CommonOptions& common, bool is_demo) {
  const auto daemon = is_demo ? DaemonClient::find({common.data_dir, true})
                              : DaemonClient::find_any(common.data_dir);
  if (daemon) {
    std::ignore = daemon->fetch("POST", "/quit");
    await_end(daemon->folder());
  }
  if (common.json) {
    say_json({{"was_running", daemon.has_value()}});
  } else {
    say(daemon ? "Detent has quit." : "Detent is not running.");
  }
  return done;
}

}  // namespace detent::cli
