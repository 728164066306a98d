#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/routes/routes.hpp"
#include "api/views/views.hpp"
#include "service/watch/verdicts.hpp"

namespace detent::api {
namespace {

using service::Alerts;
using service::AlertStatus;
using service::Verdicts;

Json alert_view(Alerts& alerts, Verdicts& verdicts, const service::Alert& alert) {
  const wear::Verdict verdict = verdicts.of(alert);
  Json warranty;
  if (const auto known = alerts.warranty_for(alert)) {
    warranty = {{"ends_on", view(known->ends_on)}, {"days_left", known->left.count()}};
  }
  return {
      {"id", alert.id},
      {"device_id", alert.device},
      {"part", view(alert.part)},
      {"state", view(alert.state)},
      {"state_now", alert.status != AlertStatus::closed ? view(verdict.state) : Json{}},
      {"status", view(alert.status)},
      {"raised_at", view(alert.raised_at)},
      {"escalated_at", view(alert.escalated_at)},
      {"snoozed_until", alert.status == AlertStatus::snoozed ? view(alert.snoozed_until) : Json{}},
      {"closed_at", view(alert.closed_at)},
      {"closed_because", view(alert.closed_because)},
      {"fault", view(alert.fault)},
      {"origin", view(alert.origin)},
      {"grounds", view(alert.grounds)},
      {"verdict", view(verdict)},
      {"warranty", warranty}};
}

Response list_alerts(Alerts& alerts, Verdicts& verdicts, const Call& /*call*/) {
  return json_response(list_of(alerts.list(), with(alert_view, alerts, verdicts)));
}

Response show_alert(Alerts& alerts, Verdicts& verdicts, const Call& call) {
  return json_response(alert_view(alerts, verdicts, alerts.get(call.ids[0])));
}

Response show_evidence(Alerts& alerts, const Call& call) {
  return json_response(view(alerts.evidence(call.ids[0])));
}

Response change_alert(Alerts& alerts, Verdicts& verdicts, const Call& call) {
  const Body body{call.body, {"status", "snooze_days"}};
  const auto status = body.choice<AlertStatus>("status");
  if (status == AlertStatus::closed) {
    throw BadRequest{
        "An alert closes when its part recovers or is replaced. Acknowledge it instead."};
  }
  std::chrono::days snooze = service::Alerts::usual_snooze;
  if (body.has("snooze_days")) snooze = std::chrono::days{body.integer("snooze_days", 1, 365)};
  alerts.set_status(call.ids[0], status, snooze);
  return show_alert(alerts, verdicts, call);
}

void send_test_notification(Alerts& alerts, const Call& /*call*/, const Respond& respond) {
  alerts.send_test_notification([respond](bool shown) {
    if (shown) return respond({.status = 204});
    respond(problem(503,
                    "The desktop did not take the notification. The command \"doctor\" says why."));
  });
}

}  // namespace

Routes alert_routes(Alerts& alerts, Verdicts& verdicts) {
  return {
      {"GET", "/alerts", with(list_alerts, alerts, verdicts)},
      {"GET", "/alerts/{id}", with(show_alert, alerts, verdicts)},
      {"PATCH", "/alerts/{id}", with(change_alert, alerts, verdicts)},
      {"GET", "/alerts/{id}/evidence", with(show_evidence, alerts), reads_history},
      {.method = "POST",
       .pattern = "/test-notification",
       .handle_later = with(send_test_notification, alerts)},
  };
}

}  // namespace detent::api
