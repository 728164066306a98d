#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "input/time.hpp"

// A controller's axes and buttons. They exist only in a test, a brief look or a recording.
namespace detent::input {

// Linux's codes, on every system. Those of axes and of buttons do not overlap.
using ControlCode = std::uint16_t;

namespace control {
enum : ControlCode {
  x = 0,
  y,
  z,
  rx,
  ry,
  rz,
  throttle,
  rudder,
  wheel,
  gas,
  brake,
  hat_x = 0x10,
  hat_y,
  first_joystick_button = 0x120,
  first_pad_button = 0x130,
  dpad_up = 0x220,  // then down, left and right
  end = 0x300,
};
}  // namespace control

constexpr bool is_axis(ControlCode code) { return code <= control::hat_y; }

struct Axis {
  ControlCode code = 0;
  std::int32_t least = 0;
  std::int32_t most = 0;
  std::optional<std::int32_t> value;  // at the start, where that is known
};

// What a controller declares.
struct Controls {
  std::string name;
  std::vector<Axis> axes;
  std::vector<ControlCode> buttons;
};

struct ControlChange {
  MonotonicTime at;
  ControlCode code = 0;
  std::int32_t value = 0;
};

struct ControlStream {
  Controls declared;
  std::vector<ControlChange> changes;
};

}  // namespace detent::input
