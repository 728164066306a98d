#include "service/devices/registry.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "input/known_models.hpp"
#include "input/remappers.hpp"
#include "service/runtime/refusal.hpp"

namespace detent::service {

Registry::Registry(History& history, const EventLoop& loop, Journal& journal, const LiveFeed& feed,
                   std::string permit)
    : history_{history}, loop_{loop}, journal_{journal}, feed_{feed}, permit_{std::move(permit)} {
  load();
  history.before_export.listen([this](input::UtcTime now) { note_seen(now); });
  history.after_merge.listen([this](input::UtcTime now) {
    load();
    std::erase_if(matches_, [this](const auto& entry) {
      return !devices_.contains(entry.second.device) || get(entry.second.device).retired;
    });
    match_attached(now);
  });
}

void Registry::load() {
  devices_.clear();
  exclusions_ = history_.exclusions();
  for (Device& device : history_.devices()) {
    const std::string model = device.identities.empty() ? "" : device.identities.front().model;
    device.description.unjudged = input::unjudged_parts(model, device.description.name);
    devices_[device.id] = device;
  }
}

void Registry::on_devices(std::vector<input::AttachedDevice> devices, input::UtcTime now) {
  const bool is_one_gone =
      std::ranges::any_of(attached_, [&devices](const input::AttachedDevice& old) {
        return std::ranges::count(devices, old.handle, &input::AttachedDevice::handle) == 0;
      });
  if (is_one_gone) note_seen(now);
  for (const input::AttachedDevice& seen : devices) {
    if (has_scanned_ &&
        std::ranges::count(declared_, seen.handle, &input::AttachedDevice::handle) == 0)
      plugged_in_at_[seen.handle] = now;
  }
  has_scanned_ = true;
  attached_ = declared_ = std::move(devices);
  const auto is_gone = [this](const auto& entry) { return attached(entry.first) == nullptr; };
  std::erase_if(matches_, is_gone);
  std::erase_if(plugged_in_at_, is_gone);
  match_attached(now);
  feed_.changes.publish(Subject::devices);
}

void Registry::set_adding_devices(bool is_adding) {
  if (std::exchange(is_adding_, is_adding) || !is_adding) return;
  journal_.loop().when_open([this] {
    match_attached(loop_.utc_now());
    feed_.changes.publish(Subject::devices);
  });
}

void Registry::note_seen(input::UtcTime now) {
  for (const auto& [handle, match] : matches_) {
    Device device = get(match.device);
    device.last_seen = now;
    save(device);
  }
}

void Registry::note_used(DeviceId id, input::UtcTime now) {
  Device& device = devices_.at(id);
  const input::UtcTime hour = std::chrono::floor<std::chrono::hours>(now);
  if (device.last_seen >= hour) return;
  device.last_seen = hour;
  journal_.note_seen(device);
}

// The device may have moved to another port, unless its twin is on the old one.
bool Registry::is_excluded(const input::AttachedDevice& seen) const {
  return std::ranges::any_of(exclusions_, [&](const input::Identity& excluded) {
    return excluded == seen.identity ||
           (is_same_model_and_serial(excluded, seen.identity) &&
            std::ranges::count(declared_, excluded, &input::AttachedDevice::identity) == 0);
  });
}

void Registry::match_attached(input::UtcTime now) {
  const Matches before = matches_;
  recognise(declared_, devices_, matches_);
  for (const input::AttachedDevice& seen : declared_) {
    if (!is_adding_ && !matches_.contains(seen.handle)) continue;
    const auto [entry, is_new] = matches_.try_emplace(seen.handle, Match{});
    if (is_new) entry->second.device = history_.new_id("devices");
    Device device =
        is_new ? Device{.id = entry->second.device, .first_seen = now} : get(entry->second.device);
    if (is_new) {
      device.identities.emplace_back();
      device.description = seen.description;
      device.ignored = is_excluded(seen);
    }
    device.identities.at(entry->second.identity) = seen.identity;
    if (!before.contains(seen.handle)) {
      device.last_seen = now;
      spdlog::debug("Device {} is {} at {}: {}, {}", device.id, seen.identity.model, seen.node,
                    name_of(seen.description.kind), name_of(seen.access));
    }
    if (is_new || device != get(device.id)) save(device);
  }
  describe_attached();
}

void Registry::describe_attached() {
  attached_.clear();
  for (const input::AttachedDevice& seen : declared_) {
    if (!matches_.contains(seen.handle)) continue;
    const Match& match = matches_.at(seen.handle);
    attached_.push_back(input::as_used(seen, use_of(match.device)));
    // A merged device goes by its first identity's name, whichever way it is connected.
    Device device = get(match.device);
    if (match.identity == 0) device.description = attached_.back().description;
    if (device != get(device.id)) save(device);
  }
}

input::Use Registry::use_of(DeviceId id) const {
  const auto found = uses_.find(id);
  return found != uses_.end() ? found->second : input::Use{};
}

void Registry::set_use(DeviceId id, input::Use use) {
  if (std::exchange(uses_[id], use) == use) return;
  describe_attached();
  feed_.changes.publish(Subject::devices);
}

std::optional<DeviceId> Registry::id_of(input::Handle handle) const {
  const auto match = matches_.find(handle);
  if (match == matches_.end()) return std::nullopt;
  return match->second.device;
}

const input::AttachedDevice* Registry::attached(input::Handle handle) const {
  const auto found = std::ranges::find(attached_, handle, &input::AttachedDevice::handle);
  return found != attached_.end() ? &*found : nullptr;
}

const Device& Registry::get(DeviceId id) const {
  const auto found = devices_.find(id);
  if (found == devices_.end()) throw NotFound{fmt::format("There is no device {}.", id)};
  return found->second;
}

bool Registry::is_read_through(DeviceId id, const std::string& node) const {
  return std::ranges::any_of(attached_, [&](const input::AttachedDevice& seen) {
    return input::detour_at(seen, node) != nullptr && id_of(seen.handle) == id;
  });
}

bool Registry::may_listen(input::Handle handle) const {
  const auto id = id_of(handle);
  return id && !is_paused_ && !get(*id).ignored;
}

std::vector<input::AttachedDevice> Registry::wanted() const {
  std::vector<input::AttachedDevice> devices = attached_;
  std::erase_if(devices, [this](const auto& device) { return !may_listen(device.handle); });
  return devices;
}

CaptureStatus Registry::capture_status(DeviceId id) const {
  CaptureStatus best;
  for (const input::AttachedDevice& seen : attached_) {
    if (id_of(seen.handle) != id) continue;
    CaptureStatus status = diagnose(seen, permit_);
    const bool is_heard = status.capture == Capture::live;
    const input::Description& about = seen.description;
    if (is_heard && use_of(id).is_wheel_silent && about.has_wheel && input::can_wear(about) &&
        !about.unjudged.wheel) {
      status.problem = silent_wheel_problem(seen, permit_);
    }
    if (get(id).ignored || (is_paused_ && is_heard)) status = {Capture::ignored};
    if (status.capture < best.capture) best = std::move(status);
  }
  return best;
}

std::vector<Problem> Registry::problems() const {
  std::vector<input::AttachedDevice> devices = attached_;
  for (input::AttachedDevice& device : devices) {
    if (get(*id_of(device.handle)).ignored) {
      device.access = input::Access::not_wanted;
      device.is_kind_a_guess = false;
    }
  }
  std::vector<Problem> problems = diagnose_all(devices, permit_);
  for (const auto& [id, device] : devices_) {
    const CaptureStatus heard = capture_status(id);
    if (heard.problem && heard.is_wheel_silent()) problems.push_back(*heard.problem);
  }
  return problems;
}

void Registry::save(const Device& device) {
  const auto was = devices_.find(device.id);
  if (was != devices_.end() && was->second.ignored && !device.ignored) {
    for (const input::Identity& identity : device.identities)
      std::erase_if(exclusions_, std::bind_front(input::is_same_model_and_serial, identity));
    journal_.save_exclusions(exclusions_);
  }
  devices_[device.id] = device;
  journal_.save(device);
}

void Registry::forget(DeviceId id, input::UtcTime now) {
  if (const Device& gone = get(id); gone.ignored && !gone.retired) {
    for (const input::Identity& identity : gone.identities) {
      if (std::ranges::count(exclusions_, identity) == 0) exclusions_.push_back(identity);
    }
    journal_.save_exclusions(exclusions_);
  }
  devices_.erase(id);
  uses_.erase(id);
  std::erase_if(matches_, [id](const auto& entry) { return entry.second.device == id; });
  journal_.delete_device(id);
  match_attached(now);
}

DeviceId Registry::replace(DeviceId id, input::UtcTime now) {
  Device old = get(id);
  const Device fresh{.id = history_.new_id("devices"),
                     .description = old.description,
                     .identities = old.identities,
                     .first_seen = now,
                     .last_seen = now,
                     .ignored = old.ignored};
  old.retired = true;
  old.last_seen = now;
  save(old);
  save(fresh);
  for (auto& [handle, match] : matches_) {
    if (match.device == id) match.device = fresh.id;
  }
  describe_attached();
  return fresh.id;
}

// Without a serial number, only the port tells it from a twin that was bought later.
std::optional<DeviceId> Registry::successor_of(DeviceId id) const {
  const Device& old = get(id);
  const auto is_same = [](const input::Identity& a, const input::Identity& b) {
    return a.serial.empty() ? a == b : is_same_model_and_serial(a, b);
  };
  std::optional<DeviceId> older;
  for (const auto& [other, device] : devices_) {
    const auto same = std::ranges::find_first_of(device.identities, old.identities, is_same);
    if (device.retired || same == device.identities.end()) continue;
    if (device.first_seen >= old.first_seen) return other;
    // An entry that was brought back is older than the one that it retired.
    if (std::ranges::count(old.identities, *same) > 0) older = other;
  }
  return older;
}

std::optional<input::UtcTime> Registry::plugged_in_at(DeviceId id) const {
  std::optional<input::UtcTime> latest;
  for (const auto& [handle, at] : plugged_in_at_) {
    if (id_of(handle) == id) latest = std::max(latest, std::optional{at});
  }
  return latest;
}

}  // namespace detent::service
