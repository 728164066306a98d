#include "platform/windows/raw_decoding.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace detent::platform {

using input::EventType;

void decode_mouse(const RAWMOUSE& mouse, input::MonotonicTime at,
                  std::vector<input::Event>& events) {
  constexpr unsigned sideways = 0x0800;  // RI_MOUSE_HWHEEL
  const unsigned flags = mouse.usButtonFlags;
  // A bit for down and one for up, for each of the five buttons in our order.
  for (unsigned bit = 0; bit < 10; ++bit) {
    const auto button = static_cast<EventType>(static_cast<unsigned>(EventType::left) + bit / 2);
    if ((flags >> bit & 1U) != 0) events.push_back({at, button, bit % 2 == 0 ? 1 : 0});
  }
  // The field is unsigned, and the delta is not.
  const auto delta = static_cast<std::int16_t>(mouse.usButtonData);
  if (delta != 0 && (flags & (RI_MOUSE_WHEEL | sideways)) != 0) {
    events.push_back(
        {at, (flags & RI_MOUSE_WHEEL) != 0 ? EventType::wheel : EventType::hwheel, delta});
  }
}

std::optional<input::Report> motion_of(const RAWMOUSE& mouse, input::MonotonicTime at) {
  if ((mouse.usFlags & MOUSE_MOVE_ABSOLUTE) != 0) return input::moved_by(at, 0, 0);
  if (mouse.lLastX == 0 && mouse.lLastY == 0) return std::nullopt;
  return input::moved_by(at, mouse.lLastX, mouse.lLastY);
}

// Linux's codes up to F12 are the plain scan codes.
std::optional<input::KeyCode> key_of(const RAWKEYBOARD& keyboard) {
  constexpr USHORT f12 = 0x58;
  constexpr USHORT made_up = 0xff;
  constexpr auto extended = std::to_array<std::pair<USHORT, input::KeyCode>>({{0x1c, 96},
                                                                              {0x1d, 97},
                                                                              {0x35, 98},
                                                                              {0x37, 99},
                                                                              {0x38, 100},
                                                                              {0x47, 102},
                                                                              {0x48, 103},
                                                                              {0x49, 104},
                                                                              {0x4b, 105},
                                                                              {0x4d, 106},
                                                                              {0x4f, 107},
                                                                              {0x50, 108},
                                                                              {0x51, 109},
                                                                              {0x52, 110},
                                                                              {0x53, 111},
                                                                              {0x5b, 125},
                                                                              {0x5c, 126},
                                                                              {0x5d, 127}});
  if (keyboard.VKey >= made_up || (keyboard.Flags & RI_KEY_E1) != 0) return std::nullopt;
  if ((keyboard.Flags & RI_KEY_E0) == 0) {
    return keyboard.MakeCode > 0 && keyboard.MakeCode <= f12 ? std::optional{keyboard.MakeCode}
                                                             : std::nullopt;
  }
  const auto* const found =
      std::ranges::find(extended, keyboard.MakeCode, [](const auto& entry) { return entry.first; });
  return found != extended.end() ? std::optional{found->second} : std::nullopt;
}

}  // namespace detent::platform
