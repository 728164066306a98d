#pragma once

#include "service/devices/registry.hpp"
#include "service/runtime/environment.hpp"

namespace detent::service {

// Gets all the access that a device's repair lacks in one step, through the desktop's password
// dialog.
class Permits {
 public:
  Permits(EventLoop& loop, const Registry& registry, const LiveFeed& feed,
          const Environment& environment);

  struct Lack {
    platform::PermitWish wish;
    std::vector<std::string> consents;  // what the owner agrees to
    std::string command;                // the other way
    bool has_dialog = false;
  };
  // None if nothing is lacking. Throws NotFound.
  [[nodiscard]] std::optional<Lack> lack_of(DeviceId device, input::DeviceKind role) const;

  // Calls `done` on the loop, once the access is there or with the reason why not. Throws NotFound
  // or Conflict.
  using Done = std::function<void(const std::optional<std::string>& failure)>;
  void ask(DeviceId device, input::DeviceKind role, Done done);

 private:
  struct Asking {
    DeviceId device = 0;
    input::DeviceKind role{};
    platform::PermitPoll poll;
    Done done;
    std::optional<input::MonotonicTime> granted_at;
  };

  void look_again();

  EventLoop& loop_;
  const Registry& registry_;
  const LiveFeed& feed_;
  const Environment& environment_;
  std::optional<Asking> asking_;
  std::unique_ptr<Timer> next_look_;
};

}  // namespace detent::service
