#include "platform/notifier.hpp"

#include <spdlog/spdlog.h>

#include <atomic>
#include <map>
#include <utility>

#include "input/local_dates.hpp"
#include "input/text.hpp"
#include "platform/linux/activation_token.hpp"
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
  constexpr int normal_urgency = 1;  // GNOME shows no banner for a lower one
  sd_bus_message* call = nullptr;
  if (sd_bus_message_new_method_call(bus, &call, service, object, service, "Notify") < 0) return {};
  const Message call_freed{call};
  // Services read a body as markup, and a title as text.
  sd_bus_message_append(call, "susss", "Detent", 0U, is_installed() ? app_id : "input-mouse",
                        notification.title.c_str(),
                        input::escape_markup(notification.body).c_str());
  append_actions(call, notification.actions);
  // KDE keeps a notification's actions past its timeout only if it is "resident". Such a one stays
  // until we withdraw it.
  sd_bus_message_append(call, "a{sv}i", 4, "desktop-entry", "s", app_id, "resident", "b",
                        notification.actions.empty() ? 0 : 1, "urgency", "y", normal_urgency,
                        "suppress-sound", "b", notification.is_quiet ? 1 : 0, usual_timeout);

  sd_bus_message* reply = nullptr;
  const int result = sd_bus_call(bus, call, 0, nullptr, &reply);
  const Message reply_freed{reply};
  std::uint32_t id = 0;
  if (result < 0 || sd_bus_message_read(reply, "u", &id) <= 0) return {};
  return id;
}

void withdraw(sd_bus* bus, std::uint32_t id) {
  sd_bus_call_method_async(bus, nullptr, service, object, service, "CloseNotification", nullptr,
                           nullptr, "u", id);
}

class DbusNotifier final : public Notifier {
 public:
  // Once we are gone, nobody would answer their actions.
  ~DbusNotifier() override {
    if (!has_shown_) return;
    bus_.post([this](sd_bus* bus) {
      if (bus == nullptr) return;
      for (const auto& [id, shown] : shown_) withdraw(bus, id);
    });
  }

  void show(Notification notification, std::function<void(bool)> done) override {
    notification.title = input::with_local_dates(notification.title);
    notification.body = input::with_local_dates(notification.body);
    has_shown_ = true;
    bus_.post([this, shown = std::move(notification), report = std::move(done)](sd_bus* bus) {
      constexpr std::size_t most_remembered = 64;
      const auto id = bus != nullptr ? notify(bus, shown) : std::nullopt;
      if (!id) spdlog::warn("Cannot show a notification: no notification service answers");
      if (id && !shown.actions.empty()) {
        if (shown_.size() >= most_remembered) withdraw(bus, shown_.extract(shown_.begin()).key());
        shown_[*id] = {shown.actions};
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
  struct Shown {
    std::vector<Action> actions;
    std::string token;  // for the click that comes next
  };

  void listen(sd_bus* bus) {
    shown_.clear();
    follow_owner(bus, service, on_owner, this);
    sd_bus_match_signal(bus, nullptr, service, object, service, "ActivationToken", on_token, this);
    sd_bus_match_signal(bus, nullptr, service, object, service, "ActionInvoked", on_action, this);
    if (on_ready_ && has_owner(bus, service)) on_ready_();
  }

  static int on_owner(sd_bus_message* signal, void* notifier, sd_bus_error* /*error*/) {
    auto& self = *static_cast<DbusNotifier*>(notifier);
    const char* old_owner = "";
    sd_bus_message_read(signal, "ss", nullptr, &old_owner);
    // The next service gives the same ids to other programs' notifications.
    if (*old_owner != '\0') self.shown_.clear();
    sd_bus_message_rewind(signal, 1);
    if (has_new_owner(signal) && self.on_ready_) self.on_ready_();
    return 0;
  }

  static int on_token(sd_bus_message* signal, void* notifier, sd_bus_error* /*error*/) {
    auto& self = *static_cast<DbusNotifier*>(notifier);
    std::uint32_t id = 0;
    const char* token = "";
    if (sd_bus_message_read(signal, "us", &id, &token) > 0 && self.shown_.contains(id))
      self.shown_.at(id).token = token;
    return 0;
  }

  static int on_action(sd_bus_message* signal, void* notifier, sd_bus_error* /*error*/) {
    auto& self = *static_cast<DbusNotifier*>(notifier);
    std::uint32_t id = 0;
    const char* key = "";
    if (sd_bus_message_read(signal, "us", &id, &key) <= 0 || !self.shown_.contains(id)) return 0;
    auto& [actions, token] = self.shown_.at(id);
    for (std::size_t i = 0; i < actions.size(); ++i) {
      if (key == std::to_string(i) || (i == 0 && key == std::string_view{"default"})) {
        set_activation_token(std::exchange(token, {}));
        actions[i].on_chosen();
        withdraw(sd_bus_message_get_bus(signal), id);
      }
    }
    return 0;
  }

  std::map<std::uint32_t, Shown> shown_;  // those with actions, by the service's id
  std::atomic<bool> has_shown_ = false;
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
