#pragma once

#include <optional>
#include <vector>

#include "input/event.hpp"
#include "input/key.hpp"
#include "platform/windows/win32.hpp"

namespace detent::platform {

// Appends a report's buttons and wheels.
void decode_mouse(const RAWMOUSE& mouse, input::MonotonicTime at,
                  std::vector<input::Event>& events);

// Counts on the faster axis; none for a report without motion.
std::optional<std::uint16_t> travel_of(const RAWMOUSE& mouse);

// None for the shifts that a keyboard makes up around some keys, and for keys without a known code.
std::optional<input::KeyCode> key_of(const RAWKEYBOARD& keyboard);

}  // namespace detent::platform
