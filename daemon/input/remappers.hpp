#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/device.hpp"
#include "input/macros.hpp"
#include "input/time.hpp"

// A remapper grabs a device, so that nobody else hears it, and sends its input through a virtual
// one. Detent reads and repairs that virtual node in the device's place.
namespace detent::input {

struct Remapper {
  enum class Way : std::uint8_t {
    gathers,  // all that it grabs goes through one virtual device
    copies,   // each node that it grabs gets a virtual one of the same model
    diverts,  // it grabs nothing, and has a mouse of one maker send single controls to it
  };
  // How to have it look again at a device that it could not grab.
  enum class Reminder : std::uint8_t {
    none,
    new_node,   // any new node does that
    udev_rule,  // repair's rules tell it, as only root may
    d_bus,
  };

  std::string_view name;
  std::string_view prefix;  // of its virtual devices' names
  // The one of them that can type, and that the consent to a real device's model does not cover.
  std::string_view typing_node;
  Way way{};
  std::string_view vendor;
  Pace pace;
  Duration head_start{};  // for grabbing a device that has just been plugged in
  Reminder reminder{};
  bool retries_grab = false;     // for two seconds
  bool may_follow_copy = false;  // it works as well on repair's copy of a device
  std::string_view settings;     // a folder that shows that it is installed
};

std::span<const Remapper> known_remappers();
// By the name of one of its virtual devices. Null if it is not known.
const Remapper* remapper_behind(std::string_view virtual_name);

enum class Grabbed : std::uint8_t { no, yes, by_repair, unknown };

struct RemapperFacts {
  std::function<Grabbed(const std::string& node)> is_grabbed;
  // Whether the consent to this model lists the remapper's `typing_node`.
  std::function<bool(const std::string& model, const Remapper&)> has_consent;
  std::function<bool(const Remapper&)> is_installed;
};

// Gives each real device that is grabbed its detours, and puts their nodes into its roles. Virtual
// devices that serve as one, or that belong to a known remapper, are taken out.
void route_through_remappers(std::vector<AttachedDevice>& devices, const RemapperFacts& facts);

// These may return null.
const Detour* find_detour(const AttachedDevice& device, DeviceKind kind);
const Detour* detour_at(const AttachedDevice& device, const std::string& node);

// The pace of the remapper that this node of the device belongs to, if any.
Pace pace_at(const AttachedDevice& device, const std::string& node);
// Whether a consent to the device's model has to list this detour's node.
bool needs_own_consent(const Detour& detour);
// What the owner agrees to with those nodes, in one text for each.
std::vector<std::string> consents_to_detours(const AttachedDevice& device);

}  // namespace detent::input
