#pragma once

#include <libudev.h>
#include <linux/input.h>

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "platform/linux/handles.hpp"

namespace detent::platform {

inline constexpr const char* uinput_path = "/dev/uinput";

// How a clone's "phys" begins. It ends with the path of the node that it copies. The scan leaves
// such devices out.
inline constexpr std::string_view clone_mark = "detent-repair";

// The udev rules that grant uinput, give a clone the properties of its mouse, and answer
// `ring_for_remappers`.
std::string clone_rules();

// Removes the clone behind this open uinput, and has the remappers look at the devices again: it
// makes a device that has nothing, and removes that too. It makes nothing but system calls.
void ring_for_remappers(int uinput);

// A virtual copy of a mouse's node, with its name, ids and abilities, so that the desktop gives it
// the same settings. It goes when this object does.
class Clone {
 public:
  // `source` is the open node at `path`. Throws std::runtime_error.
  Clone(int source, const std::string& path);

  // Whether udev has announced it to the desktop. That comes after the programs that its rules run,
  // and input-remapper's takes a second or so.
  [[nodiscard]] bool was_announced();
  // Empty until udev has applied its rules.
  [[nodiscard]] std::string node() const;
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
  Owned<udev, udev_unref> context_{udev_new()};
  Owned<udev_monitor, udev_monitor_unref> announcements_{
      udev_monitor_new_from_netlink(context_.get(), "udev")};
};

}  // namespace detent::platform
