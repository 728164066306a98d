# The interfaces alone, for code that must not depend on a system.
add_library(detent_platform_interfaces INTERFACE)
target_link_libraries(detent_platform_interfaces INTERFACE detent_input)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "Detent has no back end for ${CMAKE_SYSTEM_NAME}")
endif()

pkg_check_modules(LinuxLibraries REQUIRED IMPORTED_TARGET libevdev libudev libsystemd hidapi-hidraw)
detent_library(platform
  SOURCES hid/hid_names.cpp hid/raw_reports.cpp icon/tray_icon.cpp
          linux/autostart.cpp linux/bus.cpp linux/capture.cpp linux/device_scan.cpp
          linux/event_node.cpp linux/files.cpp linux/installation.cpp linux/notifier.cpp
          linux/permit.cpp linux/presence.cpp linux/process.cpp linux/report_reader.cpp
          linux/supervisor.cpp linux/system.cpp linux/tray.cpp linux/tray_menu.cpp
  USES detent_platform_interfaces PkgConfig::LinuxLibraries spdlog::spdlog Threads::Threads)
detent_embed(detent_platform HEADER platform/linux/udev_rules.hpp FUNCTION detent::platform::udev_rules
  FILES "${PROJECT_SOURCE_DIR}/packaging/70-detent.rules")
