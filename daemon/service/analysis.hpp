#pragma once

#include <functional>
#include <iosfwd>

#include "trials/polling.hpp"
#include "trials/wheel_result.hpp"
#include "wear/device_wear.hpp"

namespace detent::service {

struct PartFinding {
  wear::Health health;
  std::optional<std::int64_t> first_alert_at_use;
  std::vector<wear::Evidence> evidence;  // the first few faults
};

struct DeviceFinding {
  std::string name;
  std::vector<PartFinding> parts;
  wear::KeyFaults keys;
  std::optional<trials::WheelResult> wheel_test;
  std::optional<trials::PollingResult> polling;
  std::vector<std::string> notes;  // what so short a sample cannot show
};

struct Analysis {
  std::string_view format;
  std::vector<std::string> notes;
  std::vector<DeviceFinding> devices;
};

// Judges a recording with the daemon's own code, in constant memory. `name` is for a device that
// the recording does not name. Throws Unreadable.
Analysis analyse(std::istream& recording, const std::string& name,
                 const std::function<void(std::int64_t bytes)>& on_progress = {});

}  // namespace detent::service
