#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace detent::platform {

// Both texts are plain, whatever markup the desktop understands.
struct Notification {
  std::string title;
  std::string body;
};

class Notifier {
 public:
  virtual ~Notifier() = default;

  // Returns at once. `done` is called on another thread, with whether the desktop took it.
  virtual void show(Notification notification, std::function<void(bool)> done) = 0;
};

std::unique_ptr<Notifier> make_notifier();

// Why notifications cannot be shown, if they cannot.
std::optional<std::string> check_notifications();

}  // namespace detent::platform
