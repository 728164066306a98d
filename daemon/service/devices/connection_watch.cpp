#include "service/devices/connection_watch.hpp"

#include <utility>

#include "wear/interruption.hpp"

namespace detent::service {

ConnectionWatch::ConnectionWatch(EventLoop& loop, const Registry& registry, LiveFeed& feed)
    : loop_{loop},
      registry_{registry},
      feed_{feed},
      timer_{loop.make_timer([this] { judge_returns(loop_.now()); })} {
  feed.on_change_of({Subject::devices}, [this] { on_devices(registry_.attached(), loop_.now()); });
  feed.events.listen([this](const EventsArrived& heard) {
    if (const input::Event& last = heard.events.back(); last.type != input::EventType::gap)
      on_use(heard.device, last.at);
  });
  feed.counted.listen([this](DeviceId device, wear::Part part, const wear::Counts& /*counts*/) {
    if (part == wear::Part::keys) on_use(device, loop_.now());
  });
}

void ConnectionWatch::on_use(DeviceId device, input::MonotonicTime at) {
  notice_waking();
  finder_.on_use(device, at);
}

// The monotonic clock stands still during suspend, while the wall clock runs on.
void ConnectionWatch::notice_waking() {
  const input::UtcTime origin = loop_.to_utc({});
  if (origin - std::exchange(clock_origin_, origin) > std::chrono::milliseconds{500})
    finder_.on_waking(loop_.now());
}

void ConnectionWatch::on_devices(std::span<const input::AttachedDevice> devices,
                                 input::MonotonicTime at) {
  notice_waking();
  std::vector<DropOutFinder::Plugged> plugged;
  for (const input::AttachedDevice& device : devices) {
    const auto id = registry_.id_of(device.handle);
    if (id && !device.description.is_virtual) plugged.push_back({*id, device});
  }
  finder_.on_devices(plugged, at);
  if (finder_.is_waiting()) timer_->start(DropOutFinder::settling);
}

void ConnectionWatch::judge_returns(input::MonotonicTime now) {
  for (const auto& [id, began, length] : finder_.take(now)) {
    const auto known = registry_.all().find(id);
    if (known != registry_.all().end() && !known->second.ignored && !known->second.retired &&
        !registry_.is_paused())
      feed_.interrupted.publish(id, wear::interruption(wear::Reason::dropped_off, began, length,
                                                       length >= input::quickest_replug));
  }
  if (finder_.is_waiting()) timer_->start(DropOutFinder::settling);
}

input::ConnectedBy connected_by(const Registry& registry, DeviceId device) {
  for (const input::AttachedDevice& attached : registry.attached()) {
    if (registry.id_of(attached.handle) == device) return input::connected_by(attached);
  }
  const Device& known = registry.get(device);
  if (known.identities.empty()) return {};
  return input::connected_by(known.identities.front(), known.description.name);
}

}  // namespace detent::service
