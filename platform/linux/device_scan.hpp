#pragma once

#include <map>
#include <string>
#include <vector>

#include "input/device.hpp"
#include "input/remappers.hpp"

namespace detent::platform {

// What the quiet capture takes from a node.
struct Wanted {
  bool pointer = false;  // wheels and buttons
  bool keys = false;

  bool operator==(const Wanted&) const = default;
};

struct NodeToRead {
  std::string syspath;  // unlike the node's path, it differs after replugging
  std::string path;
  Wanted wanted;
  input::Pace pace;  // of the remapper whose node it is
};

struct ScannedDevice {
  input::AttachedDevice device;       // its handle holds only within the scan
  std::vector<NodeToRead> nodes;      // the pointer's and the keys', where this user may read them
  std::vector<std::string> syspaths;  // of all its nodes
};

struct Scan {
  std::vector<ScannedDevice> devices;
  // What it found of the nodes that a remapper might grab. Nothing announces a change of that.
  std::vector<std::string> probed_nodes;
  std::vector<input::Grabbed> grabbed;
};
Scan scan_devices();

// What udev knows of the access to an event node.
struct NodeAccess {
  std::string path;
  std::string model;
  bool is_ordinary = false;  // a mouse or a controller that cannot type
  bool is_granted = false;   // by Detent's rules
  bool was_granted = false;  // by a rule that has gone. udev does not take the access back
  std::string raw_path;      // a controller's
  std::string virtual_name;  // empty for a real device
};
std::vector<NodeAccess> list_node_access();

}  // namespace detent::platform
