#pragma once

#include "service/devices/drop_outs.hpp"
#include "service/devices/registry.hpp"

namespace detent::service {

// Follows the devices' coming and going, and publishes each drop-out as an interruption.
class ConnectionWatch {
 public:
  ConnectionWatch(EventLoop& loop, const Registry& registry, LiveFeed& feed);

  // These two follow the registry by themselves. The demo calls them for its past.
  void on_devices(std::span<const input::AttachedDevice> devices, input::MonotonicTime at);
  void judge_returns(input::MonotonicTime now);

 private:
  void on_use(DeviceId device, input::MonotonicTime at);
  void notice_waking();

  EventLoop& loop_;
  const Registry& registry_;
  const LiveFeed& feed_;
  DropOutFinder finder_;
  input::UtcTime clock_origin_ = loop_.to_utc({});
  std::unique_ptr<Timer> timer_;
};

// For a device that is not plugged in, the way that it first was.
input::ConnectedBy connected_by(const Registry& registry, DeviceId device);

}  // namespace detent::service
