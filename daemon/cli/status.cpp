#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/views/views.hpp"
#include "cli/commands.hpp"
#include "cli/daemon_client.hpp"
#include "cli/repair_status.hpp"
#include "cli/terminal.hpp"
#include "input/local_dates.hpp"
#include "input/text.hpp"
#include "platform/input_source.hpp"
#include "wear/parts.hpp"

namespace detent::cli {
namespace {

using api::Json;

using Rows = std::vector<std::vector<std::string>>;

wear::State state_in(const Json& name) {
  return from_name<wear::State>(name.get<std::string>()).value_or(wear::State::not_applicable);
}

wear::Question question_in(const Json& health) {
  return from_name<wear::Question>(health.value("question", "")).value_or(wear::Question::none);
}

void add_rows(Rows& rows, const Json& device) {
  const std::string heard = device["capture"] == "live"      ? "watching"
                            : device["capture"] == "silent"  ? "no input"
                            : device["capture"] == "ignored" ? "not watched"
                                                             : words(device["capture"]);
  rows.push_back({device["name"], heard, "-", "-", "-", "-", "-"});
  for (const Json& health : device["health"]) {
    if (rows.back()[2] != "-") rows.push_back({"", "", "-", "-", "-", "-", "-"});
    std::vector<std::string>& row = rows.back();
    row[2] = words(health["part"]);
    row[3] = wear::plain_name(state_in(health["state"]), question_in(health));
    if (!health["score"].is_null()) row[4] = health["score"].dump();
    row[5] = health["uses"].dump();
    row[6] = health["faults"].dump();
  }
}

// The JSON that waybar reads. It treats the tooltip as markup.
Json bar_fields(const Json& summary) {
  std::string tooltip = summary["text"];
  for (const Json& line : summary["devices"]) {
    if (line != summary["text"]) tooltip += "\n" + line.get<std::string>();
  }
  Json fields{{"text", summary["state"]},
              {"tooltip", input::escape_markup(tooltip)},
              {"class", summary["state"]},
              {"alt", summary["state"]}};
  if (!summary["score"].is_null()) fields["percentage"] = summary["score"];
  return fields;
}

void say_notes(const Json& device) {
  if (const Json remapping = device.value("remapping", Json{}); !remapping.is_null()) {
    say(fmt::format("\nNote on \"{}\": {}", device["name"].get<std::string>(),
                    remapping.get<std::string>()));
  }
  for (const Json& health : device["health"]) {
    if (const std::string note = health.value("note", ""); !note.empty())
      say(fmt::format("\nNote on \"{}\": {}", device["name"].get<std::string>(), note));
    if (question_in(health) == wear::Question::none) continue;
    const auto words = [&health](const char* field) {
      return health["verdict"][field].get<std::string>();
    };
    say(fmt::format("\n\"{}\": {}\n{} {}", device["name"].get<std::string>(), words("headline"),
                    words("meaning"), words("advice")));
  }
}

void say_alerts(std::vector<Json> alerts, const Json& devices) {
  std::ranges::stable_sort(alerts, std::greater{}, [](const Json& alert) {
    return state_in(alert.value("state_now", Json{}).is_null() ? alert["state"]
                                                               : alert["state_now"]);
  });
  for (const Json& alert : alerts) {
    for (const Json& device : devices) {
      if (device["id"] != alert["device_id"]) continue;
      say(fmt::format("\nAlert ({}) on \"{}\": {}. {}", words(alert["status"]),
                      device["name"].get<std::string>(),
                      alert["verdict"]["headline"].get<std::string>(),
                      input::with_local_dates(alert["verdict"]["advice"].get<std::string>())));
    }
  }
}

}  // namespace

int status(const CommonOptions& common) {
  if (common.json && !DaemonClient::find_any(common.data_dir)) {
    say(api::to_text(bar_fields({{"state", "stopped"},
                                 {"text", "Detent is not running"},
                                 {"score", nullptr},
                                 {"devices", Json::array()}})));
  }
  const DaemonClient daemon = DaemonClient::require(common.data_dir);
  const Json reported = daemon.call("GET", "/status");
  Json all = bar_fields(reported["summary"]);
  all.update(reported);
  all["devices"] = daemon.call("GET", "/devices");
  all["alerts"] = Json::array();
  for (const Json& alert : daemon.call("GET", "/alerts")) {
    if (alert["status"] != "closed") all["alerts"].push_back(alert);
  }
  if (common.json) {
    say(api::to_text(all));  // bars read a line at a time
    return done;
  }

  // A daemon of the last release may still be running, and has no answer.
  if (all.contains("answer")) {
    say(fmt::format("{}\n{}\n", all["answer"]["sentence"].get<std::string>(),
                    input::with_local_dates(all["answer"]["next_step"].get<std::string>())));
  }
  Rows rows{{"DEVICE", "STATUS", "PART", "STATE", "SCORE", "USES", "FAULTS"}};
  for (const Json& device : all["devices"]) add_rows(rows, device);
  if (rows.size() > 1) say_table(rows);
  if (!all["paused"].is_null()) say(all["summary"]["text"].get<std::string>() + ".");
  say_alerts(all["alerts"], all["devices"]);
  for (const Json& device : all["devices"]) say_notes(device);
  for (const Json& problem : all["problems"]) say_problem(problem);
  if (all.contains("recovery") && !all["recovery"].is_null())
    say(all["recovery"].get<std::string>());
  say_repairs(repairs_in(all["devices"]));
  if (!all["storage_error"].is_null()) {
    say("History is not being stored: " + all["storage_error"].get<std::string>());
  }
  return done;
}

int devices(const CommonOptions& common) {
  Json list = Json::array();
  std::vector<std::vector<std::string>> rows{{"MODEL", "DEVICE", "KIND", "ACCESS", "NODE"}};
  for (const input::AttachedDevice& device : platform::list_devices()) {
    const input::Description& about = device.description;
    list.push_back({{"name", about.name},
                    {"maker", about.maker},
                    {"kind", api::view(about.kind)},
                    {"roles", api::view(device.roles)},
                    {"virtual", about.is_virtual},
                    {"model", device.identity.model},
                    {"serial", device.identity.serial},
                    {"port", device.identity.port},
                    {"access", api::view(device.access)},
                    {"advertised_hz", api::view(device.advertised_hz)},
                    {"node", device.node}});
    rows.push_back({device.identity.model, about.name,
                    (about.is_virtual ? "virtual " : "") + words(list.back()["kind"]),
                    words(list.back()["access"]), device.node});
    for (const input::Role& role : device.roles) {
      if (role.kind == about.kind) continue;
      rows.push_back({"", "", "also " + words(api::view(role.kind)), words(api::view(role.access)),
                      role.nodes.front()});
    }
  }
  if (common.json) {
    say_json(list);
  } else if (list.empty()) {
    say("No mouse, keyboard or controller is plugged in.");
  } else {
    say_table(rows);
  }
  return done;
}

}  // namespace detent::cli
