#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "input/time.hpp"

namespace detent::input {

// Linux's key codes, on every system.
using KeyCode = std::uint16_t;

// Codes from here on are buttons and special functions.
inline constexpr KeyCode key_codes = 256;

// A type apart from `Event`, so that nothing that stores, exports or broadcasts events can take
// one. It goes to the chatter detector and to a keyboard test, and no further.
struct Keystroke {
  MonotonicTime at;
  KeyCode key = 0;
  bool is_down = false;
};

// As it is printed on the keyboard. See key_labels.hpp.
std::string key_name(KeyCode key);
// The way back, in any letter case.
std::optional<KeyCode> key_named(std::string_view name);
// The key in "key_18".
std::optional<KeyCode> key_in_type(std::string_view type);

}  // namespace detent::input
