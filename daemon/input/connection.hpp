#pragma once

#include "input/device.hpp"
#include "input/time.hpp"

// How a device reaches the computer, and what powers it.
namespace detent::input {

enum class ConnectedBy : std::uint8_t { unknown, cable, receiver, bluetooth };
constexpr auto names_of(ConnectedBy /*tag*/) {
  return names("unknown", "cable", "receiver", "bluetooth");
}

// By what is stored of a device. A receiver that does not say that it is one passes for a cable.
ConnectedBy connected_by(const Identity& identity, std::string_view name);
ConnectedBy connected_by(const AttachedDevice& device);

// The port without a receiver's slot, so that it is the same for all devices on one plug.
std::string_view plug_of(std::string_view port);

// USB finds a device again within a second or two. A hand seldom plugs it in again so soon, and
// never sooner than `quickest_replug`. Nor does it switch one to another computer and back.
inline constexpr Duration quickest_replug = std::chrono::milliseconds{1200};
inline constexpr Duration longest_usb_drop_out = std::chrono::seconds{3};
// Devices that leave within this time of each other were taken by a switch, a dock or a hub.
inline constexpr Duration leaving_together = std::chrono::milliseconds{1500};
// For this long after the computer wakes, devices come and go by themselves.
inline constexpr Duration waking_up = std::chrono::seconds{10};

struct BatteryLevel {
  int percent = 0;
  bool is_rough = false;  // the device tells only a few steps, such as low and full

  bool operator==(const BatteryLevel&) const = default;
};

}  // namespace detent::input
