// export, import and backup, through the daemon when it runs and through the same routes when not.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cli/ask.hpp"
#include "cli/commands.hpp"
#include "cli/daemon_client.hpp"
#include "cli/given_file.hpp"
#include "cli/progress.hpp"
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

// Finds a device by its id or name. If none is given, it takes the only mouse that has been used.
std::string device_id(const DataFolder& folder, const std::string& given) {
  std::vector<std::string> matches;
  std::vector<std::string> mice;
  for (const Json& device : Json::parse(ask(folder, "GET", "/devices"))) {
    const auto is_used = [](const Json& part) { return part["uses"] > 0; };
    const bool is_mouse =
        device["kind"] == "mouse" && std::ranges::any_of(device["health"], is_used);
    const std::string id = device["id"].dump();
    if (is_mouse) mice.push_back(fmt::format("{} ({})", id, device["name"].get<std::string>()));
    if (given.empty() ? is_mouse : given == id || device["name"] == given) matches.push_back(id);
  }
  if (matches.size() == 1) return matches.front();
  if (mice.empty())
    throw std::runtime_error{"no mouse has been used yet, and keys are never exported"};
  throw std::runtime_error{
      fmt::format("choose one mouse with --device: {}", fmt::join(mice, ", "))};
}

// The file appears under its name only once it is complete.
void download(const DataFolder& folder, const std::string& route, const fs::path& path) {
  if (fs::exists(path) && fs::equivalent(path, folder.database()))
    throw std::runtime_error{"that file is the database itself"};
  const fs::path draft = fs::path{path} += ".part";
  std::error_code absent;
  fs::remove(draft, absent);
  try {
    platform::create_private_file(draft);
    std::ofstream file{draft, std::ios::binary};
    ask(folder, "GET", route, {.download = &file});
    file.close();
    if (!file) throw std::runtime_error{"cannot write " + path.string() + ". Is its disk full?"};
    fs::rename(draft, path);
  } catch (const std::runtime_error& /*error*/) {
    fs::remove(draft, absent);
    throw;
  }
}

void say_written(const CommonOptions& common, const DataFolder& folder, const fs::path& path) {
  folder.note_copy(path);
  common.json ? say_json({{"written", path.string()}}) : say("Wrote " + path.string());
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
    download(folder, route, path);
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
