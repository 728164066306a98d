#pragma once

#include <optional>
#include <vector>

#include "input/event.hpp"
#include "input/key.hpp"
#include "input/report.hpp"
#include "platform/windows/win32.hpp"

namespace detent::platform {

// Appends a report's buttons and wheels.
void decode_mouse(const RAWMOUSE& mouse, input::MonotonicTime at,
                  std::vector<input::Event>& events);

// None for a report without motion. A tablet's has no counts.
std::optional<input::Report> motion_of(const RAWMOUSE& mouse, input::MonotonicTime at);

// None for the shifts that a keyboard makes up around some keys, and for keys without a known code.
std::optional<input::KeyCode> key_of(const RAWKEYBOARD& keyboard);

}  // namespace detent::platform
