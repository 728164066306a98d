#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string_view>

namespace detent::platform {

// Replaces the file in one step. Throws std::system_error.
void write_file(const std::filesystem::path& path, std::string_view content, mode_t mode);

}  // namespace detent::platform
