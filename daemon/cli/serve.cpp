#include "cli/serve.hpp"

#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "api/routes/desktop_routes.hpp"
#include "api/sign_in.hpp"
#include "api/views/views.hpp"
#include "cli/bug_report.hpp"
#include "cli/commands.hpp"
#include "cli/logging.hpp"
#include "cli/terminal.hpp"
#include "cli/terminal_log.hpp"
#include "http/server.hpp"
#include "input/clock.hpp"
#include "platform/files.hpp"
#include "platform/permit.hpp"
#include "platform/system.hpp"
#include "service/desktop/missing_tray.hpp"
#include "service/desktop/tray_menu.hpp"
#include "service/devices/capture_queue.hpp"
#include "service/history/database_file.hpp"
#include "wiring/demo.hpp"

namespace detent::cli {

std::vector<std::string> with_data_dir(std::vector<std::string> arguments,
                                       const CommonOptions& common) {
  if (!common.data_dir.empty()) {
    arguments.insert(arguments.end(),
                     {"--data-dir", DataFolder{common.data_dir, false}.path().string()});
  }
  return arguments;
}

namespace {

constexpr std::uint16_t default_port = 7417;

// A port that had to be searched for is remembered, so that a bookmark keeps working.
http::Server listen(http::AsioLoop& loop, const DataFolder& folder, const RunOptions& options) {
  try {
    const std::uint16_t usual = options.demo ? default_port + 1 : default_port;
    return {loop, options.port.value_or(folder.remembered_port().value_or(usual)),
            platform::traits.must_reuse_address};
  } catch (const http::PortUnavailable& error) {
    if (options.port) {
      throw std::runtime_error{
          fmt::format("{}. Choose another --port, or leave it out", error.what())};
    }
  }
  http::Server server{loop, 0, false};
  folder.remember_port(server.port());
  return server;
}

// Empty at the start, whatever a crash left behind, and gone at the end.
class ThrowawayDatabase {
 public:
  explicit ThrowawayDatabase(std::filesystem::path path) : path_{std::move(path)} { remove(); }
  ThrowawayDatabase(const ThrowawayDatabase&) = delete;
  ThrowawayDatabase& operator=(const ThrowawayDatabase&) = delete;
  ~ThrowawayDatabase() { remove(); }

 private:
  void remove() const {
    std::error_code ignored;
    for (const char* suffix : {"", "-wal", "-shm", service::recent_writes_ending}) {
      std::filesystem::remove(std::filesystem::path{path_} += suffix, ignored);
    }
  }

  std::filesystem::path path_;
};

// The running program: every service, wired together, in the order that they start in.
class Daemon {
 public:
  Daemon(const DataFolder& folder, const CommonOptions& common, const RunOptions& options,
         const std::optional<std::string>& recovery)
      : folder_{folder},
        server_{listen(loop_, folder, options)},
        sign_in_{token_, loop_, platform::random_secret, folder.daemon_command("open")},
        autostart_{platform::make_autostart(with_data_dir({"start", "--no-browser"}, common))},
        services_{loop_, folder.database(), make_environment(options, recovery)},
        missing_tray_{services_.history,
                      loop_,
                      services_.journal,
                      services_.preferences,
                      services_.feed,
                      services_.environment,
                      options.no_tray ? nullptr : platform::check_tray} {
    sign_in_.set_metrics_token(metrics_token_);
    server_.serve(api_, services_.feed, folder.account_check(), [this] {
      services_.monitoring.catch_up();
      tidy_up_when_quiet();
    });
    services_.feed.changes.listen([this](auto /*subject*/) { tidy_up_when_quiet(); });
    services_.journal.pruning.listen([this] { tidy_up_when_quiet(); });
    if (options.demo) {
      if (!common.json) say("This is a demo: its devices and their history are simulated.");
      source_ = std::make_unique<wiring::Demo>(services_);
    } else {
      renew_stamp();
      start_listening();
      if (!common.json) terminal_log_.emplace(services_.registry, services_.feed);
      services_.storage_watch.start(folder.database(), services_.feed, [this] {
        is_damaged_ = true;
        stop();
      });
      // Start at login is turned on by default only for the default data folder.
      if (platform::is_installed() && common.data_dir.empty())
        services_.preferences.offer_start_at_login();
    }
    if (!options.no_tray)
      tray_.emplace(loop_, services_.overview, services_.preferences, services_.repairs,
                    services_.feed, platform::make_tray, [this] { stop(); });
  }

  [[nodiscard]] std::uint16_t port() const { return server_.port(); }
  [[nodiscard]] std::string new_code() { return sign_in_.new_code(); }

  // Throws a StoreError if it stops because the database is damaged.
  void run() {
    loop_.run([this] { stop(); });
    if (is_damaged_)
      throw service::StoreError{"it fails its integrity check", service::StoreError::Cause::damage};
    if (error_) throw std::runtime_error{"the latest input could not be stored: " + *error_};
  }

 private:
  service::Environment make_environment(const RunOptions& options,
                                        const std::optional<std::string>& recovery) {
    service::Environment environment =
        options.demo
            ? wiring::Demo::environment(loop_)
            : service::Environment{.notifier = notifier_.get(),
                                   .open_reports = platform::read_reports,
                                   .may_sample_rates = platform::traits.reads_motion_in_background,
                                   .autostart = autostart_.get(),
                                   .may_relay = platform::may_relay,
                                   .start_relay = platform::start_relay,
                                   .relay_warning = platform::relay_warning,
                                   .key_relay_warning = platform::key_relay_warning,
                                   .is_relay_a_hook = platform::is_relay_a_hook,
                                   .has_permit_dialog = platform::has_permit_dialog,
                                   .start_permit = platform::start_permit,
                                   .consent_to_keys = platform::consent_to_keys,
                                   .consent_to_repair = platform::consent_to_repair};
    if (!options.demo) {
      environment.look_at_controls = platform::look_at_controls;
      environment.find_battery = platform::find_battery;
    }
    environment.recovery = recovery;
    environment.may_import_repairs = platform::traits.needs_consent_to_repair;
    environment.permit = platform::permit_command();
    // `start` can neither run the demo nor choose a port.
    const std::string start = options.port   ? fmt::format("run --port {}", port())
                              : options.demo ? "run"
                                             : "start";
    environment.commands = {folder_.daemon_command("open"), folder_.daemon_command(start),
                            folder_.command("doctor"), platform::program_command() + " analyze"};
    environment.open_page = [this](const std::string& page) {
      if (!platform::open_in_browser(api::dashboard_url(port(), new_code(), page))) {
        spdlog::warn("Cannot open a browser. Run: {}", folder_.daemon_command("open --no-browser"));
      }
    };
    environment.erase_files = [this] {
      stop_logging();
      folder_.erase_leftovers();
      start_logging(folder_.log());
    };
    environment.restore_folder = [this] { restore_folder(); };
    environment.copies_elsewhere = [this] { return folder_.copies_elsewhere(); };
    environment.system_details = [this, is_demo = options.demo] {
      return look_around(folder_, is_demo);
    };
    return environment;
  }

  api::Routes routes() {
    api::Routes all = services_.routes();
    // Posted, so that the answer is written first.
    const auto quit = [this] { loop_.post([this] { stop(); }); };
    for (const api::Route& route : api::desktop_routes(missing_tray_, quit)) all.push_back(route);
    return all;
  }

  // Called on the writer's thread.
  void restore_folder() {
    platform::prepare_private_folder(folder_.path());
    if (auto lock = platform::try_lock(folder_.lock())) {
      lock->announce(std::to_string(port()) + "\n");
      new_lock_ = std::move(lock);
      stop_logging();
      start_logging(folder_.log());
    } else if (folder_.announced_port() != port()) {
      throw std::runtime_error{"another Detent has taken over the data folder"};
    }
    for (const auto& [name, token] :
         {std::pair{DataFolder::full_token, token_}, {DataFolder::metrics_token, metrics_token_}}) {
      if (folder_.token(name) != token) folder_.save_token(name, token);
    }
  }

  // Done at each start and stop, so that a backup from any earlier moment has an older stamp.
  void renew_stamp() {
    const std::string found = folder_.stamp();
    services_.journal.replace_stamp(found, folder_.renew_stamp());
  }

  void start_listening() {
    const auto follow = [this] { services_.preferences.set_presence(presence_->presence()); };
    presence_ = platform::watch_presence([this, follow] { loop_.post(follow); });
    follow();
    services_.monitoring.gather_in(queue_, [this, has_terminal = platform::is_terminal(stdout)] {
      return has_terminal || server_.has_pages();
    });
    source_ = platform::start_capture(queue_);
    queue_.drain();  // so that the first answer has the devices
  }

  // Requests, tests, scans of the devices and the hourly clean-up use memory and code that
  // listening does not need.
  void tidy_up_when_quiet() {
    tidy_up_->cancel();
    tidy_up_->start(std::chrono::seconds{2});
  }

  void stop() {
    source_.reset();
    services_.loop.when_open([this] {
      queue_.drain();
      if (!services_.environment.is_demo) renew_stamp();
      services_.finish([this](const service::CommitError& error) {
        error_ = error;
        loop_.stop();
      });
    });
  }

  const DataFolder& folder_;
  http::AsioLoop loop_{platform::utc_offset};
  http::Server server_;
  std::string token_ = folder_.ensure_token(DataFolder::full_token);
  std::string metrics_token_ = folder_.ensure_token(DataFolder::metrics_token);
  std::unique_ptr<platform::FileLock> new_lock_;  // after the folder was deleted
  api::SignIn sign_in_;
  std::unique_ptr<platform::Notifier> notifier_ = platform::make_notifier();
  std::unique_ptr<platform::Autostart> autostart_;
  wiring::Services services_;
  service::MissingTray missing_tray_;
  api::Api api_{routes(), services_.journal, sign_in_};
  service::CaptureQueue queue_{services_.loop, services_.monitoring};
  std::unique_ptr<platform::PresenceWatch> presence_;
  std::unique_ptr<platform::InputSource> source_;
  std::optional<service::TrayMenu> tray_;
  std::optional<TerminalLog> terminal_log_;
  std::unique_ptr<service::Timer> tidy_up_ = loop_.make_timer(platform::release_memory);
  bool is_damaged_ = false;
  service::CommitError error_;
};

}  // namespace

void serve(const DataFolder& folder, platform::FileLock& lock, const CommonOptions& common,
           RunOptions options) try {
  platform::keep_memory_small();
  platform::prepare_signals();
  start_logging(folder.log());
  if (platform::is_administrator() && !options.demo) {
    spdlog::warn("Detent does not need root. Run it as the desktop's user.");
  }
  std::optional<ThrowawayDatabase> throwaway;
  if (options.demo) throwaway.emplace(folder.database());
  if (!options.demo_year.empty()) std::filesystem::copy_file(options.demo_year, folder.database());
  std::optional<std::string> recovery = folder.take_untold_recovery();
  if (std::error_code absent;
      std::filesystem::file_size(folder.database(), absent) == 0 && folder.has_token()) {
    recovery =
        "The database was an empty file, so the history starts afresh. If you have a backup or an "
        "export, bring it back with: " +
        folder.command("import FILE");
    spdlog::warn("{}", *recovery);
  }
  platform::create_private_file(folder.database());
  folder.erase_spools();

  constexpr int most_recoveries = 3;
  // Each daemon hears signals only while it lasts. This also hears those that come in between.
  http::AsioLoop signals{platform::utc_offset};
  bool is_announced = false;
  for (int recoveries = 0;; ++recoveries) {
    try {
      Daemon daemon{folder, common, options, recovery};
      options.port = daemon.port();
      if (!std::exchange(is_announced, true)) {
        lock.announce(std::to_string(daemon.port()) + "\n");
        offer_dashboard(folder, daemon.port(), daemon.new_code(), options.no_browser, common.json);
      }
      return daemon.run();
    } catch (const service::StoreError& error) {
      if (error.cause() != service::StoreError::Cause::damage || recoveries == most_recoveries)
        throw;
      spdlog::error("The database is damaged: {}", error.what());
    }
    if (signals.has_signal()) return;
    const std::string notice = service::recover(folder.database(), input::utc_now());
    spdlog::warn("{}", notice);
    folder.save_recovery(notice);
    if (signals.has_signal()) return;
    recovery = folder.take_untold_recovery();
  }
} catch (const std::exception& error) {
  log_to_file_only(error.what());
  throw;
}

}  // namespace detent::cli
