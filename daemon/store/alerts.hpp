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
  std::string culprits;  // the names of the keys behind it, or the headline of a test's finding

  // A finding raised it, and no counts did.
  [[nodiscard]] bool is_from_test() const { return grounds.uses == 0 && !culprits.empty(); }

  void close(Closure reason, input::UtcTime at) {
    status = AlertStatus::closed;
    snoozed_until.reset();
    closed_at = at;
    closed_because = reason;
  }
  void reopen() {
    status = AlertStatus::open;
    closed_at.reset();
    closed_because.reset();
  }
};

// Of one device, or of all.
std::vector<Alert> load_alerts(Database& db, std::optional<DeviceId> device = {});
void save_alert(Database& db, const Alert& alert);

}  // namespace detent::store
