// The icon, as a StatusNotifierItem.

#include "platform/tray.hpp"

#include <arpa/inet.h>

#include <array>

#include "input/text.hpp"
#include "platform/icon/tray_icon.hpp"
#include "platform/linux/activation_token.hpp"
#include "platform/linux/bus.hpp"
#include "platform/linux/tray_check.hpp"
#include "platform/linux/tray_menu.hpp"

namespace detent::platform {
namespace {

constexpr const char* interface = "org.kde.StatusNotifierItem";
constexpr const char* item_path = "/StatusNotifierItem";

int append_icon(sd_bus_message* message, SummaryState state) {
  sd_bus_message_open_container(message, 'a', "(iiay)");
  for (const int size : {16, 22, 32, 48, 64}) {
    std::vector<std::uint32_t> pixels = draw_icon(state, size);
    for (std::uint32_t& pixel : pixels) pixel = htonl(pixel);
    sd_bus_message_open_container(message, 'r', "iiay");
    sd_bus_message_append(message, "ii", size, size);
    sd_bus_message_append_array(message, 'y', pixels.data(), pixels.size() * sizeof(pixels[0]));
    sd_bus_message_close_container(message);
  }
  return sd_bus_message_close_container(message);
}

class StatusItem final : public Tray {
 public:
  explicit StatusItem(std::function<void(int)> on_chosen)
      : menu_{[this, choose = std::move(on_chosen)](int id) {
          set_activation_token(std::exchange(token_, {}));
          choose(id);
        }} {}

  void show(TrayState state) override {
    bus_.post([this, shown = std::move(state)](sd_bus* bus) {
      const TrayState before = std::exchange(state_, shown);
      menu_.set_items(bus, state_.menu);
      if (bus == nullptr) return;
      if (before.icon != state_.icon || before.tooltip != state_.tooltip)
        sd_bus_emit_signal(bus, item_path, interface, "NewIcon", "");
      sd_bus_emit_signal(bus, item_path, interface, "NewToolTip", "");
    });
  }

 private:
  // A panel's questions are answered only after the work that came with the connection.
  void serve(sd_bus* bus) {
    constexpr auto open = SD_BUS_VTABLE_UNPRIVILEGED;
    static const auto table = std::to_array<sd_bus_vtable>({
        SD_BUS_VTABLE_START(0),
        SD_BUS_METHOD("Activate", "ii", "", activate, open),
        SD_BUS_METHOD("ProvideXdgActivationToken", "s", "", take_token, open),
        SD_BUS_METHOD("SecondaryActivate", "ii", "", ignore, open),
        SD_BUS_METHOD("Scroll", "is", "", ignore, open),
        SD_BUS_PROPERTY("Category", "s", property, 0, 0),
        SD_BUS_PROPERTY("Id", "s", property, 0, 0),
        SD_BUS_PROPERTY("Title", "s", property, 0, 0),
        SD_BUS_PROPERTY("Status", "s", property, 0, 0),
        SD_BUS_PROPERTY("IconName", "s", property, 0, 0),
        SD_BUS_PROPERTY("IconPixmap", "a(iiay)", property, 0, 0),
        SD_BUS_PROPERTY("IconAccessibleDesc", "s", property, 0, 0),
        SD_BUS_PROPERTY("AttentionAccessibleDesc", "s", property, 0, 0),
        SD_BUS_PROPERTY("ToolTip", "(sa(iiay)ss)", property, 0, 0),
        SD_BUS_PROPERTY("ItemIsMenu", "b", property, 0, 0),
        SD_BUS_PROPERTY("Menu", "o", property, 0, 0),
        SD_BUS_SIGNAL("NewIcon", "", 0),
        SD_BUS_SIGNAL("NewToolTip", "", 0),
        SD_BUS_VTABLE_END,
    });
    sd_bus_add_object_vtable(bus, nullptr, item_path, interface, table.data(), this);
    menu_.serve(bus);
    follow_owner(bus, tray_watcher, on_watcher, nullptr);
    if (has_owner(bus, tray_watcher)) announce(bus);
  }

  // Without waiting for the answer, since a panel may ask for the icon before it gives one.
  static void announce(sd_bus* bus) {
    const char* name = nullptr;
    if (sd_bus_get_unique_name(bus, &name) < 0) return;
    const auto on_answer = [](sd_bus_message*, void*, sd_bus_error*) { return 0; };
    sd_bus_call_method_async(bus, nullptr, tray_watcher, tray_watcher_path, tray_watcher,
                             "RegisterStatusNotifierItem", on_answer, nullptr, "s", name);
  }

  static int on_watcher(sd_bus_message* signal, void* /*item*/, sd_bus_error* /*error*/) {
    if (has_new_owner(signal)) announce(sd_bus_message_get_bus(signal));
    return 0;
  }

  static int activate(sd_bus_message* call, void* item, sd_bus_error* error) {
    static_cast<StatusItem*>(item)->menu_.choose_first();
    return ignore(call, item, error);
  }

  static int take_token(sd_bus_message* call, void* item, sd_bus_error* error) {
    const char* token = "";
    sd_bus_message_read(call, "s", &token);
    static_cast<StatusItem*>(item)->token_ = token;
    return ignore(call, item, error);
  }

  static int ignore(sd_bus_message* call, void* /*item*/, sd_bus_error* /*error*/) {
    return sd_bus_reply_method_return(call, "");
  }

  static int property(sd_bus* /*bus*/, const char* /*path*/, const char* /*interface*/,
                      const char* name, sd_bus_message* reply, void* item,
                      sd_bus_error* /*error*/) {
    const TrayState& state = static_cast<StatusItem*>(item)->state_;
    const std::string_view wanted = name;
    if (wanted == "IconPixmap") return append_icon(reply, state.icon);
    if (wanted == "ItemIsMenu") return sd_bus_message_append(reply, "b", 0);
    if (wanted == "Menu") return sd_bus_message_append(reply, "o", DbusMenu::path);
    if (wanted == "ToolTip") {
      return sd_bus_message_append(reply, "(sa(iiay)ss)", "", 0, "Detent",
                                   input::escape_markup(state.tooltip).c_str());
    }
    // GNOME has no tooltips, and gives this to a screen reader.
    if (wanted.ends_with("AccessibleDesc"))
      return sd_bus_message_append(reply, "s", ("Detent: " + state.tooltip).c_str());
    const char* text = "";
    if (wanted == "Category") text = "Hardware";
    if (wanted == "Id") text = "detent";
    if (wanted == "Title") text = "Detent";
    if (wanted == "Status") text = "Active";
    return sd_bus_message_append(reply, "s", text);
  }

  TrayState state_;
  std::string token_;  // for the click that comes next
  DbusMenu menu_;
  Bus bus_{sd_bus_open_user, [this](sd_bus* bus) { serve(bus); }};
};

}  // namespace

std::unique_ptr<Tray> make_tray(std::function<void(int)> on_chosen) {
  return std::make_unique<StatusItem>(std::move(on_chosen));
}

}  // namespace detent::platform
