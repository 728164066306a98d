#pragma once

#include <linux/input.h>

#include <span>
#include <string>
#include <vector>

#include "platform/linux/handles.hpp"

namespace detent::platform {

inline constexpr const char* uinput_path = "/dev/uinput";

// How a clone's "phys" begins. The scan leaves such devices out.
inline constexpr std::string_view clone_mark = "detent-repair";

// The udev rules that grant uinput, and give a clone the properties of its mouse.
std::string clone_rules();

// A virtual copy of a mouse's node, with its name, ids and abilities, so that the desktop gives it
// the same settings. It goes when this object does.
class Clone {
 public:
  // `source` is the open node. Throws std::runtime_error.
  explicit Clone(int source);

  // Whether udev has announced it to the desktop.
  [[nodiscard]] bool is_announced() const;
  // Whether it would move and scroll at the speed of the mouse.
  [[nodiscard]] bool has_speed_of_source() const;

  // These throw std::system_error.
  void send(std::span<const input_event> events) const;
  void release_keys(const std::vector<unsigned>& but_these) const;

  // For when its descriptor is readable: the desktop has switched a light, such as Caps Lock.
  void copy_lights_to_source() const;

  [[nodiscard]] int fd() const { return fd_.get(); }

 private:
  void copy_abilities();

  int source_;
  Descriptor fd_;
  std::vector<unsigned> keys_;
  std::string speed_;
  std::string syspath_;
};

// The keys and buttons that are down on an open node.
std::vector<unsigned> keys_down(int node);

// The state of each light of an open node. Both do nothing for a node that has gone.
std::vector<input_event> lights_of(int node);
void set_lights(int node, std::vector<input_event> lights);

}  // namespace detent::platform
