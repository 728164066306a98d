#include "store/alerts.hpp"

namespace detent::store {
namespace {

constexpr const char* columns = R"(
  id, device_id, part, state, status, uses, faults, raised_at, escalated_at, snoozed_until,
  closed_at, closed_because, notified_state, notified_at, fault, origin, controls, answer,
  answered_at, answered_state)";

}  // namespace

std::vector<Alert> load_alerts(Database& db, std::optional<DeviceId> device) {
  std::vector<Alert> alerts;
  Rows rows = db.query(std::string{"SELECT "} + columns +
                           " FROM alerts WHERE device_id = ifnull(?, device_id) ORDER BY id",
                       device);
  while (rows.next()) {
    Alert& alert = alerts.emplace_back();
    rows.read(alert.id, alert.device, alert.part, alert.state, alert.status, alert.grounds.uses,
              alert.grounds.faults, alert.raised_at, alert.escalated_at, alert.snoozed_until,
              alert.closed_at, alert.closed_because, alert.notified_state, alert.notified_at,
              alert.fault, alert.origin, alert.controls, alert.answer, alert.answered_at,
              alert.answered_state);
  }
  return alerts;
}

void save_alert(Database& db, const Alert& alert) {
  db.run(insert_into("alerts", columns) + R"(
    ON CONFLICT (id) DO UPDATE SET state = ?4, status = ?5, uses = ?6, faults = ?7,
      escalated_at = ?9, snoozed_until = ?10, closed_at = ?11, closed_because = ?12,
      notified_state = ?13, notified_at = ?14, fault = ?15, origin = ?16, controls = ?17,
      answer = ?18, answered_at = ?19, answered_state = ?20)",
         alert.id, alert.device, alert.part, alert.state, alert.status, alert.grounds.uses,
         alert.grounds.faults, alert.raised_at, alert.escalated_at, alert.snoozed_until,
         alert.closed_at, alert.closed_because, alert.notified_state, alert.notified_at,
         alert.fault, alert.origin, alert.controls, alert.answer, alert.answered_at,
         alert.answered_state);
}

}  // namespace detent::store
