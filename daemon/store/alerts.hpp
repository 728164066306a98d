#pragma once

#include "input/time.hpp"
#include "store/sqlite.hpp"
#include "wear/health.hpp"

namespace detent::store {

using AlertId = std::int64_t;

enum class AlertStatus : std::uint8_t { open, acknowledged, snoozed, closed };
constexpr auto names_of(AlertStatus /*tag*/) {
  return names("open", "acknowledged", "snoozed", "closed");
}

enum class Closure : std::uint8_t { recovered, replaced, merged };
constexpr auto names_of(Closure /*tag*/) { return names("recovered", "replaced", "merged"); }

struct Alert {
  AlertId id = 0;
  DeviceId device = 0;
  wear::Part part{};
  wear::State state{};  // the worst that it reached
  AlertStatus status{};
  wear::Tally grounds;
  input::UtcTime raised_at;
  std::optional<input::UtcTime> escalated_at;
  std::optional<input::UtcTime> snoozed_until;
  std::optional<input::UtcTime> closed_at;
  std::optional<Closure> closed_because;
  std::optional<wear::State> notified_state;
  std::optional<input::UtcTime> notified_at;
  // What was wrong when it last got worse.
  wear::FaultKind fault;
  wear::Origin origin{};
  wear::Controls controls;
  // The owner's answer, with `snoozed_until`. The status follows from it and from the other facts.
  AlertStatus answer{};
  std::optional<input::UtcTime> answered_at;
  wear::State answered_state = wear::State::healthy;

  [[nodiscard]] bool is_closed() const { return status == AlertStatus::closed; }

  bool operator==(const Alert&) const = default;
};

// Of one device, or of all.
std::vector<Alert> load_alerts(Database& db, std::optional<DeviceId> device = {});
void save_alert(Database& db, const Alert& alert);

}  // namespace detent::store
