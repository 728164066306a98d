# The interfaces alone, for code that must not depend on a system.
add_library(detent_platform_interfaces INTERFACE)
target_link_libraries(detent_platform_interfaces INTERFACE detent_input)

# These call nothing in Windows, and are built everywhere for their tests.
detent_library(raw_listing SOURCES windows/heard_keys.cpp windows/raw_listing.cpp USES detent_input)

detent_library(platform SOURCES hid/hid_names.cpp hid/raw_reports.cpp icon/tray_icon.cpp
  USES detent_platform_interfaces detent_spdlog Threads::Threads)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  pkg_check_modules(LinuxLibraries REQUIRED IMPORTED_TARGET libudev libsystemd hidapi-hidraw)
  # It needs no device, and is a library of its own for its tests.
  detent_library(pad_opening SOURCES linux/pad_opening.cpp)
  target_link_libraries(detent_platform PUBLIC detent_pad_opening PkgConfig::LinuxLibraries ${CMAKE_DL_LIBS})
  target_sources(detent_platform PRIVATE
    linux/about_system.cpp linux/accounts.cpp linux/keyboard_layout.cpp
    linux/autostart.cpp linux/bus.cpp linux/capture.cpp linux/device_scan.cpp linux/event_node.cpp
    linux/files.cpp linux/glance.cpp linux/installation.cpp linux/notifier.cpp linux/permit.cpp linux/presence.cpp
    linux/process.cpp linux/node_owner.cpp linux/report_framer.cpp linux/supervisor.cpp linux/system.cpp linux/tray.cpp
    linux/tray_menu.cpp linux/clone.cpp linux/frame_filter.cpp linux/grab.cpp linux/grab_guard.cpp
    linux/grab_reader.cpp linux/handover.cpp linux/lights.cpp linux/permit_dialog.cpp linux/priority.cpp linux/relay.cpp
    linux/tray_check.cpp)
  detent_embed(detent_platform HEADER platform/linux/udev_rules.hpp FUNCTION detent::platform::udev_rules
    FILES "${PROJECT_SOURCE_DIR}/packaging/70-detent.rules" "${PROJECT_SOURCE_DIR}/packaging/74-detent-seat.rules")
  target_sources(detent_platform PRIVATE linux/node_probe.cpp linux/right_of_way.cpp)
elseif(WIN32)
  target_link_libraries(detent_platform PUBLIC detent_raw_listing hidapi bcrypt cfgmgr32 iphlpapi wtsapi32 xinput1_4 ws2_32 mswsock)
  target_sources(detent_platform PRIVATE
    windows/accounts.cpp
    windows/about_system.cpp windows/autostart.cpp windows/capture.cpp windows/devices.cpp windows/files.cpp
    windows/notification_area.cpp windows/permit.cpp windows/presence.cpp windows/raw_decoding.cpp
    windows/raw_input.cpp windows/system.cpp windows/polling_window.cpp windows/win32.cpp
    windows/keyboard_layout.cpp
    windows/injector.cpp windows/key_relay.cpp windows/relay.cpp windows/window_thread.cpp)
else()
  message(FATAL_ERROR "Detent has no back end for ${CMAKE_SYSTEM_NAME}")
endif()
