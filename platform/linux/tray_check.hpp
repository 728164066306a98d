#pragma once

namespace detent::platform {

// The service that icons and panels find each other through. Its interface has the same name.
inline constexpr const char* tray_watcher = "org.kde.StatusNotifierWatcher";
inline constexpr const char* tray_watcher_path = "/StatusNotifierWatcher";

}  // namespace detent::platform
