#pragma once

#include <libevdev/libevdev-uinput.h>
#include <linux/input.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "platform/linux/handles.hpp"

namespace detent::test {

using Bytes = std::vector<std::uint8_t>;

// HID report descriptors. The mice send report 1, the keyboard report 2 and the gamepad report 3.
Bytes mouse_descriptor();
Bytes high_resolution_mouse_descriptor();  // eight steps a notch
Bytes keyboard_descriptor();
Bytes rollover_keyboard_descriptor();   // three keys at a time
Bytes typing_mouse_descriptor();        // letter keys on the mouse's own node, but no digits
Bytes mouse_and_keyboard_descriptor();  // a whole keyboard with its lights on that node
Bytes gamepad_descriptor();

struct Model {
  std::string name = "Test mouse";
  std::uint16_t product = 1;
  std::string port = "usb-test-1/input0";
  std::string serial;
  Bytes descriptor = mouse_descriptor();
  std::uint16_t bus = BUS_USB;
  std::uint16_t vendor = 0x1209;
};

// A device whose reports go through the kernel's own HID driver. It is unplugged when destroyed.
class HidDevice {
 public:
  explicit HidDevice(const Model& model);

  void send(const Bytes& report) const;
  void move() const { send({1, 0, 3, 1, 0}); }
  void turn(int steps) const { send({1, 0, 0, 0, static_cast<std::uint8_t>(steps)}); }
  void click() const;

  // Downwards, at a finger's pace.
  void scroll(int ticks, std::chrono::milliseconds pace = std::chrono::milliseconds{12}) const;

  // A stroke down with a bounce in the middle.
  void glitch() const;

 private:
  void answer_requests(const std::stop_token& stop) const;

  platform::Descriptor fd_;
  std::jthread answering_;
};

// What a remapper does: it grabs a node, and makes a virtual mouse.
class Remapper {
 public:
  Remapper(const std::string& node, const char* clone_name);
  void scroll(int ticks) const;

 private:
  platform::Descriptor grabbed_;
  platform::Owned<libevdev_uinput, libevdev_uinput_destroy> clone_;
};

}  // namespace detent::test
