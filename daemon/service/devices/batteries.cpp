#include "service/devices/batteries.hpp"

#include <utility>

namespace detent::service {
namespace {

constexpr std::chrono::minutes level_age_in_use{10};
constexpr std::chrono::days faults_remembered{14};

}  // namespace

Batteries::Batteries(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
                     LiveFeed& feed, const Environment& environment)
    : history_{history},
      loop_{loop},
      journal_{journal},
      registry_{registry},
      feed_{feed},
      environment_{environment} {
  load();
  history.after_merge.listen([this](input::UtcTime /*now*/) { load(); });
  feed.on_change_of({Subject::devices}, [this] { on_devices_changed(); });
  feed.counted.listen([this](DeviceId device, wear::Part part, const wear::Counts& counts) {
    on_counted(device, part, counts);
  });
}

void Batteries::load() {
  for (const auto& [id, device] : registry_.all()) {
    const auto levels = history_.battery_days(id, loop_.today() - faults_remembered);
    if (!levels.empty()) known_[id].level = levels.back();
    known_[id].faults = history_.battery_faults(id);
  }
}

// A device that has just connected is awake. One that was there at the start may be asleep.
void Batteries::on_devices_changed() {
  std::set<input::Handle> handles;
  for (const input::AttachedDevice& device : registry_.attached()) {
    handles.insert(device.handle);
    const auto id = registry_.id_of(device.handle);
    if (!id || !attached_ || attached_->contains(device.handle)) continue;
    on_awake(*id, {});
    // Its driver may not have found the battery yet, so its first use asks again.
    if (Known& known = known_[*id]; !known.is_being_read) known.asked_at.reset();
  }
  attached_ = std::move(handles);
  std::erase_if(known_,
                [this](const auto& entry) { return !registry_.all().contains(entry.first); });
}

void Batteries::on_counted(DeviceId device, wear::Part part, const wear::Counts& counts) {
  on_awake(device, level_age_in_use);
  Known& known = known_[device];
  if (counts.all.faults == 0 || !known.level) return;
  const input::LocalDay today = loop_.today();
  std::erase_if(known.faults,
                [today](const BatteryFaults& old) { return today - old.day > faults_remembered; });
  auto faults = std::ranges::find_if(
      known.faults, [&](const BatteryFaults& one) { return one.day == today && one.part == part; });
  if (faults == known.faults.end()) faults = known.faults.insert(faults, {today, part});
  faults->all += counts.all.faults;
  if (known.level->last.percent <= low_percent) faults->at_low_level += counts.all.faults;
  journal_.note_battery(device, known.faults);
}

void Batteries::on_awake(DeviceId device, input::Duration max_age) {
  if (!environment_.find_battery) return;
  Known& known = known_[device];
  const input::MonotonicTime now = loop_.now();
  if (known.is_being_read || (known.asked_at && now - *known.asked_at < max_age)) return;
  known.asked_at = now;
  for (const input::AttachedDevice& attached : registry_.attached()) {
    if (registry_.id_of(attached.handle) != device || !registry_.may_listen(attached.handle))
      continue;
    if (const auto reader = environment_.find_battery(attached)) return read(device, reader);
  }
}

void Batteries::read(DeviceId device, const platform::BatteryReader& reader) {
  known_[device].is_being_read = true;
  reading_.run([this, device, reader]() -> std::function<void()> {
    return [this, device, level = reader()] {
      if (!registry_.all().contains(device)) return;
      known_[device].is_being_read = false;
      if (level) on_level(device, *level, loop_.utc_now());
    };
  });
}

void Batteries::on_level(DeviceId device, input::BatteryLevel level, input::UtcTime at) {
  Known& known = known_[device];
  const input::LocalDay day = loop_.day_of(at);
  const bool is_first_today = !known.level || known.level->day != day;
  if (!is_first_today && known.level->last == level) return;
  known.level = {day, is_first_today ? level.percent : known.level->first_percent, level};
  journal_.note_battery(device, *known.level);
  feed_.changes.publish(Subject::health);
}

std::optional<input::BatteryLevel> Batteries::level_of(DeviceId device) const {
  const auto known = known_.find(device);
  if (known == known_.end() || !known->second.level ||
      loop_.today() - known->second.level->day > faults_remembered)
    return std::nullopt;
  return known->second.level->last;
}

std::vector<BatteryDay> Batteries::days(DeviceId device) const {
  return history_.battery_days(registry_.get(device).id);
}

bool Batteries::is_likely_cause(DeviceId device, wear::Part part) const {
  const auto known = known_.find(device);
  if (known == known_.end()) return false;
  BatteryFaults sum;
  for (const BatteryFaults& faults : known->second.faults) {
    if (faults.part != part) continue;
    sum.all += faults.all;
    sum.at_low_level += faults.at_low_level;
  }
  return sum.at_low_level > 1 && 3 * sum.at_low_level >= 2 * sum.all;
}

}  // namespace detent::service
