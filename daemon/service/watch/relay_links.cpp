#include "service/watch/relay_links.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "input/remappers.hpp"
#include "input/roles.hpp"

namespace detent::service {

using input::DeviceKind;

bool RelayLinks::Link::serves(DeviceId device) const {
  return std::ranges::count(devices, device) > 0;
}

std::vector<RelayLinks::Node> RelayLinks::nodes_of(const input::AttachedDevice& device,
                                                   DeviceKind kind) const {
  if (!input::is_heard_as(device, kind)) return {};
  const input::Role* role = input::find_role(device, kind);
  std::vector<Node> nodes;
  for (const std::string& path : role != nullptr ? role->nodes : std::vector{device.node}) {
    const input::Detour* detour = input::detour_at(device, path);
    nodes.emplace_back(path,
                       detour != nullptr ? detour->system_path : std::to_string(device.handle));
  }
  if (environment_.is_relay_a_hook) nodes.resize(1);
  return nodes;
}

// They have no relays yet.
RelayLinks::Links RelayLinks::wanted_links(const Records& records) const {
  Links wanted;
  for (const input::AttachedDevice& one : registry_.attached()) {
    const DeviceId device = *registry_.id_of(one.handle);
    const auto record = records.find(device);
    if (record == records.end() || registry_.get(device).ignored) continue;
    for (const DeviceKind kind : {DeviceKind::mouse, DeviceKind::keyboard}) {
      if (!record->second.filters(kind)) continue;
      for (const Node& node : nodes_of(one, kind)) {
        Link& link = wanted.try_emplace(node, Link{one.handle, kind}).first->second;
        if (link.serves(device)) continue;
        link.devices.push_back(device);
        link.plans.push_back(record->second.shared());
      }
    }
  }
  return wanted;
}

void RelayLinks::follow(const Records& records) {
  Links wanted = wanted_links(records);
  std::erase_if(links_, [&wanted](const auto& entry) {
    const auto found = wanted.find(entry.first);
    return found == wanted.end() || found->second.plans != entry.second.plans;
  });
  links_.merge(wanted);
  for (auto& [node, link] : links_) {
    if (!link.relay) start(node.first, link);
  }
}

void RelayLinks::start(const std::string& node, Link& link) {
  const input::AttachedDevice& device = *registry_.attached(link.handle);
  const platform::RelayRequest request{
      device, node, link.role,
      std::bind_front(repair::make_live_filter, link.plans, input::pace_at(device, node)),
      [this, devices = link.devices](const platform::RelayStatus& status) {
        for (const DeviceId one : devices) on_status_(one, status);
      }};
  link.relay = std::make_unique<KeptRelay>(loop_, environment_,
                                           registry_.get(link.devices.front()).name(), request);
}

void RelayLinks::end_failed(DeviceId device) {
  std::erase_if(links_, [device](const auto& entry) {
    return entry.second.serves(device) && entry.second.relay->status().failure;
  });
}

void RelayLinks::on_plan_changed(DeviceId device) {
  for (auto& [node, link] : links_) {
    if (link.serves(device)) link.relay->on_plan_changed();
  }
}

bool RelayLinks::on_used(DeviceId device, DeviceKind role, input::MonotonicTime at) {
  bool has_relay = false;
  for (auto& [node, link] : links_) {
    // The use of a shared node is counted for one of its devices, which need not be a repaired one.
    if (!link.serves(device) && !registry_.is_read_through(device, node.first)) continue;
    has_relay = true;
    if (link.role == role && link.relay->status().is_working) link.heard_at = at;
    link.relay->on_use();
  }
  return has_relay;
}

// A hook that has been removed hears nothing of what the capture hears.
void RelayLinks::restart_deaf_hooks() {
  for (auto& [node, link] : links_) {
    const auto heard_at = std::exchange(link.heard_at, std::nullopt);
    if (environment_.is_relay_a_hook && heard_at &&
        link.plans.front()->used_at.load() < *heard_at - std::chrono::seconds{1})
      link.relay->restart("the system has removed its hook");
  }
}

void RelayLinks::describe(DeviceId device, RepairStatus& status) const {
  for (const auto& [node, link] : links_) {
    if (!link.serves(device)) continue;
    const platform::RelayStatus& relay = link.relay->status();
    const RepairState state = relay.is_working ? RepairState::working : RepairState::starting;
    status.nodes.push_back({node.first, relay.failure ? RepairState::failed : state,
                            relay.has_priority, link.relay->interruptions()});
    if (status.state != RepairState::starting) status.state = state;
    if (!relay.failure) continue;
    status.problem = {Cause::no_access,
                      fmt::format("Repair cannot work, because {}.", *relay.failure)};
    if (relay.needs_permit) status.problem->command = environment_.permit + " --repair";
  }
}

}  // namespace detent::service
