#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "service/devices/registry.hpp"
#include "service/watch/kept_relay.hpp"
#include "service/watch/repair_record.hpp"

namespace detent::service {

// Keeps a relay on each node through which a repaired device is read. A remapper's node can serve
// several devices, and has one relay for all of them.
class RelayLinks {
 public:
  using Records = std::map<DeviceId, RepairRecord>;
  using OnStatus = std::function<void(DeviceId, const platform::RelayStatus&)>;

  RelayLinks(EventLoop& loop, const Registry& registry, const Environment& environment,
             OnStatus on_status)
      : loop_{loop},
        registry_{registry},
        environment_{environment},
        on_status_{std::move(on_status)} {}

  // Starts and ends relays, so that there is one for each node that these records need.
  void follow(const Records& records);
  // The next `follow` starts them again.
  void end_failed(DeviceId device);
  void on_plan_changed(DeviceId device);
  // Returns whether the device has a relay.
  bool on_used(DeviceId device, input::DeviceKind role, input::MonotonicTime at);
  void restart_deaf_hooks();

  // Adds the device's nodes, with the state and the problem that follow from them.
  void describe(DeviceId device, RepairStatus& status) const;

 private:
  // A path, and what tells this node from the next that gets that path.
  using Node = std::pair<std::string, std::string>;
  struct Link {
    input::Handle handle = 0;  // of the first device
    input::DeviceKind role{};
    std::vector<DeviceId> devices;
    std::vector<std::shared_ptr<repair::Shared>> plans;  // one for each device
    std::unique_ptr<KeptRelay> relay;
    std::optional<input::MonotonicTime> heard_at;  // by the capture, while it was working

    [[nodiscard]] bool serves(DeviceId device) const;
  };
  using Links = std::map<Node, Link>;

  [[nodiscard]] std::vector<Node> nodes_of(const input::AttachedDevice& device,
                                           input::DeviceKind kind) const;
  [[nodiscard]] Links wanted_links(const Records& records) const;
  void start(const std::string& node, Link& link);

  EventLoop& loop_;
  const Registry& registry_;
  const Environment& environment_;
  OnStatus on_status_;
  Links links_;
};

}  // namespace detent::service
