#pragma once

#include <linux/input.h>

#include <chrono>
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

  // The desktop's buffer for it holds 128 events, so it must be given time to read after so many.
  static constexpr std::size_t most_at_once = 60;
  static constexpr std::chrono::microseconds time_to_read{250};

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

}  // namespace detent::platform
