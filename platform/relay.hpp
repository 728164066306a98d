#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "input/device.hpp"
#include "input/event_filter.hpp"

namespace detent::platform {

// Stands between one node of a mouse or keyboard and the desktop until it is destroyed, and passes
// what the node sends through a filter. The capture goes on hearing the unfiltered events.
// Destroying it does not wait for a thread that hangs.
class Relay {
 public:
  virtual ~Relay() = default;

  // For when a key or a button has been switched off, which may be down and send nothing.
  virtual void on_plan_changed() {}
};

// After a failure or an interruption the relay does no more, and the mouse works as without it.
struct RelayStatus {
  bool is_working = false;
  bool has_priority = false;     // it runs ahead of ordinary programs
  bool was_interrupted = false;  // it fell behind, and its guard has freed the mouse
  // Why it has given up, as the end of a sentence.
  std::optional<std::string> failure;
  bool needs_permit = false;  // `permit_repair` would mend the failure
  // Another program has taken the relay's copy of the device, and will lose it when the relay ends.
  bool is_copy_taken = false;
  bool has_ended_remaps = false;  // a remapper has lost the copy, and not taken the device

  bool operator==(const RelayStatus&) const = default;
};

// Both functions are called on another thread.
struct RelayRequest {
  input::AttachedDevice device;
  std::string node;
  input::DeviceKind role{};  // of a node that is both, the mouse
  std::function<std::unique_ptr<input::EventFilter>()> make_filter;
  std::function<void(RelayStatus)> on_status;
};

// Returns at once.
std::unique_ptr<Relay> start_relay(const RelayRequest& request);

// Whether this user has the access that a relay needs.
bool may_relay();

// What the user should know on this system before turning repair on.
extern const char* const relay_warning;
extern const char* const key_relay_warning;

// Whether a relay is a hook, which serves every node and which the system may remove unannounced.
extern const bool is_relay_a_hook;

}  // namespace detent::platform
