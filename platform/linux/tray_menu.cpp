#include "platform/linux/tray_menu.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "platform/linux/bus.hpp"

namespace detent::platform {
namespace {

constexpr const char* menu_interface = "com.canonical.dbusmenu";
constexpr int root = 0;

// One underscore would mark the access key.
std::string escape_label(std::string_view label) {
  std::string escaped;
  for (const char c : label) escaped.append(c == '_' ? 2 : 1, c);
  return escaped;
}

// Calls `take` with each property's name, type and value. Null is the root.
void for_properties(const MenuItem* item, const auto& take) {
  if (item == nullptr) return take("children-display", "s", "submenu");
  if (item->label.empty()) return take("type", "s", "separator");
  take("label", "s", escape_label(item->label).c_str());
  if (!item->is_ticked) return;
  take("toggle-type", "s", "checkmark");
  take("toggle-state", "i", *item->is_ticked ? 1 : 0);
}

void append_item(sd_bus_message* message, const MenuItem* item) {
  sd_bus_message_append(message, "i", item != nullptr ? item->id : root);
  sd_bus_message_open_container(message, 'a', "{sv}");
  for_properties(item, [message](const char* name, const char* type, auto value) {
    sd_bus_message_append(message, "{sv}", name, type, value);
  });
  sd_bus_message_close_container(message);
}

void append_layout(sd_bus_message* message, const MenuItem* item,
                   std::span<const MenuItem> children) {
  sd_bus_message_open_container(message, 'r', "ia{sv}av");
  append_item(message, item);
  sd_bus_message_open_container(message, 'a', "v");
  for (const MenuItem& child : children) {
    sd_bus_message_open_container(message, 'v', "(ia{sv}av)");
    append_layout(message, &child, {});
    sd_bus_message_close_container(message);
  }
  sd_bus_message_close_container(message);
  sd_bus_message_close_container(message);
}

void append_properties(sd_bus_message* message, const std::vector<const MenuItem*>& items) {
  sd_bus_message_open_container(message, 'a', "(ia{sv})");
  for (const MenuItem* item : items) {
    sd_bus_message_open_container(message, 'r', "ia{sv}");
    append_item(message, item);
    sd_bus_message_close_container(message);
  }
  sd_bus_message_close_container(message);
}

int reply_with(sd_bus_message* call, const auto& fill) {
  sd_bus_message* reply = nullptr;
  if (const int result = sd_bus_message_new_method_return(call, &reply); result < 0) return result;
  const Message freed{reply};
  fill(reply);
  return sd_bus_send(nullptr, reply, nullptr);
}

}  // namespace

struct DbusMenu::Methods {
  static const DbusMenu& of(void* menu) { return *static_cast<DbusMenu*>(menu); }

  static const MenuItem* find(void* menu, int id) {
    const auto found = std::ranges::find(of(menu).items_, id, &MenuItem::id);
    return found != of(menu).items_.end() ? &*found : nullptr;
  }

  static int get_layout(sd_bus_message* call, void* menu, sd_bus_error* /*error*/) {
    int parent = root;
    int depth = -1;
    sd_bus_message_read(call, "ii", &parent, &depth);
    if (parent != root && find(menu, parent) == nullptr) return -EINVAL;
    const std::span<const MenuItem> items = of(menu).items_;
    return reply_with(call, [&](sd_bus_message* reply) {
      sd_bus_message_append(reply, "u", of(menu).revision_);
      append_layout(reply, find(menu, parent),
                    parent == root && depth != 0 ? items : items.first(0));
    });
  }

  // No ids means all of them.
  static int get_group(sd_bus_message* call, void* menu, sd_bus_error* /*error*/) {
    const void* data = nullptr;
    std::size_t size = 0;
    sd_bus_message_read_array(call, 'i', &data, &size);
    const std::span ids{static_cast<const int*>(data), size / sizeof(int)};
    const auto is_asked = [ids](int id) { return ids.empty() || std::ranges::count(ids, id) > 0; };
    std::vector<const MenuItem*> items;
    if (is_asked(root)) items.push_back(nullptr);
    for (const MenuItem& item : of(menu).items_) {
      if (is_asked(item.id)) items.push_back(&item);
    }
    return reply_with(call, [&](sd_bus_message* reply) { append_properties(reply, items); });
  }

  static int get_one(sd_bus_message* call, void* menu, sd_bus_error* /*error*/) {
    int id = root;
    const char* wanted = "";
    sd_bus_message_read(call, "is", &id, &wanted);
    int result = -EINVAL;
    for_properties(find(menu, id), [&](std::string_view name, const char* type, auto value) {
      if (name == wanted) result = sd_bus_reply_method_return(call, "v", type, value);
    });
    return result;
  }

  static void take_event(sd_bus_message* call, void* menu) {
    int id = root;
    const char* event = "";
    sd_bus_message_read(call, "is", &id, &event);
    sd_bus_message_skip(call, "vu");
    if (event == std::string_view{"clicked"} && find(menu, id) != nullptr)
      of(menu).on_chosen_(
          of(menu).given_ids_.at(static_cast<std::size_t>(id - of(menu).first_id_)));
  }

  static int event(sd_bus_message* call, void* menu, sd_bus_error* /*error*/) {
    take_event(call, menu);
    return sd_bus_reply_method_return(call, "");
  }

  static int event_group(sd_bus_message* call, void* menu, sd_bus_error* /*error*/) {
    sd_bus_message_enter_container(call, 'a', "(isvu)");
    while (sd_bus_message_enter_container(call, 'r', "isvu") > 0) {
      take_event(call, menu);
      sd_bus_message_exit_container(call);
    }
    return sd_bus_reply_method_return(call, "ai", 0);
  }

  // The menu is always up to date, so neither asks for an update.
  static int about_to_show(sd_bus_message* call, void* /*menu*/, sd_bus_error* /*error*/) {
    return sd_bus_reply_method_return(call, "b", 0);
  }
  static int about_to_show_group(sd_bus_message* call, void* /*menu*/, sd_bus_error* /*error*/) {
    return sd_bus_reply_method_return(call, "aiai", 0, 0);
  }

  static int property(sd_bus* /*bus*/, const char* /*path*/, const char* /*interface*/,
                      const char* name, sd_bus_message* reply, void* /*menu*/,
                      sd_bus_error* /*error*/) {
    const std::string_view wanted = name;
    if (wanted == "Version") return sd_bus_message_append(reply, "u", 3U);
    return sd_bus_message_append(reply, "s", wanted == "Status" ? "normal" : "ltr");
  }
};

void DbusMenu::serve(sd_bus* bus) {
  constexpr auto open = SD_BUS_VTABLE_UNPRIVILEGED;
  static const auto table = std::to_array<sd_bus_vtable>({
      SD_BUS_VTABLE_START(0),
      SD_BUS_METHOD("GetLayout", "iias", "u(ia{sv}av)", Methods::get_layout, open),
      SD_BUS_METHOD("GetGroupProperties", "aias", "a(ia{sv})", Methods::get_group, open),
      SD_BUS_METHOD("GetProperty", "is", "v", Methods::get_one, open),
      SD_BUS_METHOD("Event", "isvu", "", Methods::event, open),
      SD_BUS_METHOD("EventGroup", "a(isvu)", "ai", Methods::event_group, open),
      SD_BUS_METHOD("AboutToShow", "i", "b", Methods::about_to_show, open),
      SD_BUS_METHOD("AboutToShowGroup", "ai", "aiai", Methods::about_to_show_group, open),
      SD_BUS_PROPERTY("Version", "u", Methods::property, 0, 0),
      SD_BUS_PROPERTY("Status", "s", Methods::property, 0, 0),
      SD_BUS_PROPERTY("TextDirection", "s", Methods::property, 0, 0),
      SD_BUS_SIGNAL("LayoutUpdated", "ui", 0),
      SD_BUS_SIGNAL("ItemsPropertiesUpdated", "a(ia{sv})a(ias)", 0),
      SD_BUS_VTABLE_END,
  });
  sd_bus_add_object_vtable(bus, nullptr, path, menu_interface, table.data(), this);
}

// Some panels read an item's properties once, and take only the order from a new layout. GNOME's
// cannot move an item, and so puts new ones in the wrong places. When the rows change, they are
// therefore all served under new ids.
void DbusMenu::set_items(sd_bus* bus, const std::vector<MenuItem>& items) {
  if (!std::ranges::equal(items, given_ids_, {}, &MenuItem::id))
    first_id_ += static_cast<int>(given_ids_.size());
  const std::vector<MenuItem> before = std::exchange(items_, items);
  given_ids_.clear();
  for (int id = first_id_; MenuItem & item : items_)
    given_ids_.push_back(std::exchange(item.id, id++));
  if (before == items_) return;
  ++revision_;
  sd_bus_message* signal = nullptr;
  if (bus == nullptr ||
      sd_bus_message_new_signal(bus, &signal, path, menu_interface, "ItemsPropertiesUpdated") < 0) {
    return;
  }
  const Message freed{signal};
  std::vector<const MenuItem*> changed;
  for (const MenuItem& item : items_) {
    const auto old = std::ranges::find(before, item.id, &MenuItem::id);
    if (old != before.end() && *old != item) changed.push_back(&item);
  }
  append_properties(signal, changed);
  sd_bus_message_append(signal, "a(ias)", 0);
  sd_bus_send(bus, signal, nullptr);
  sd_bus_emit_signal(bus, path, menu_interface, "LayoutUpdated", "ui", revision_, root);
}

void DbusMenu::choose_first() const {
  if (!items_.empty()) on_chosen_(given_ids_.front());
}

}  // namespace detent::platform
