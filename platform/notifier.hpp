#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace detent::platform {

struct Action {
  std::string label;
  std::function<void()> on_chosen;
};

// The texts are plain, whatever markup the desktop understands.
struct Notification {
  std::string title;
  std::string body;
  std::vector<Action> actions;  // a click on the notification itself chooses the first
  bool is_quiet = false;        // no sound, and no urgency
};

// Every callback is called on another thread.
class Notifier {
 public:
  virtual ~Notifier() = default;

  // Returns at once. `done` is told whether the desktop took it.
  virtual void show(Notification notification, std::function<void(bool)> done) = 0;
  // `on_ready` is called if notifications can be shown now, and whenever that comes true again.
  virtual void watch(std::function<void()> on_ready) = 0;
};

std::unique_ptr<Notifier> make_notifier();

// Why notifications cannot be shown, if they cannot.
std::optional<std::string> check_notifications();

}  // namespace detent::platform
