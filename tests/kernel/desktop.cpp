#include "tests/kernel/desktop.hpp"

namespace detent::test {

Desktop::Desktop() {
  wait_for("the session bus", [this] { return !bus_daemon_.output().empty(); });
  sd_bus* bus = nullptr;
  sd_bus_new(&bus);
  bus_.reset(bus);
  if (sd_bus_set_address(bus, "unix:path=/tmp/bus") < 0 || sd_bus_set_bus_client(bus, 1) < 0 ||
      sd_bus_start(bus) < 0 ||
      sd_bus_add_object(bus, nullptr, "/org/freedesktop/Notifications", on_call, this) < 0 ||
      sd_bus_request_name(bus, "org.freedesktop.Notifications", 0) < 0) {
    throw std::runtime_error{"cannot serve notifications"};
  }
  serving_ = std::jthread{[bus](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (sd_bus_process(bus, nullptr) <= 0) sd_bus_wait(bus, 50'000);
    }
  }};
}

int Desktop::on_call(sd_bus_message* call, void* desktop, sd_bus_error* /*error*/) {
  const char* title = nullptr;
  const char* body = nullptr;
  if (sd_bus_message_is_method_call(call, "org.freedesktop.Notifications", "Notify") <= 0 ||
      sd_bus_message_has_signature(call, "susssasa{sv}i") <= 0 ||
      sd_bus_message_read(call, "susss", nullptr, nullptr, nullptr, &title, &body) < 0) {
    return 0;
  }
  auto& self = *static_cast<Desktop*>(desktop);
  const std::scoped_lock lock{self.mutex_};
  self.shown_.push_back({title, body});
  return sd_bus_reply_method_return(call, "u", static_cast<unsigned>(self.shown_.size()));
}

std::vector<platform::Notification> Desktop::notifications() {
  const std::scoped_lock lock{mutex_};
  return shown_;
}

}  // namespace detent::test
