#pragma once

#include <linux/input.h>

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "input/time.hpp"
#include "platform/linux/handles.hpp"

namespace detent::platform {

// With its events' times on the monotonic clock. Throws std::system_error.
Descriptor open_node(const std::string& path, int access);

struct AlreadyGrabbed : std::runtime_error {
  AlreadyGrabbed() : runtime_error{"another program, such as a remapper, has grabbed the device"} {}
};

// Takes a node from the desktop and gives it back, so that every event reaches the desktop once,
// and no key stays down there. A second descriptor, the witness, hears just what the desktop hears.
//
// The desktop would never see the release of a key that was down at the grab, so the grab waits
// until none is. It does not wait for one that is switched off, and for a key only for two seconds,
// since some never come up. Those are released for the desktop by writing to the node.
class Handover {
 public:
  using IsSwitchedOff = std::function<bool(unsigned key)>;

  // `node` is open for writing. All of these throw std::runtime_error.
  Handover(int node, const std::string& path);

  // Once it has grabbed the node, it returns the time of the last event that the desktop has had.
  [[nodiscard]] std::optional<input::MonotonicTime> try_to_take(const IsSwitchedOff& is_off);
  // When that is worth trying again although the node has sent nothing. Negative for never.
  [[nodiscard]] std::chrono::milliseconds next_try_in() const {
    return std::chrono::milliseconds{awaits_button_ ? -1 : 100};
  }

  // Ends the grab. Returns the unread events that the desktop has not had.
  [[nodiscard]] std::vector<input_event> give_back() const;
  // Tells the desktop of a Shift or Ctrl that went down during the grab, and is still down.
  void press_held_modifiers(const IsSwitchedOff& is_off) const;

 private:
  [[nodiscard]] bool must_wait(const std::vector<unsigned>& down, const IsSwitchedOff& is_off);
  void grab() const;

  int node_;
  Descriptor witness_;
  input::MonotonicTime seen_until_;
  std::map<unsigned, input::MonotonicTime> down_since_;
  bool awaits_button_ = false;
};

}  // namespace detent::platform
