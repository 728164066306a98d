#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>
#include <set>

#include "api/sign_in.hpp"
#include "api/views.hpp"
#include "cli/commands.hpp"
#include "cli/daemon_client.hpp"
#include "cli/terminal.hpp"
#include "http/server.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "service/capture_queue.hpp"
#include "service/demo.hpp"

namespace detent::cli {
namespace {

constexpr std::uint16_t default_port = 7417;

// A port that had to be searched for is remembered, so that a bookmark keeps working.
http::Server listen(http::AsioLoop& loop, const DataFolder& folder, const RunOptions& options) {
  try {
    const std::uint16_t usual = options.demo ? default_port + 1 : default_port;
    return {loop, options.port.value_or(folder.remembered_port().value_or(usual))};
  } catch (const http::PortUnavailable& error) {
    if (options.port) {
      throw std::runtime_error{
          fmt::format("{}. Choose another --port, or leave it out", error.what())};
    }
  }
  http::Server server{loop, 0};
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
    for (const char* suffix : {"", "-wal", "-shm"}) {
      std::filesystem::remove(std::filesystem::path{path_} += suffix, ignored);
    }
  }

  std::filesystem::path path_;
};

// Tells the terminal why a mouse is not heard, when that changes, and which mice answer.
class Commentary {
 public:
  explicit Commentary(const service::Registry& registry) : registry_{registry} {}

  void operator()(const service::News& news) {
    if (const auto* heard = std::get_if<service::Heard>(&news)) on_heard(*heard);
    if (std::holds_alternative<service::Changed>(news)) on_changed();
  }

 private:
  void on_heard(const service::Heard& heard) {
    if (std::ranges::count(heard.events, input::EventType::wheel, &input::Event::type) > 0 &&
        answered_.insert(heard.device).second) {
      say(fmt::format("\"{}\" answered.", registry_.get(heard.device).name()));
    }
  }

  void on_changed() {
    const auto before = std::exchange(problems_, registry_.problems());
    for (const service::Problem& problem : problems_) {
      if (std::ranges::count(before, problem) == 0) say_problem(api::view(problem));
    }
    for (const auto& [id, device] : registry_.all()) {
      if (device.description.has_wheel && input::can_wear(device.description) &&
          registry_.hearing(id).capture == service::Capture::live && announced_.insert(id).second) {
        say(fmt::format("Listening to \"{}\". Scroll now to see it answer.", device.name()));
      }
    }
  }

  const service::Registry& registry_;
  std::vector<service::Problem> problems_;
  std::set<store::DeviceId> announced_;
  std::set<store::DeviceId> answered_;
};

int show_running(const DaemonClient& daemon, const CommonOptions& common, bool no_browser) {
  const auto code = daemon.call("POST", "/sign-in-codes")["code"].get<std::string>();
  offer_dashboard(daemon.port(), code, no_browser, common.json);
  return done;
}

void serve(const DataFolder& folder, platform::FileLock& lock, const CommonOptions& common,
           const RunOptions& options) {
  platform::prepare_signals();
  http::AsioLoop loop{platform::utc_offset};
  http::Server server = listen(loop, folder, options);
  api::SignIn sign_in{folder.ensure_token(), loop, platform::random_secret};

  std::optional<ThrowawayDatabase> throwaway;
  if (options.demo) throwaway.emplace(folder.database());
  platform::create_private_file(folder.database());
  const auto notifier = platform::make_notifier();
  service::Services services{loop, folder.database(),
                             options.demo
                                 ? service::Demo::environment(loop)
                                 : service::Environment{notifier.get(), platform::read_reports,
                                                        platform::program_command()}};
  api::Api api{services, sign_in};
  server.serve(api, services.feed);

  service::CaptureQueue queue{loop, services.monitoring};
  std::unique_ptr<platform::InputSource> source;
  if (options.demo) {
    if (!common.json) say("This is a demo: its devices and their history are simulated.");
    source = std::make_unique<service::Demo>(services);
  } else {
    if (!common.json) services.feed.listen(Commentary{services.registry});
    source = platform::start_capture(queue);
  }

  lock.announce(std::to_string(server.port()) + "\n");
  offer_dashboard(server.port(), sign_in.new_code(), options.no_browser, common.json);
  queue.drain();  // so that the first answer has the devices

  store::CommitError error;
  loop.run([&] {
    source.reset();
    queue.drain();
    services.finish([&](const store::CommitError& result) {
      error = result;
      loop.stop();
    });
  });
  if (error) throw std::runtime_error{"the latest input could not be stored: " + *error};
}

}  // namespace

int run(const CommonOptions& common, const RunOptions& options) {
  const DataFolder folder{common.data_dir, options.demo};
  platform::prepare_private_folder(folder.path());
  while (true) {
    if (const auto lock = platform::try_lock(folder.lock())) {
      if (platform::is_administrator() && !options.demo) {
        spdlog::warn("Detent does not need root. Run it as the desktop's user.");
      }
      serve(folder, *lock, common, options);
      return done;
    }
    // If the other one has stopped in the meantime, its lock is ours on the next round.
    if (const auto daemon = DaemonClient::find(folder)) {
      if (!common.json) say("Detent is already running.");
      return show_running(*daemon, common, options.no_browser);
    }
  }
}

int open_dashboard(const CommonOptions& common, bool no_browser) {
  return show_running(DaemonClient::require(common.data_dir), common, no_browser);
}

}  // namespace detent::cli
