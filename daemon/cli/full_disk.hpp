#pragma once

#include <filesystem>
#include <stdexcept>

namespace detent::cli {

// Whether this error in starting comes from the folder's disk being full.
bool is_for_lack_of_room(const std::runtime_error& error, const std::filesystem::path& folder);

// Tells the user, who at login has no terminal to read, and returns once there is room.
void wait_for_room(const std::filesystem::path& folder);

}  // namespace detent::cli
