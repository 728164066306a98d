// export, import and backup, through the daemon when it runs and through the same routes when not.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/ask.hpp"
#include "cli/commands.hpp"
#include "cli/daemon_client.hpp"
#include "cli/given_file.hpp"
#include "cli/progress.hpp"
#include "cli/saved_file.hpp"
#include "cli/terminal.hpp"
#include "input/clock.hpp"
#include "platform/files.hpp"
#include "service/history/database_file.hpp"

namespace detent::cli {
namespace {

namespace fs = std::filesystem;
using api::Json;

DataFolder folder_with_history(const CommonOptions& common) {
  DataFolder folder{common.data_dir, false};
  if (!fs::exists(folder.database()))
    throw std::runtime_error{"there is no history in " + folder.path().string()};
  return folder;
}

void say_imported(const Json& imported) {
  if (std::ranges::all_of(imported, [](const Json& count) { return count == 0; }))
    return say("All of it was here already.");
  say(fmt::format("Added devices: {}, daily counts: {}, alerts: {}, notes: {}, test results: {}.",
                  imported["devices"].dump(), imported["days"].dump(), imported["alerts"].dump(),
                  imported["notes"].dump(), imported["results"].dump()));
  if (imported.contains("updated"))
    say(fmt::format("Choices, verdicts and alerts brought up to date: {}.",
                    imported["updated"].dump()));
  for (const Json& kind : imported.value("left_out", Json::array())) {
    say(fmt::format("Left out {}: {}, because {}.", kind["what"].get<std::string>(),
                    kind["count"].dump(), kind["reason"].get<std::string>()));
  }
}

}  // namespace

int export_history(const CommonOptions& common, const ExportOptions& options) {
  const DataFolder folder = folder_with_history(common);
  std::string route = options.table.empty() ? "/export" : "/export/" + options.table;
  if (options.events) route = "/devices/" + device_id(folder, options.device) + "/events";
  std::optional<Progress> progress{std::in_place, "Gathering the history"};
  if (!options.file.empty() && options.file != "-") {
    const fs::path path = platform::path_of(options.file);
    save_file(folder, path,
              [&](std::ostream& file) { ask(folder, "GET", route, {.download = &file}); });
    progress.reset();
    say_written(common, folder, path);
    return done;
  }
  ask(folder, "GET", route, {.download = &std::cout});
  if (!std::cout.flush())
    throw std::system_error{errno, std::generic_category(), "cannot write the export"};
  return done;
}

int import_history(const CommonOptions& common, const std::string& file) {
  GivenFile given{file};
  const DataFolder folder{common.data_dir, false};
  platform::prepare_private_folder(folder.path());
  Json added;
  try {
    const Progress progress{"Checking and merging the history"};
    added = Json::parse(ask(folder, "POST", "/import", {.upload = &given.stream()}));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error{fmt::format("cannot import {}: {}", file, error.what())};
  }
  common.json ? say_json(added) : say_imported(added);
  return done;
}

int backup(const CommonOptions& common, const std::string& file) {
  const DataFolder folder = folder_with_history(common);
  const Progress progress{"Copying the database"};
  // Any request for history makes the daemon write what it still holds in memory.
  if (const auto daemon = DaemonClient::find(folder)) std::ignore = daemon->fetch("GET", "/stored");
  const auto now = input::utc_now();
  const fs::path path = file.empty() ? service::name_beside(folder.database(), "backup", now)
                                     : platform::path_of(file);
  if (fs::exists(path)) throw std::runtime_error{path.string() + " exists already"};
  service::back_up(folder.database(), path);
  say_written(common, folder, path);
  return done;
}

}  // namespace detent::cli
