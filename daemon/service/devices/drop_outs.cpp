#include "service/devices/drop_outs.hpp"

#include <algorithm>
#include <utility>

namespace detent::service {
namespace {

using input::ConnectedBy;

// Motion is not heard, so a device counts as in use for this long after a click, a notch or a key.
constexpr std::chrono::seconds in_use_for{60};
// No wireless device falls asleep sooner, and Bluetooth takes some seconds to notice a lost link.
constexpr std::chrono::seconds surely_awake_for{8};
constexpr std::chrono::seconds longest_bluetooth_drop_out{8};

bool is_on_same_plug(const DropOutFinder::Plugged& a, const DropOutFinder::Plugged& b) {
  const std::string_view plug = input::plug_of(a.device.identity.port);
  return a.id == b.id || (connected_by(a.device) != ConnectedBy::bluetooth && !plug.empty() &&
                          plug == input::plug_of(b.device.identity.port));
}

}  // namespace

bool DropOutFinder::was_in_use(const Present& gone, input::MonotonicTime at) const {
  const auto used = used_at_.find(gone.plugged.id);
  if (used == used_at_.end() || at - used->second > in_use_for) return false;
  const ConnectedBy way = connected_by(gone.plugged.device);
  if (way != ConnectedBy::receiver && way != ConnectedBy::bluetooth) return true;
  return at - std::max(used->second, gone.came_back_at.value_or(used->second)) <= surely_awake_for;
}

void DropOutFinder::on_left(const Present& gone, input::MonotonicTime at) {
  Absence absence{.was = gone.plugged, .left_at = at, .is_excused = !was_in_use(gone, at)};
  for (Absence& other : absences_) {
    if (at - other.left_at <= input::leaving_together && !is_on_same_plug(other.was, absence.was))
      other.is_excused = absence.is_excused = true;
  }
  absences_.push_back(std::move(absence));
}

void DropOutFinder::on_arrived(Present& fresh, input::MonotonicTime at) {
  const input::AttachedDevice& device = fresh.plugged.device;
  for (Absence& absence : absences_) {
    if (absence.back_at) continue;
    const input::Identity& was = absence.was.device.identity;
    const bool is_bluetooth = connected_by(absence.was.device) == ConnectedBy::bluetooth;
    if (absence.was.id != fresh.plugged.id) {
      // In another mode, a device may call itself another model.
      if (!is_bluetooth && was.port == device.identity.port) absence.is_excused = true;
      continue;
    }
    const input::Duration longest =
        is_bluetooth ? longest_bluetooth_drop_out : input::longest_usb_drop_out;
    if (was.port != device.identity.port || was.model != device.identity.model ||
        at - absence.left_at > longest)
      absence.is_excused = true;
    absence.back_at = at;
    absence.back_as = device.handle;
    if (!absence.is_excused) fresh.came_back_at = at;
  }
}

void DropOutFinder::on_devices(std::span<const Plugged> plugged, input::MonotonicTime at) {
  std::erase_if(absences_, [at](const Absence& one) {
    return (!one.back_at || one.is_excused) && at - one.left_at > longest_bluetooth_drop_out;
  });
  std::map<input::Handle, Present> before = std::exchange(present_, {});
  for (const Plugged& one : plugged) {
    if (auto known = before.extract(one.device.handle)) present_.insert(std::move(known));
  }
  for (const auto& [handle, gone] : before) on_left(gone, at);
  for (const Plugged& one : plugged) {
    const auto [entry, is_new] = present_.try_emplace(one.device.handle, Present{one});
    Plugged& known = entry->second.plugged;
    if (is_new) on_arrived(entry->second, at);
    if (one.device.nodes.size() >= known.device.nodes.size()) known = one;
    for (Absence& absence : absences_) {
      if (absence.back_as != one.device.handle) continue;
      absence.back_in_mode = known.device.mode;
      absence.back_at_path = known.device.system_path;
    }
  }
}

bool DropOutFinder::is_waiting() const {
  return std::ranges::any_of(absences_,
                             [](const Absence& one) { return one.back_at && !one.is_excused; });
}

std::vector<DropOutFinder::DropOut> DropOutFinder::take(input::MonotonicTime now) {
  const auto is_settled = [now](const Absence& one) {
    return one.back_at && now - *one.back_at >= settling;
  };
  std::vector<DropOut> found;
  for (const Absence& one : absences_) {
    const bool has_just_woken = woke_at_ && one.left_at - *woke_at_ <= input::waking_up;
    const bool never_left =
        !one.back_at_path.empty() && one.back_at_path == one.was.device.system_path;
    if (one.back_at && is_settled(one) && !one.is_excused && !has_just_woken && !never_left &&
        one.back_in_mode == one.was.device.mode)
      found.push_back({one.was.id, one.left_at, *one.back_at - one.left_at});
  }
  std::erase_if(absences_, is_settled);
  return found;
}

}  // namespace detent::service
