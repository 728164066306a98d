#include "service/watch/repair_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "input/roles.hpp"
#include "service/runtime/refusal.hpp"

namespace detent::service {

using input::DeviceKind;
using input::EventType;

std::optional<input::AttachedDevice> RepairChecks::attached_as(DeviceId device,
                                                               DeviceKind role) const {
  for (const input::AttachedDevice& one : registry_.attached()) {
    auto found = registry_.id_of(one.handle) == device ? input::in_role(one, role) : std::nullopt;
    if (found) return found;
  }
  return std::nullopt;
}

bool RepairChecks::can_relay(DeviceId device, DeviceKind role) const {
  const auto attached = attached_as(device, role);
  return attached && attached->access == input::Access::readable && !grab_problem(device, role);
}

std::optional<Problem> RepairChecks::grab_problem(DeviceId device, DeviceKind role) const {
  for (const input::AttachedDevice& one : registry_.attached()) {
    if (registry_.id_of(one.handle) != device) continue;
    if (auto problem = service::grab_problem(one, role, environment_.permit)) return problem;
  }
  return std::nullopt;
}

void RepairChecks::check_role(DeviceId device, DeviceKind role, bool must_be_there) const {
  const Device& known = registry_.get(device);
  const auto attached = attached_as(device, role);
  const bool was_used_so =
      std::ranges::any_of(facts_.health(device), [role](const wear::Health& health) {
        return health.lifetime.uses > 0 &&
               (role == DeviceKind::keyboard ? health.part == wear::Part::keys
                                             : repair::sender_for(health.part).has_value());
      });
  if (!input::can_wear(known.description) ||
      (known.description.kind != role && !attached && !was_used_so)) {
    throw Conflict{fmt::format("This repair is for a {}, and \"{}\" is not one.", name_of(role),
                               known.name())};
  }
  if (!attached && must_be_there)
    throw Conflict{fmt::format("Connect \"{}\" first, so that you can try it.", known.name())};
  if (!attached || (role == DeviceKind::mouse && !must_be_there)) return;
  auto problem = testing_problem(*attached, environment_.permit, true);
  if (!problem && must_be_there) problem = grab_problem(device, role);
  if (problem)
    throw Conflict{problem->message + (problem->command ? " Run: " + *problem->command : "")};
}

// The dashboard can be worked with a left button, or with Tab and Enter. A hook switches a key or
// a button off on every device.
bool RepairChecks::has_way_back(DeviceId device, const std::vector<repair::Sender>& without) const {
  constexpr input::KeyCode tab = 15;
  constexpr input::KeyCode enter = 28;
  const auto works = [&](DeviceId on, repair::Sender sender) {
    const auto reaches = [&](DeviceId owner) {
      return owner == on || environment_.is_relay_a_hook;
    };
    if (reaches(device) && std::ranges::count(without, sender) > 0) return false;
    return std::ranges::none_of(records_, [&](const auto& other) {
      return reaches(other.first) && other.second.is_switched_off(sender);
    });
  };
  const auto is_way = [&](DeviceId one) {
    const input::Description& known = registry_.get(one).description;
    const auto was_used = [&](wear::Part part) {
      return facts_.health_of(one, part).lifetime.uses > 0;
    };
    const bool types = known.kind == DeviceKind::keyboard;
    const bool points = types ? was_used(wear::Part::left) : known.kind != DeviceKind::controller;
    return (!known.is_virtual || one == device) &&
           ((points && works(one, sender_of(EventType::left))) ||
            (types && works(one, input::sender_of_key(tab)) &&
             works(one, input::sender_of_key(enter))));
  };
  return is_way(device) || std::ranges::any_of(registry_.attached(), [&](const auto& attached) {
           const auto one = registry_.id_of(attached.handle);
           return one && is_way(*one);
         });
}

}  // namespace detent::service
