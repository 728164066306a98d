#include "service/watch/repair_needs.hpp"

#include <algorithm>
#include <map>

#include "wear/faults.hpp"

namespace detent::service {

using input::EventType;
using repair::part_for;

bool RepairNeeds::needs_repair(DeviceId device, EventType type) const {
  return wear::repair_can_help(facts_.health_of(device, part_for(type)));
}

// Stored events come back with the time of the wall clock.
repair::Replay RepairNeeds::use_since(DeviceId device, EventsFrom from) {
  std::map<EventType, input::Duration> fixed_at;
  for (const Note& note : history_.notes(device)) {
    const auto* type =
        std::ranges::find(repair::covered, note.part, [](EventType one) { return part_for(one); });
    if (note.is_fix() && type != repair::covered.end())
      fixed_at.emplace(*type, note.at.time_since_epoch());
  }
  const auto is_before_fix = [fixed_at](const input::Event& event) {
    const auto fix = fixed_at.find(event.type);
    return fix != fixed_at.end() && event.at.time_since_epoch() < fix->second;
  };
  return [=, this](const auto& take) {
    std::vector<input::Event> kept;
    history_.replay_events(device, from, [&](std::span<const input::Event> events) {
      kept.clear();
      std::ranges::remove_copy_if(events, std::back_inserter(kept), is_before_fix);
      take(kept);
    });
  };
}

repair::Trial RepairNeeds::preview(DeviceId device, wear::Part part, repair::Strength strength) {
  repair::Plan plan;
  for (const EventType type : repair::covered) {
    plan[type].is_on = needs_repair(device, type);
    if (part_for(type) == part) plan[type].strength = strength;
  }
  return repair::try_repair(use_since(device, history_.start_of_recent_use(device)), plan);
}

// Those that have chattered in everyday use of late and since the last new switch, or in a test.
std::vector<input::KeyCode> RepairNeeds::chattering_keys(DeviceId device) {
  input::LocalDay since = loop_.today() - std::chrono::days{90};
  for (const Note& note : history_.notes(device)) {
    if (note.part == wear::Part::keys && note.kind == NoteKind::replaced)
      since = std::max(since, loop_.day_of(note.at) + std::chrono::days{1});
  }
  std::vector<input::KeyCode> keys = keys_to_repair(device);
  for (const KeyHistory& key : history_.keys(device)) {
    if (key.last_day >= since && key.fault == wear::FaultKind::counts_twice)
      keys.push_back(key.key);
  }
  return keys;
}

std::vector<input::KeyCode> RepairNeeds::keys_to_repair(DeviceId device) const {
  std::vector<input::KeyCode> keys;
  for (const wear::FaultInUse& fault :
       wear::known_faults(facts_.health_of(device, wear::Part::keys))) {
    if (fault.kind != wear::FaultKind::counts_twice) continue;
    for (const wear::Control& key : fault.keys) {
      if (key.code > 0 && key.code < input::key_codes)
        keys.push_back(static_cast<input::KeyCode>(key.code));
    }
  }
  return keys;
}

void RepairNeeds::find_needs(DeviceId device, RepairRecord& record) const {
  std::map<wear::Part, RepairRecord::Need> needs{{wear::Part::keys, {}}};
  for (const EventType type : repair::covered) needs[part_for(type)] = {needs_repair(device, type)};
  for (auto& [part, need] : needs) {
    const PartFacts& facts = facts_.of(device, part);
    if (const Note* fix = facts.latest_fix()) need.fixed_at = fix->at;
    if (const Note* fix = facts.latest({NoteKind::replaced})) need.replaced_at = fix->at;
  }
  record.follow(needs,
                record.covers_keys() ? keys_to_repair(device) : std::vector<input::KeyCode>{});
}

}  // namespace detent::service
