#include "platform/notifier.hpp"

#include <spdlog/spdlog.h>
#include <systemd/sd-bus.h>

#include <future>
#include <list>

#include "platform/linux/handles.hpp"

namespace detent::platform {
namespace {

constexpr const char* service = "org.freedesktop.Notifications";
constexpr const char* object = "/org/freedesktop/Notifications";

// Calls a method of the notification service on a connection of its own, so that nothing stays open
// to wake the process, and a bus that restarts needs no care. Returns what went wrong.
template <class... Arguments>
std::optional<std::string> call(const char* method, const char* types, Arguments... arguments) {
  constexpr std::uint64_t timeout_us = 5'000'000;
  sd_bus* opened = nullptr;
  if (sd_bus_open_user(&opened) < 0) return "there is no session bus";
  const Owned<sd_bus, sd_bus_close_unref> bus{opened};
  sd_bus_set_method_call_timeout(opened, timeout_us);

  sd_bus_error error{};
  const Owned<sd_bus_error, sd_bus_error_free> freed{&error};
  if (sd_bus_call_method(opened, service, object, service, method, &error, nullptr, types,
                         arguments...) >= 0) {
    return std::nullopt;
  }
  return fmt::format("no notification service answers on the session bus ({})",
                     error.name != nullptr ? error.name : "no reply");
}

// Services read a body as markup, and a title as text.
std::string escaped(std::string_view text) {
  std::string markup;
  for (const char c : text) {
    switch (c) {
      case '&': markup += "&amp;"; break;
      case '<': markup += "&lt;"; break;
      case '>': markup += "&gt;"; break;
      default: markup += c;
    }
  }
  return markup;
}

class DbusNotifier final : public Notifier {
 public:
  void show(Notification notification, std::function<void(bool)> done) override {
    std::erase_if(calls_, [](const std::future<void>& running) {
      return running.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
    });
    calls_.push_back(
        std::async(std::launch::async, [shown = std::move(notification), report = std::move(done)] {
          constexpr int no_entries = 0;
          constexpr int usual_timeout = -1;
          const auto failure =
              call("Notify", "susssasa{sv}i", "Detent", 0U, "input-mouse", shown.title.c_str(),
                   escaped(shown.body).c_str(), no_entries, no_entries, usual_timeout);
          if (failure) spdlog::warn("Cannot show a notification: {}", *failure);
          report(!failure);
        }));
  }

 private:
  std::list<std::future<void>> calls_;  // each waits for its call when destroyed
};

}  // namespace

std::unique_ptr<Notifier> make_notifier() { return std::make_unique<DbusNotifier>(); }

std::optional<std::string> check_notifications() { return call("GetServerInformation", ""); }

}  // namespace detent::platform
