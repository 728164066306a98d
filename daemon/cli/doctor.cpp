#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "api/sign_in.hpp"
#include "api/views/views.hpp"
#include "cli/commands.hpp"
#include "cli/daemon_client.hpp"
#include "cli/repair_status.hpp"
#include "cli/terminal.hpp"
#include "platform/input_source.hpp"
#include "platform/notifier.hpp"
#include "platform/permit.hpp"
#include "platform/system.hpp"
#include "platform/tray.hpp"

namespace detent::cli {
namespace {

using api::Json;

// Asks the running daemon if there is one, since it has seen which devices scroll.
Json examine(const DataFolder& folder) {
  const auto daemon = DaemonClient::find(folder);
  const auto attached = platform::list_devices();

  Json report{{"running", daemon.has_value()},
              {"url", daemon ? Json(api::dashboard_url(daemon->port())) : Json{}},
              {"data_dir", folder.path().string()},
              {"readable", Json::array()},
              {"problems", api::view(service::diagnose_all(attached, platform::permit_command()))},
              {"recovery", api::view(folder.latest_recovery())},
              {"storage_error", nullptr},
              {"paused", nullptr},
              {"repairs", Json::array()},
              {"log", folder.log().string()},
              {"tray_error", api::view(platform::check_tray())},
              {"notification_error", api::view(platform::check_notifications())}};
  for (const input::AttachedDevice& device : attached) {
    if (device.access == input::Access::readable) {
      report["readable"].push_back(device.description.name);
    }
  }
  if (daemon) {
    const Json status = daemon->call("GET", "/status");
    report["paused"] = status["paused"];
    report["problems"] = status["problems"];
    report["storage_error"] = status["storage_error"];
    report["repairs"] = repairs_in(daemon->call("GET", "/devices"));
  }
  return report;
}

void say_report(const Json& report, const DataFolder& folder) {
  say(report["running"].get<bool>()
          ? "Detent is running at " + report["url"].get<std::string>()
          : "Detent is not running. Start it with: " + folder.command("run"));
  say("Data folder: " + report["data_dir"].get<std::string>());
  say("Log: " + report["log"].get<std::string>());
  if (!report["paused"].is_null())
    say(fmt::format("Detent is paused ({}).", words(report["paused"])));
  if (!report["recovery"].is_null()) say(report["recovery"].get<std::string>());
  if (!report["storage_error"].is_null()) {
    say("History is not being stored: " + report["storage_error"].get<std::string>());
  }
  say(report["notification_error"].is_null()
          ? "Notifications work."
          : fmt::format("Alerts will show only on the dashboard: {}.",
                        report["notification_error"].get<std::string>()));
  say(report["tray_error"].is_null() ? "The tray works."
                                     : fmt::format("There is no tray icon, and all else works: {}.",
                                                   report["tray_error"].get<std::string>()));
  for (const Json& name : report["readable"]) {
    say(fmt::format("You have access to \"{}\".", name.get<std::string>()));
  }
  if (platform::is_administrator()) {
    say("Root can read any device: run this as the desktop's user.");
  }
  say_repairs(report["repairs"]);
  for (const Json& problem : report["problems"]) {
    say("");
    say_problem(problem);
  }
}

}  // namespace

int doctor(const CommonOptions& common) {
  const DataFolder folder{common.data_dir, false};
  const Json report = examine(folder);
  common.json ? say_json(report) : say_report(report, folder);
  const bool is_well = report["problems"].empty() && report["storage_error"].is_null() &&
                       !has_failed_repair(report["repairs"]);
  return is_well ? done : failed;
}

}  // namespace detent::cli
