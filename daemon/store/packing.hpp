#pragma once

#include <span>

#include "input/event.hpp"
#include "store/sqlite.hpp"

namespace detent::store {

// About five bytes an event. Each is two zigzag LEB128 numbers: the microseconds since the event
// before, then value * 16 + type.
Blob pack(std::span<const input::Event> events);

// The first event is put at `start`. Throws StoreError.
std::vector<input::Event> unpack(const Blob& packed, input::MonotonicTime start);

}  // namespace detent::store
