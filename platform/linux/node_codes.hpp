#pragma once

#include <linux/input.h>

#include <algorithm>
#include <array>
#include <climits>
#include <vector>

#include "platform/linux/handles.hpp"

namespace detent::platform {

inline constexpr unsigned bitmap_bytes = KEY_CNT / CHAR_BIT;
using CodeBits = std::array<unsigned long, bitmap_bytes / sizeof(unsigned long)>;

inline bool has_code(const CodeBits& bits, unsigned code) {
  constexpr unsigned width = sizeof(unsigned long) * CHAR_BIT;
  return (bits.at(code / width) >> (code % width) & 1U) != 0;
}

// The codes in the bitmap that this request gives for an open evdev node. Throws std::system_error.
inline std::vector<unsigned> codes_in(int node, unsigned long request) {
  CodeBits bits{};
  if (ioctl(node, request, bits.data()) < 0) throw_errno("the device cannot be read");
  std::vector<unsigned> codes;
  for (unsigned code = 0; code < KEY_CNT; ++code) {
    if (has_code(bits, code)) codes.push_back(code);
  }
  return codes;
}

inline bool is_modifier_key(unsigned code) {
  constexpr std::array<unsigned, 8> modifiers{KEY_LEFTCTRL,   KEY_RIGHTCTRL, KEY_LEFTSHIFT,
                                              KEY_RIGHTSHIFT, KEY_LEFTALT,   KEY_RIGHTALT,
                                              KEY_LEFTMETA,   KEY_RIGHTMETA};
  return std::ranges::count(modifiers, code) > 0;
}

// The keys and buttons that are down on an open node.
inline std::vector<unsigned> keys_down(int node) { return codes_in(node, EVIOCGKEY(bitmap_bytes)); }

}  // namespace detent::platform
