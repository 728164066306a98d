#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "input/names.hpp"

namespace detent::input {

enum class DeviceKind : std::uint8_t { mouse, touchpad, pointing_stick, keyboard, controller };
constexpr auto names_of(DeviceKind /*tag*/) {
  return names("mouse", "touchpad", "pointing_stick", "keyboard", "controller");
}

// What the system says about a device, which is all there is to recognise it by.
struct Identity {
  std::string model;   // "046d:b034"
  std::string serial;  // often empty, and not always unique
  std::string port;

  bool operator==(const Identity&) const = default;
};

inline bool is_same_model_and_serial(const Identity& a, const Identity& b) {
  return a.model == b.model && a.serial == b.serial;
}

// The parts that get no verdict, because by design they send what a worn part would.
struct Unjudged {
  bool wheel = false;
  bool buttons = false;
  bool keys = false;

  bool operator==(const Unjudged&) const = default;
};

struct Description {
  std::string name;
  std::string maker;
  DeviceKind kind{};  // its main role
  bool has_wheel = false;
  bool is_virtual = false;  // made by a program, such as a remapper
  // These two are not stored, but worked out again in `roles.hpp`.
  bool declares_wheel = false;  // as many devices do that have none
  Unjudged unjudged;

  bool operator==(const Description&) const = default;
};

// Only a real mouse or keyboard has an encoder and switches that wear.
constexpr bool can_wear(const Description& device) {
  return !device.is_virtual && device.kind != DeviceKind::touchpad &&
         device.kind != DeviceKind::pointing_stick;
}

constexpr bool is_wheel_mouse(const Description& device) {
  return device.has_wheel || (device.kind == DeviceKind::mouse && device.declares_wheel);
}

enum class Access : std::uint8_t {
  readable,
  denied,
  needs_consent,  // denied, and access would also expose typed keys
  not_seated,     // granted to whoever is at the seat, who is someone else
  not_wanted,     // allowed, but it has nothing that is monitored
};
constexpr auto names_of(Access /*tag*/) {
  return names("readable", "denied", "needs_consent", "not_seated", "not_wanted");
}

// Names one entry in the history, which lasts from one attachment to the next.
using DeviceId = std::int64_t;

// Names one attachment of one device. Never reused while the program runs.
using Handle = std::uint32_t;

// One thing that a device can be, with the nodes through which it is that. A node can serve two.
struct Role {
  DeviceKind kind{};
  Access access{};
  bool can_type = false;           // its main node can
  std::vector<std::string> nodes;  // the main one first

  bool operator==(const Role&) const = default;
};

// Another program has taken a role's node. If that is a remapper, this is the virtual node through
// which it sends the role's input.
struct Detour {
  DeviceKind kind{};
  std::string remapper;  // "keyd". Empty for a program that Detent does not know
  std::string node;      // empty if none was found
  std::string name;
  std::string system_path;  // unlike the node's path, it differs once the remapper has restarted
  Access access{};
  bool is_certain = true;   // false where there is no access to see whether the device is taken
  std::string counted_for;  // the other device whose history gets that node's input, if any
  // The other devices that send through the node, and those of which that is not certain.
  std::vector<std::string> shared_with;
  std::vector<std::string> may_be_shared_with;

  bool operator==(const Detour&) const = default;
};

// One physical device that is plugged in now, however many nodes the system gives it.
struct AttachedDevice {
  Handle handle = 0;
  Identity identity;
  Description description;
  Access access{};        // to its main role
  bool can_type = false;  // through any of its nodes
  std::string node;       // where the system exposes its main role
  // A controller's raw HID reports: whether it has them, and where, if this user may read them.
  bool has_raw_reports = false;
  std::string raw_node;
  std::optional<int> advertised_hz;  // by its USB endpoint
  std::vector<Role> roles;
  std::vector<std::string> nodes;  // all of them, also those without a role
  bool is_kind_a_guess = false;    // only its use can tell whether it is a mouse
  bool is_bluetooth = false;
  std::size_t mode = 0;     // a hash of what it declares, which its maker's software can change
  std::string system_path;  // where the system keeps what else it knows of it, such as its battery
  std::vector<Detour> detours;

  bool operator==(const AttachedDevice&) const = default;
};

std::string format_model(unsigned vendor, unsigned product);

}  // namespace detent::input
