#pragma once

#include <map>
#include <optional>
#include <vector>

#include "service/devices/registry.hpp"
#include "service/runtime/environment.hpp"
#include "service/watch/facts.hpp"
#include "service/watch/repair_record.hpp"

namespace detent::service {

// Whether a device can be given the repair that its owner asks for.
class RepairChecks {
 public:
  RepairChecks(const Registry& registry, const Facts& facts, const Environment& environment,
               const std::map<DeviceId, RepairRecord>& records)
      : registry_{registry}, facts_{facts}, environment_{environment}, records_{records} {}

  [[nodiscard]] bool can_relay(DeviceId device, input::DeviceKind role) const;
  // Where a remapper has the device, and Detent cannot follow it there.
  [[nodiscard]] std::optional<Problem> grab_problem(DeviceId device, input::DeviceKind role) const;
  // Throws NotFound or Conflict.
  void check_role(DeviceId device, input::DeviceKind role, bool must_be_there) const;
  // Whether the owner could still work the dashboard with these switched off.
  [[nodiscard]] bool has_way_back(DeviceId device,
                                  const std::vector<repair::Sender>& without) const;

 private:
  [[nodiscard]] std::optional<input::AttachedDevice> attached_as(DeviceId device,
                                                                 input::DeviceKind role) const;

  const Registry& registry_;
  const Facts& facts_;
  const Environment& environment_;
  const std::map<DeviceId, RepairRecord>& records_;
};

}  // namespace detent::service
