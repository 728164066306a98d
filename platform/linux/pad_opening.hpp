#pragma once

#include <filesystem>

namespace detent::platform {

// Whether opening this controller's node now would make its driver send it something. The driver
// xpad starts a pad anew at each first open, and some models then rumble. While another program of
// this user, such as a game, has the pad open, a further open sends nothing.
bool would_opening_restart(const std::filesystem::path& node,
                           const std::filesystem::path& input_class = "/sys/class/input");

}  // namespace detent::platform
