#pragma once

#include <string_view>

#include "input/device.hpp"

// What only a device's model or name can tell, because it declares the same as an ordinary mouse.
namespace detent::input {

Unjudged unjudged_parts(std::string_view model, std::string_view name);

// A lit mouse mat, dock or stand, whose mouse and keyboard are there only to control its lights.
bool is_lighting(std::string_view model, std::string_view name);

// A Steam Controller or a Steam Deck stops acting as a mouse while any program has it open.
bool changes_mode_when_opened(std::string_view model);

// The words in a device's name that hint at what it is.
struct NameHints {
  bool mouse = false;
  bool trackball = false;  // many have no wheel, and declare one
  bool keyboard = false;
  bool receiver = false;
  bool controller = false;
  bool touchpad = false;
};
NameHints hints_in(std::string_view name);

}  // namespace detent::input
