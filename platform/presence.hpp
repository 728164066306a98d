#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace detent::platform {

// Whether input at this computer is our user's.
enum class Presence : std::uint8_t { here, locked, other_user };

class PresenceWatch {
 public:
  virtual ~PresenceWatch() = default;
  [[nodiscard]] virtual Presence presence() const = 0;
};

// `on_change` is called on another thread.
std::unique_ptr<PresenceWatch> watch_presence(std::function<void()> on_change);

}  // namespace detent::platform
