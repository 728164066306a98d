#include "store/device_state.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "store/take_back.hpp"

namespace detent::store {

Device load_device(Database& db, DeviceId id) {
  const std::vector<Device> devices = load_devices(db);
  const auto found = std::ranges::find(devices, id, &Device::id);
  if (found == devices.end()) throw StoreError{fmt::format("it has no device {}", id)};
  return *found;
}

void FaultTimes::add(const SlotCounts& row) {
  const auto& [slot, counts] = row;
  if (counts.all.faults == 0 || (slot.span != Span::hour && slot.span != Span::day)) return;
  std::int64_t& last = (slot.span == Span::hour ? hours_ : days_)[slot.part];
  last = std::max(last, slot.period);
}

std::map<wear::Part, input::UtcTime> FaultTimes::ends() const {
  std::map<wear::Part, input::UtcTime> ends;
  for (const auto& [part, day] : days_) ends[part] = input::UtcTime{std::chrono::days{day + 1}};
  for (const auto& [part, hour] : hours_) ends[part] = input::UtcTime{std::chrono::hours{hour + 1}};
  return ends;
}

DeviceState load_state(Database& db, const Device& device) {
  FaultTimes faults;
  Rows rows = db.query(R"(
    SELECT 'hour', part, max(hour) FROM hourly_counts WHERE device_id = ?1 AND faults > 0 GROUP BY part
    UNION ALL
    SELECT 'day', part, max(day) FROM daily_counts WHERE device_id = ?1 AND faults > 0 GROUP BY part
    UNION ALL
    SELECT span, part, max(period) FROM shares WHERE device_id = ?1 AND faults > 0 GROUP BY span, part)",
                       device.id);
  for (Slot slot; rows.next(); faults.add({slot, {.all = {.faults = 1}}}))
    rows.read(slot.span, slot.part, slot.period);
  return {device,
          load_judges(db, device.id),
          load_alerts(db, device.id),
          load_notes(db, device.id),
          load_decisions(db, device.id),
          faults.ends()};
}

void save_state(Database& db, const DeviceState& state) {
  const DeviceId device = state.device.id;
  save_device(db, state.device);
  for (const auto& [part, memory] : state.judges) save_judge(db, device, part, memory);
  for (const Alert& alert : state.alerts) save_alert(db, alert);
  db.run("DELETE FROM notes WHERE device_id = ?", device);
  for (const Note& note : state.notes) save_note(db, note);
  for (const auto& decision : state.decisions) merge_decision(db, device, decision);
}

void restore_entry(Database& db, DeviceId device, input::UtcTime now) {
  db.run("UPDATE devices SET retired = 0 WHERE id = ?", device);
  add_decision(db, device, {retirement_subject, now});
}

void take_back_note(Database& db, DeviceId device, NoteId note, input::UtcTime now) {
  DeviceState state = load_state(db, load_device(db, device));
  const auto found = std::ranges::find(state.notes, note, &Note::id);
  if (found == state.notes.end()) return;
  const Note gone = *found;
  take_back(state, static_cast<std::size_t>(found - state.notes.begin()));
  save_state(db, state);
  add_decision(db, device, {subject_of(gone), now});
}

}  // namespace detent::store
