#pragma once

#include <functional>
#include <optional>

#include "input/connection.hpp"
#include "input/controls.hpp"

// What can be learnt of a device without listening to it.
namespace detent::platform {

// Where a controller's axes are now, if it can be read. It is open for a tenth of a second at most,
// and is sent nothing.
std::optional<input::Controls> look_at_controls(const input::AttachedDevice& controller);

// It may send the device a request, which can wake it and can take seconds.
using BatteryReader = std::function<std::optional<input::BatteryLevel>()>;

// Empty if the system knows of no battery in the device. This asks the device nothing.
BatteryReader find_battery(const input::AttachedDevice& device);

}  // namespace detent::platform
