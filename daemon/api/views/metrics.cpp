#include "api/views/metrics.hpp"

#include <fmt/format.h>

#include <map>

namespace detent::api {
namespace {

std::string label(std::string_view name, std::string_view value) {
  std::string text = fmt::format("{}=\"", name);
  for (const char c : value) {
    if (c == '\\' || c == '"' || c == '\n') text += '\\';
    text += c == '\n' ? 'n' : c;
  }
  return text + '"';
}

// Prometheus wants the samples of one metric together, so they are grouped before printing.
class Families {
 public:
  void add(std::string_view name, std::string_view help, std::string_view labels, auto value) {
    std::string& text = families_[name];
    if (text.empty()) {
      text = fmt::format("# HELP detent_{0} {1}\n# TYPE detent_{0} {2}\n", name, help,
                         name.ends_with("_total") ? "counter" : "gauge");
    }
    text += labels.empty() ? fmt::format("detent_{} {}\n", name, +value)
                           : fmt::format("detent_{}{{{}}} {}\n", name, labels, +value);
  }

  [[nodiscard]] std::string text() const {
    std::string all;
    for (const auto& [name, family] : families_) all += family;
    return all;
  }

 private:
  std::map<std::string_view, std::string> families_;
};

std::string part_labels(const std::string& device, const wear::Health& health) {
  return device + "," + label("part", health.part.name());
}

// What is shown of a healthy part changes when the screen is locked or the mouse sleeps. What is
// known of it does not.
void add_states(Families& out, const std::string& id, const service::DeviceStatus& status,
                bool as_known) {
  const service::Device& device = status.device;
  out.add("device_info", "Always 1; the labels name the device.",
          fmt::format("{},{},{},{}", id, label("name", device.name()),
                      label("kind", name_of(device.description.kind)),
                      label("model", device.identities.front().model)),
          1);
  for (const wear::Health& known : status.health) {
    const wear::Health health = as_known ? known : service::as_shown(known, status.heard);
    const std::string part = part_labels(id, health);
    if (health.score) out.add("health_score", "From 0 to 100.", part, *health.score);
    for (const std::string_view state : names_of(health.state)) {
      out.add("part_state", "1 for the state that the part is in.",
              part + "," + label("state", state), state == name_of(health.state));
    }
  }
}

void add_activity(Families& out, const std::string& id, const service::DeviceStatus& status) {
  const service::Capture capture = status.heard.capture;
  for (const std::string_view state : names_of(capture)) {
    out.add("device_capture", "1 for whether and how the device is read.",
            id + "," + label("capture", state), state == name_of(capture));
  }
  out.add("overflows_total", "Times that Detent fell behind and lost events.", id,
          status.overflows);
  if (const auto hertz = status.device.polling_hz)
    out.add("polling_rate_hertz", "The nominal rate, as last measured.", id, *hertz);
  if (status.battery)
    out.add("battery_ratio", "The battery's level, as last read.", id,
            status.battery->percent / 100.0);
  for (const wear::Health& health : status.health) {
    out.add("uses_total", "Notches turned, presses made, or a connection's minutes of use.",
            part_labels(id, health), health.lifetime.uses);
    out.add("faults_total", "Glitches, chatters and interruptions.", part_labels(id, health),
            health.lifetime.faults);
  }
}

void add_alerts(Families& out, std::span<const service::Alert> alerts) {
  std::map<std::string_view, int> by_status{{"open", 0}, {"acknowledged", 0}, {"snoozed", 0}};
  for (const service::Alert& alert : alerts) {
    if (alert.status != service::AlertStatus::closed) ++by_status[name_of(alert.status)];
  }
  for (const auto& [status, count] : by_status) {
    out.add("alerts", "Alerts that are not closed.", label("status", status), count);
  }
}

}  // namespace

std::string metrics_text(const service::Overview& overview,
                         std::span<const service::Alert> alerts) {
  Families out;
  out.add("build_info", "Always 1; the label is the version.", label("version", DETENT_VERSION), 1);
  out.add("storage_failing", "1 while the database cannot be written.", "",
          overview.storage_error().has_value());
  const bool is_limited = overview.limits_metrics();
  if (!is_limited) {
    out.add("paused", "1 while nothing is recorded.", "", overview.pause().has_value());
    add_alerts(out, alerts);
  }
  for (const service::DeviceStatus& status : overview.devices()) {
    if (status.device.retired) continue;
    const std::string id = label("device", std::to_string(status.device.id));
    add_states(out, id, status, is_limited);
    if (!is_limited) add_activity(out, id, status);
  }
  return out.text();
}

}  // namespace detent::api
