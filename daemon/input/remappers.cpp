#include "input/remappers.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "input/roles.hpp"

namespace detent::input {
namespace {

using namespace std::chrono_literals;
using Way = Remapper::Way;
using Reminder = Remapper::Reminder;

// keyd sends what it makes up as fast as it can, and kanata one change each millisecond, with five
// for a tap. input-remapper sends it through other nodes, which Detent leaves alone.
constexpr auto remapper_table = std::to_array<Remapper>({
    {.name = "keyd",
     .prefix = "keyd virtual ",
     .typing_node = "keyd virtual keyboard",
     .pace = keyd_pace,
     .head_start = 300ms,
     .reminder = Reminder::udev_rule,
     .may_follow_copy = true,
     .settings = "/etc/keyd"},
    {.name = "kanata",
     .prefix = "kanata",
     .typing_node = "kanata",
     .pace = {2500us, 7ms},
     .head_start = 500ms,
     .reminder = Reminder::new_node},
    {.name = "input-remapper",
     .prefix = "input-remapper ",
     .way = Way::copies,
     .head_start = 1500ms,
     .reminder = Reminder::d_bus,
     .retries_grab = true},
    {.name = "logiops",
     .prefix = "LogiOps Virtual Input",
     .typing_node = "LogiOps Virtual Input",
     .way = Way::diverts,
     .vendor = "046d",
     .pace = keyd_pace},
});

// Of the devices that share a node, its input is counted for the one that is most likely in use.
auto claim_to_input(const AttachedDevice& device, const Detour& detour) {
  const bool is_plugged_in = device.is_bluetooth || device.identity.port.starts_with("usb");
  return std::tuple{detour.access == Access::readable, device.description.kind == detour.kind,
                    is_plugged_in};
}

class Router {
 public:
  Router(std::vector<AttachedDevice>& devices, const RemapperFacts& facts)
      : devices_{devices}, facts_{facts} {}

  void run() {
    for (AttachedDevice& device : devices_) {
      if (!can_wear(device.description)) continue;
      for (const DeviceKind kind : {DeviceKind::mouse, DeviceKind::keyboard}) route(device, kind);
      if (const Role* main = find_role(device, device.description.kind)) {
        device.access = main->access;
        device.node = main->nodes.front();
      }
    }
    for (AttachedDevice& device : devices_) {
      for (Detour& detour : device.detours) find_sharers(device, detour);
    }
    std::erase_if(devices_, [this](const AttachedDevice& one) {
      return one.description.is_virtual &&
             (carriers_.contains(one.system_path) || remapper_behind(one.description.name));
    });
  }

 private:
  using Carriers = std::vector<const AttachedDevice*>;

  Grabbed is_grabbed(const std::string& node) {
    const auto [known, is_new] = grabbed_.try_emplace(node);
    if (is_new) known->second = facts_.is_grabbed(node);
    return known->second;
  }

  // A virtual device that another remapper has grabbed in turn is only a station on the way.
  Carriers virtual_devices_that(DeviceKind kind, const auto& is_so) {
    Carriers found;
    for (const AttachedDevice& one : devices_) {
      const Role* role = find_role(one, kind);
      if (one.description.is_virtual && role != nullptr &&
          is_so(one, remapper_behind(one.description.name)) &&
          is_grabbed(role->nodes.front()) != Grabbed::yes)
        found.push_back(&one);
    }
    return found;
  }

  Carriers carriers_for(const AttachedDevice& device, DeviceKind kind) {
    Carriers copies = virtual_devices_that(kind, [&](const auto& one, const Remapper* remapper) {
      return one.identity.model == device.identity.model &&
             (remapper == nullptr || remapper->way == Way::copies);
    });
    if (!copies.empty()) return copies;
    Carriers gatherers = virtual_devices_that(kind, [](const auto&, const Remapper* remapper) {
      return remapper != nullptr && remapper->way == Way::gathers;
    });
    if (gatherers.size() > 1) gatherers.resize(1);
    return gatherers;
  }

  void route(AttachedDevice& device, DeviceKind kind) {
    const auto role = std::ranges::find(device.roles, kind, &Role::kind);
    if (role == device.roles.end()) return;
    const Grabbed main = is_grabbed(role->nodes.front());
    const auto is_taken = [this](const auto& node) { return is_grabbed(node) == Grabbed::yes; };
    const bool is_certain = std::ranges::any_of(role->nodes, is_taken);
    // Access to a mouse that cannot type needs no consent, and then shows whether it is grabbed.
    const bool may_be_taken = is_certain || (main == Grabbed::unknown && role->can_type);
    const Carriers carriers = may_be_taken ? carriers_for(device, kind) : Carriers{};
    const bool has_only_macros = kind == DeviceKind::keyboard && device.description.unjudged.keys;
    if (has_only_macros && (carriers.empty() || is_gatherer(*carriers.front()))) {
      // A mouse's few keys are no reason to read all that the keyboards send.
      if (is_certain && !carriers.empty()) device.roles.erase(role);
      return;
    }
    if (carriers.empty() && main == Grabbed::yes) return device.detours.push_back({kind});
    if (!carriers.empty()) std::erase_if(role->nodes, is_taken);
    for (const AttachedDevice* carrier : carriers)
      add_detour(device, *role, *carrier, is_certain, main == Grabbed::yes);
    if (kind == DeviceKind::mouse) add_diversions(device, *role);
    if (kind == DeviceKind::keyboard && carriers.empty()) expect_remappers(device, main);
  }

  static bool is_gatherer(const AttachedDevice& carrier) {
    const Remapper* remapper = remapper_behind(carrier.description.name);
    return remapper != nullptr && remapper->way == Way::gathers;
  }

  [[nodiscard]] Access access_through(const AttachedDevice& device, const Role& role,
                                      const AttachedDevice& carrier) const {
    if (role.access != Access::readable) return role.access;
    const Access access = find_role(carrier, role.kind)->access;
    const Remapper* remapper = remapper_behind(carrier.description.name);
    if (access == Access::readable || remapper == nullptr ||
        remapper->typing_node != carrier.description.name)
      return access;
    if (!facts_.has_consent(device.identity.model, *remapper)) return Access::needs_consent;
    return access == Access::not_wanted ? Access::readable : access;
  }

  void add_detour(AttachedDevice& device, Role& role, const AttachedDevice& carrier,
                  bool is_certain, bool is_main) {
    const Remapper* remapper = remapper_behind(carrier.description.name);
    const Detour& detour = device.detours.emplace_back(
        Detour{.kind = role.kind,
               .remapper = std::string{remapper != nullptr ? remapper->name : ""},
               .node = find_role(carrier, role.kind)->nodes.front(),
               .name = carrier.description.name,
               .system_path = carrier.system_path,
               .access = access_through(device, role, carrier),
               .is_certain = is_certain});
    carriers_.insert(carrier.system_path);
    device.can_type = device.can_type || needs_own_consent(detour);
    if (is_main) {
      role.nodes.insert(role.nodes.begin(), detour.node);
      role.access = detour.access;
    } else if (detour.access == Access::readable) {
      role.nodes.push_back(detour.node);
    }
  }

  void add_diversions(AttachedDevice& device, Role& role) {
    const auto diverts = [&device](const auto&, const Remapper* remapper) {
      return remapper != nullptr && remapper->way == Way::diverts &&
             device.identity.model.starts_with(remapper->vendor);
    };
    for (const AttachedDevice* carrier : virtual_devices_that(DeviceKind::mouse, diverts))
      add_detour(device, role, *carrier, false, false);
  }

  // So that one consent is enough, whichever of the two starts first. A remapper that is running
  // and has left the keyboard free is not going to take it.
  void expect_remappers(AttachedDevice& device, Grabbed main) const {
    for (const Remapper& remapper : remapper_table) {
      const bool is_running = std::ranges::any_of(devices_, [&remapper](const auto& one) {
        return one.description.is_virtual && one.description.name == remapper.typing_node;
      });
      if (remapper.way != Way::gathers ||
          (is_running ? main != Grabbed::by_repair : !facts_.is_installed(remapper)))
        continue;
      device.detours.push_back({.kind = DeviceKind::keyboard,
                                .remapper = std::string{remapper.name},
                                .name = std::string{remapper.typing_node},
                                .access = Access::not_wanted,
                                .is_certain = false});
    }
  }

  void find_sharers(const AttachedDevice& device, Detour& detour) const {
    if (detour.node.empty()) return;
    std::vector<std::pair<const AttachedDevice*, const Detour*>> senders;
    for (const AttachedDevice& one : devices_) {
      for (const Detour& its : one.detours) {
        if (its.node != detour.node || its.kind != detour.kind) continue;
        senders.emplace_back(&one, &its);
        if (&one == &device) continue;
        (its.is_certain ? detour.shared_with : detour.may_be_shared_with)
            .push_back(one.description.name);
      }
    }
    const auto [counted, its] = std::ranges::max(
        senders, {}, [](const auto& one) { return claim_to_input(*one.first, *one.second); });
    if (counted != &device && its->access == Access::readable)
      detour.counted_for = counted->description.name;
  }

  std::vector<AttachedDevice>& devices_;
  const RemapperFacts& facts_;
  std::map<std::string, Grabbed> grabbed_;
  std::set<std::string> carriers_;  // by their system paths
};

}  // namespace

std::span<const Remapper> known_remappers() { return remapper_table; }

const Remapper* remapper_behind(std::string_view virtual_name) {
  for (const Remapper& remapper : remapper_table) {
    if (virtual_name.starts_with(remapper.prefix)) return &remapper;
  }
  return nullptr;
}

void route_through_remappers(std::vector<AttachedDevice>& devices, const RemapperFacts& facts) {
  Router{devices, facts}.run();
}

const Detour* find_detour(const AttachedDevice& device, DeviceKind kind) {
  const auto found = std::ranges::find(device.detours, kind, &Detour::kind);
  return found != device.detours.end() ? &*found : nullptr;
}

const Detour* detour_at(const AttachedDevice& device, const std::string& node) {
  const auto found = std::ranges::find(device.detours, node, &Detour::node);
  return found != device.detours.end() && !node.empty() ? &*found : nullptr;
}

Pace pace_at(const AttachedDevice& device, const std::string& node) {
  const Detour* detour = detour_at(device, node);
  const Remapper* remapper = detour != nullptr ? remapper_behind(detour->name) : nullptr;
  return remapper != nullptr ? remapper->pace : Pace{};
}

bool needs_own_consent(const Detour& detour) {
  const Remapper* remapper = remapper_behind(detour.name);
  return remapper != nullptr && remapper->typing_node == detour.name;
}

std::vector<std::string> consents_to_detours(const AttachedDevice& device) {
  std::vector<std::string> texts;
  for (const Detour& detour : device.detours) {
    std::string words = "This also opens \"" + detour.name + "\", through which " +
                        detour.remapper +
                        " passes this device on. That carries the keys of every other device "
                        "that it handles too, now or later.";
    if (!needs_own_consent(detour)) continue;
    if (remapper_behind(detour.name)->reminder == Remapper::Reminder::udev_rule)
      words += " Where repair is allowed, your programs can also make it reload its settings.";
    if (std::ranges::count(texts, words) == 0) texts.push_back(words);
  }
  return texts;
}

}  // namespace detent::input
