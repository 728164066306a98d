// Whether a panel shows tray icons now, and what the owner can do if none does.

#include "platform/linux/tray_check.hpp"

#include <optional>
#include <string>
#include <string_view>

#include "input/text.hpp"
#include "platform/linux/bus.hpp"
#include "platform/tray.hpp"

namespace detent::platform {
namespace {

constexpr const char* gnome_shell = "org.gnome.Shell";

// Null if the call fails.
Message answer_to(sd_bus* bus, const char* name, const char* path, const char* kind,
                  const char* method) {
  sd_bus_message* reply = nullptr;
  sd_bus_call_method(bus, name, path, kind, method, nullptr, &reply, "");
  return Message{reply};
}

bool has_name_starting(sd_bus* bus, std::string_view start) {
  const Message reply = answer_to(bus, "org.freedesktop.DBus", "/org/freedesktop/DBus",
                                  "org.freedesktop.DBus", "ListNames");
  if (!reply || sd_bus_message_enter_container(reply.get(), 'a', "s") <= 0) return false;
  for (const char* name = nullptr; sd_bus_message_read(reply.get(), "s", &name) > 0;) {
    if (std::string_view{name}.starts_with(start)) return true;
  }
  return false;
}

// The name of the program behind it. Empty if that cannot be told.
std::string program_behind(sd_bus* bus, const char* name) {
  sd_bus_creds* owner = nullptr;
  if (sd_bus_get_name_creds(bus, name, SD_BUS_CREDS_COMM | SD_BUS_CREDS_AUGMENT, &owner) < 0)
    return "";
  const Owned<sd_bus_creds, sd_bus_creds_unref> freed{owner};
  const char* program = "";
  sd_bus_creds_get_comm(owner, &program);
  return program;
}

bool has_panel_for_watcher(sd_bus* bus) {
  // KDE's watcher outlives the panel, and always says that there is one.
  if (program_behind(bus, tray_watcher).starts_with("kded"))
    return has_name_starting(bus, "org.kde.StatusNotifierHost");
  int is_registered = 1;  // unless the watcher says otherwise
  sd_bus_get_property_trivial(bus, tray_watcher, tray_watcher_path, tray_watcher,
                              "IsStatusNotifierHostRegistered", nullptr, 'b', &is_registered);
  return is_registered != 0;
}

// Distributions give the extension different ids.
std::optional<std::string> gnome_tray_extension(sd_bus* bus) {
  const Message reply = answer_to(bus, gnome_shell, "/org/gnome/Shell",
                                  "org.gnome.Shell.Extensions", "ListExtensions");
  if (!reply || sd_bus_message_enter_container(reply.get(), 'a', "{sa{sv}}") <= 0) return {};
  while (sd_bus_message_enter_container(reply.get(), 'e', "sa{sv}") > 0) {
    const char* id = "";
    sd_bus_message_read(reply.get(), "s", &id);
    if (input::lower_case(id).find("appindicator") != std::string::npos) return id;
    sd_bus_message_skip(reply.get(), "a{sv}");
    sd_bus_message_exit_container(reply.get());
  }
  return std::nullopt;
}

std::string why_gnome_has_no_tray(sd_bus* bus) {
  const auto extension = gnome_tray_extension(bus);
  if (!extension) {
    return "GNOME has no tray of its own. Install gnome-shell-extension-appindicator, log in "
           "again, and turn it on in Extensions";
  }
  if (is_locker_active(bus, "org.gnome.ScreenSaver"))
    return "GNOME hides its tray while the screen is locked";
  return "GNOME's extension for the tray is turned off. Turn it on in Extensions, or run: "
         "gnome-extensions enable " +
         *extension;
}

}  // namespace

std::optional<std::string> check_tray() {
  const Connection bus = connect(sd_bus_open_user);
  if (!bus) return "there is no session bus. On a desktop, install dbus-user-session";
  if (has_owner(bus.get(), tray_watcher)) {
    if (has_panel_for_watcher(bus.get())) return std::nullopt;
    return "no panel with a tray is running. Start your panel again, or add a system tray to it";
  }
  // Budgie also takes GNOME's name.
  if (program_behind(bus.get(), gnome_shell).find("gnome-shell") != std::string::npos)
    return why_gnome_has_no_tray(bus.get());
  return "no panel offers a tray. Add a status tray to your panel, or install one that has it, "
         "such as waybar or xfce4-panel; on GNOME, install gnome-shell-extension-appindicator";
}

}  // namespace detent::platform
