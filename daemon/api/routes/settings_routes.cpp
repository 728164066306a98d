#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/routes/routes.hpp"
#include "api/views/views.hpp"
#include "service/desktop/preferences.hpp"
#include "service/watch/device_actions.hpp"

namespace detent::api {
namespace {

using service::DeviceActions;
using service::History;
using service::Preferences;

Response show_settings(Preferences& preferences, const Call& /*call*/) {
  const auto starts = preferences.starts_at_login();
  Json settings{{"start_at_login", starts ? Json(*starts) : Json{}},
                {"sensitivity", view(preferences.sensitivity())},
                {"paused", preferences.pause() == service::Pause::by_user}};
  for (const auto& [name, days] : service::retention_settings) {
    settings[std::string{name}] = view(preferences.retention().*days);
  }
  settings["monthly_recap"] = preferences.wants_recap();
  settings["metrics_states_only"] = preferences.limits_metrics();
  return json_response(settings);
}

Body body_of(const Call& call) {
  std::vector<std::string_view> fields{"start_at_login", "sensitivity", "paused", "monthly_recap",
                                       "metrics_states_only"};
  for (const auto& setting : service::retention_settings) fields.push_back(setting.name);
  return {call.body, fields};
}

service::Retention retention_in(const Body& body, service::Retention retention) {
  constexpr int century = 36500;
  for (const auto& [name, days] : service::retention_settings) {
    body.update(name, retention.*days, [&](auto field) { return body.integer(field, 1, century); });
  }
  return retention;
}

Response preview_settings(Preferences& preferences, const Call& call) {
  Json rows;
  for (const auto& [name, count] :
       preferences.count_expired(retention_in(body_of(call), preferences.retention())))
    rows[std::string{name}] = count;
  return json_response({{"deletes", rows}});
}

// Every field is read before any takes effect, so a refusal changes nothing.
Response change_settings(Preferences& preferences, const Call& call) {
  const Body body = body_of(call);
  const service::Retention retention = retention_in(body, preferences.retention());
  std::optional<bool> starts;
  std::optional<bool> paused;
  std::optional<bool> recap;
  std::optional<bool> states_only;
  std::optional<wear::Sensitivity> sensitivity;
  body.update("start_at_login", starts, [&](auto field) { return body.boolean(field); });
  if (body.has("paused")) paused = body.boolean("paused");
  if (body.has("monthly_recap")) recap = body.boolean("monthly_recap");
  if (body.has("metrics_states_only")) states_only = body.boolean("metrics_states_only");
  if (body.has("sensitivity")) sensitivity = body.choice<wear::Sensitivity>("sensitivity");

  if (starts) preferences.set_start_at_login(*starts);
  if (paused) preferences.set_paused(*paused);
  if (recap) preferences.set_wants_recap(*recap);
  if (states_only) preferences.set_limits_metrics(*states_only);
  if (sensitivity) preferences.set_sensitivity(*sensitivity);
  preferences.set_retention(retention);
  return show_settings(preferences, call);
}

Response show_stored(History& history, DeviceActions& actions, const Call& /*call*/) {
  Json tables = Json::array();
  for (const auto& [table, rows, oldest] : history.inventory()) {
    tables.push_back({{"name", table}, {"rows", rows}, {"oldest", view(oldest)}});
  }
  return json_response({{"folder", history.path().parent_path().string()},
                        {"bytes", history.size_in_bytes()},
                        {"tables", tables},
                        {"copies_elsewhere", actions.copies_beyond_reach()}});
}

Response erase_everything(DeviceActions& actions, const Call& /*call*/) {
  actions.erase_everything();
  return {.status = 204};
}

}  // namespace

Routes settings_routes(Preferences& preferences) {
  return {
      {"GET", "/settings", with(show_settings, preferences)},
      {"PATCH", "/settings", with(change_settings, preferences)},
      {"POST", "/settings/preview", with(preview_settings, preferences), reads_history},
  };
}

Routes stored_routes(History& history, DeviceActions& actions) {
  return {
      {"GET", "/stored", with(show_stored, history, actions), reads_history},
      {"DELETE", "/stored", with(erase_everything, actions)},
  };
}

}  // namespace detent::api
