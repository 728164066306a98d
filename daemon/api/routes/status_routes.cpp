#include <nlohmann/json.hpp>

#include "api/routes/routes.hpp"
#include "api/views/metrics.hpp"
#include "api/views/views.hpp"
#include "input/key_labels.hpp"
#include "service/desktop/answer.hpp"

namespace detent::api {
namespace {

Json answer_view(const service::Answer& answer) {
  return {{"state", view(answer.state)},   {"sentence", answer.sentence},
          {"next_step", answer.next_step}, {"device_id", view(answer.device)},
          {"part", view(answer.part)},     {"question", view(answer.question)},
          {"fault", view(answer.fault)},   {"calm", answer.is_calm}};
}

Response show_status(service::Overview& overview, const Call& /*call*/) {
  const service::Summary summary = overview.summary();
  const service::Commands& commands = overview.environment().commands;
  constexpr const char* homepage = DETENT_HOMEPAGE;
  Json labels = Json::object();
  for (const auto& [key, label] : input::printed_keys()) labels[std::to_string(key)] = label;
  Json lines = Json::array();
  for (const service::DeviceSummary& device : summary.devices) lines.push_back(device.text);
  return json_response({{"version", DETENT_VERSION},
                        {"homepage", *homepage == '\0' ? Json{} : Json(homepage)},
                        {"demo", overview.environment().is_demo},
                        {"paused", view(overview.pause())},
                        {"summary",
                         {{"state", view(summary.state)},
                          {"text", summary.text},
                          {"score", view(summary.score)},
                          {"devices", lines}}},
                        {"answer", answer_view(service::answer_from(overview))},
                        {"problems", view(overview.problems())},
                        {"recovery", view(overview.environment().recovery)},
                        {"commands",
                         {{"open", commands.open},
                          {"start", commands.start},
                          {"doctor", commands.doctor},
                          {"analyze", commands.analyze}}},
                        {"key_labels", labels},
                        {"permit_command", overview.environment().permit},
                        {"storage_error", view(overview.storage_error())}});
}

Response show_metrics(service::Overview& overview, service::Alerts& alerts, const Call& /*call*/) {
  return {200, "text/plain; version=0.0.4; charset=utf-8", metrics_text(overview, alerts.list())};
}

}  // namespace

Routes status_routes(service::Overview& overview, service::Alerts& alerts) {
  return {
      {"GET", "/status", with(show_status, overview)},
      {"GET", "/metrics", with(show_metrics, overview, alerts)},
      {"GET", "/live", [](const Call&) { return problem(426, "This route is a WebSocket."); }},
  };
}

}  // namespace detent::api
