#include "platform/notifier.hpp"

#include <spdlog/spdlog.h>

#include <map>

#include "input/text.hpp"
#include "platform/linux/bus.hpp"
#include "platform/linux/installation.hpp"

namespace detent::platform {
namespace {

constexpr const char* service = "org.freedesktop.Notifications";
constexpr const char* object = "/org/freedesktop/Notifications";

// Keys and labels in turn. An action's key is its place, and "default" is a click on the whole.
void append_actions(sd_bus_message* call, const std::vector<Action>& actions) {
  sd_bus_message_open_container(call, 'a', "s");
  if (!actions.empty()) sd_bus_message_append(call, "ss", "default", "Open");
  for (std::size_t i = 0; i < actions.size(); ++i) {
    sd_bus_message_append(call, "ss", std::to_string(i).c_str(), actions[i].label.c_str());
  }
  sd_bus_message_close_container(call);
}

// Returns the service's id for it.
std::optional<std::uint32_t> notify(sd_bus* bus, const Notification& notification) {
  constexpr int usual_timeout = -1;
  sd_bus_message* call = nullptr;
  if (sd_bus_message_new_method_call(bus, &call, service, object, service, "Notify") < 0) return {};
  const Message call_freed{call};
  // Services read a body as markup, and a title as text.
  sd_bus_message_append(call, "susss", "Detent", 0U, is_installed() ? app_id : "input-mouse",
                        notification.title.c_str(),
                        input::escape_markup(notification.body).c_str());
  append_actions(call, notification.actions);
  sd_bus_message_append(call, "a{sv}i", 1, "desktop-entry", "s", app_id, usual_timeout);

  sd_bus_message* reply = nullptr;
  const int result = sd_bus_call(bus, call, 0, nullptr, &reply);
  const Message reply_freed{reply};
  std::uint32_t id = 0;
  if (result < 0 || sd_bus_message_read(reply, "u", &id) <= 0) return {};
  return id;
}

class DbusNotifier final : public Notifier {
 public:
  void show(Notification notification, std::function<void(bool)> done) override {
    bus_.post([this, shown = std::move(notification), report = std::move(done)](sd_bus* bus) {
      constexpr std::size_t most_remembered = 64;
      const auto id = bus != nullptr ? notify(bus, shown) : std::nullopt;
      if (id) {
        if (actions_.size() >= most_remembered) actions_.erase(actions_.begin());
        actions_[*id] = shown.actions;
      } else {
        spdlog::warn("Cannot show a notification: no notification service answers");
      }
      report(id.has_value());
    });
  }

  void watch(std::function<void()> on_ready) override {
    bus_.post([this, ready = std::move(on_ready)](sd_bus* bus) {
      on_ready_ = ready;
      if (bus != nullptr && has_owner(bus, service)) on_ready_();
    });
  }

 private:
  void listen(sd_bus* bus) {
    actions_.clear();
    follow_owner(bus, service, on_owner, this);
    sd_bus_match_signal(bus, nullptr, service, object, service, "ActionInvoked", on_action, this);
  }

  static int on_owner(sd_bus_message* signal, void* notifier, sd_bus_error* /*error*/) {
    auto& self = *static_cast<DbusNotifier*>(notifier);
    const char* old_owner = "";
    sd_bus_message_read(signal, "ss", nullptr, &old_owner);
    // The next service gives the same ids to other programs' notifications.
    if (*old_owner != '\0') self.actions_.clear();
    sd_bus_message_rewind(signal, 1);
    if (has_new_owner(signal) && self.on_ready_) self.on_ready_();
    return 0;
  }

  static int on_action(sd_bus_message* signal, void* notifier, sd_bus_error* /*error*/) {
    const auto& known = static_cast<DbusNotifier*>(notifier)->actions_;
    std::uint32_t id = 0;
    const char* key = "";
    if (sd_bus_message_read(signal, "us", &id, &key) <= 0 || !known.contains(id)) return 0;
    const std::vector<Action>& actions = known.at(id);
    for (std::size_t i = 0; i < actions.size(); ++i) {
      if (key == std::to_string(i) || (i == 0 && key == std::string_view{"default"})) {
        actions[i].on_chosen();
      }
    }
    return 0;
  }

  std::map<std::uint32_t, std::vector<Action>> actions_;
  std::function<void()> on_ready_;
  Bus bus_{sd_bus_open_user, [this](sd_bus* bus) { listen(bus); }};
};

}  // namespace

std::unique_ptr<Notifier> make_notifier() { return std::make_unique<DbusNotifier>(); }

std::optional<std::string> check_notifications() {
  const Connection bus = connect(sd_bus_open_user);
  if (!bus) return "there is no session bus";
  if (sd_bus_call_method(bus.get(), service, object, service, "GetServerInformation", nullptr,
                         nullptr, "") >= 0) {
    return std::nullopt;
  }
  return "no notification service answers. Install one, such as dunst or mako";
}

}  // namespace detent::platform
