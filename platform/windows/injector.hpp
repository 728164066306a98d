#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <vector>

#include "input/event.hpp"
#include "platform/windows/window_thread.hpp"

namespace detent::platform {

// A mouse's event with where the pointer was. For motion, that is where it goes.
struct PlacedEvent {
  input::Event event;
  POINT place{};
};

// None for a message that repair does not know.
std::optional<PlacedEvent> event_in_hook(WPARAM message, const MSLLHOOKSTRUCT& data);

// Sets a waitable timer, unless there is no time.
void wake_at(const KernelObject& timer, std::optional<input::MonotonicTime> time);

// Sends events that a hook has kept back. It has a thread of its own, since sending waits for every
// hook, and Windows removes a hook whose thread is slow to answer. Use it from the hook's thread.
class Injector {
 public:
  Injector();

  // Each is delivered at its own place, and the pointer is then put back.
  void send(std::vector<PlacedEvent> events);
  // Releases those of the buttons that are down.
  void release_where(const std::function<bool(input::EventType)>& is_meant);
  void send_keys(std::vector<INPUT> keys);
  [[nodiscard]] bool is_busy() const { return unsent_ > 0; }

  // Windows drops injected input unannounced while an elevated window is in front, and calls no
  // hook then. So with each of the hook's events, a release that never came back is sent again.
  void on_hooked(const PlacedEvent& seen);

 private:
  std::atomic<int> unsent_ = 0;
  std::vector<input::EventType> unconfirmed_releases_;
  WindowThread thread_;
};

}  // namespace detent::platform
