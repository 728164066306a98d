#pragma once

#include <set>
#include <string>
#include <vector>

#include "input/remappers.hpp"
#include "platform/linux/handles.hpp"

namespace detent::platform {

// Sees whether a program has grabbed a node. Trying a grab would hide from the desktop what is sent
// at that moment. So this writes an event that means nothing, and that the kernel does not pass to
// the hardware. It comes back only if no program has the node. The probe hears no input.
class NodeProbe {
 public:
  explicit NodeProbe(const std::string& path);

  // It is unknown without access to the node, or once that has gone.
  [[nodiscard]] input::Grabbed state() const;
  [[nodiscard]] bool is_grabbed() const { return state() == input::Grabbed::yes; }
  [[nodiscard]] bool has_key_down() const;

 private:
  Descriptor node_;
};

// The virtual devices that there are now. This asks neither udev nor the devices.
struct VirtualDevices {
  static VirtualDevices find();

  std::set<std::string> relayed_nodes;         // of which a repair, in any process, has made a copy
  std::set<const input::Remapper*> remappers;  // the known ones that grab devices
  bool has_others = false;                     // any device that is no such copy
};

// Where no program has made a virtual device, no remapper can be at work, and no node is probed.
std::vector<input::Grabbed> probe_nodes(const std::vector<std::string>& paths);

}  // namespace detent::platform
