#pragma once

#include <filesystem>

#include "platform/autostart.hpp"

namespace detent::platform {

// The name of the desktop entry, the icon and the AppStream component.
inline constexpr const char* app_id = "org.detent.Detent";

// Where this program was when first asked, which an upgrade does not change. Empty if unknown.
const std::filesystem::path& own_path();

// The folder that an XDG variable names, or else its default below HOME. Throws without either.
std::filesystem::path xdg_folder(const char* variable, const char* below_home);

}  // namespace detent::platform
