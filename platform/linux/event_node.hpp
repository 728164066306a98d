#pragma once

#include <libevdev/libevdev.h>

#include <string>
#include <vector>

#include "input/event.hpp"
#include "input/key.hpp"
#include "input/wheel_axis.hpp"
#include "platform/linux/handles.hpp"

namespace detent::platform {

// Has the kernel drop the other codes of this type, or for EV_SYN the other types, for this reader
// alone. Throws std::system_error.
void deliver_only(int fd, unsigned type, std::initializer_list<unsigned> codes);

// The node's clock must have been set to CLOCK_MONOTONIC.
input::MonotonicTime time_of(const input_event& raw);

// An open evdev node, masked so that the kernel delivers only the wheels and five buttons, or of a
// keyboard only the keys. Motion then wakes nobody, and the keys of a mouse that can type never
// reach this process.
class EventNode {
 public:
  // Throws std::system_error.
  EventNode(const std::string& path, bool is_keyboard);

  [[nodiscard]] int fd() const { return fd_.get(); }

  // Appends what has arrived. Returns false once the device is gone.
  [[nodiscard]] bool read(std::vector<input::Event>& events, std::vector<input::Keystroke>& keys);

 private:
  void translate(const input_event& raw, std::vector<input::Event>& events);

  Descriptor fd_;
  Owned<libevdev, libevdev_free> device_;
  input::WheelAxis wheel_;
  input::WheelAxis hwheel_;
};

}  // namespace detent::platform
