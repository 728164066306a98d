#pragma once

#include "input/embedded_file.hpp"

namespace detent::platform {

// packaging/70-detent.rules and 74-detent-seat.rules
std::span<const EmbeddedFile> udev_rules();

}  // namespace detent::platform
