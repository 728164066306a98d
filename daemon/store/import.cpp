#include "store/import.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "store/archive.hpp"
#include "store/device_state.hpp"
#include "store/take_back.hpp"

namespace detent::store {
namespace {

bool has_identity_like(const Device& device, const input::Identity& wanted) {
  return std::ranges::any_of(device.identities,
                             std::bind_front(input::is_same_model_and_serial, wanted));
}

bool is_alike(const Device& a, const Device& b) {
  if (a.description.is_virtual != b.description.is_virtual ||
      (a.description.is_virtual && a.description.name != b.description.name)) {
    return false;
  }
  return std::ranges::any_of(a.identities, std::bind_front(has_identity_like, std::cref(b)));
}

// The one among `devices` that looks like `wanted`, or 0. A mouse and its replacement look the
// same, so the time of use decides between them. Two identical devices are not matched, since a
// port means nothing on another computer.
DeviceId look_alike(const Device& wanted, const std::vector<Device>& devices) {
  std::vector<const Device*> current;
  const Device* retired = nullptr;
  for (const Device& device : devices) {
    if (!is_alike(wanted, device)) continue;
    if (!device.retired) current.push_back(&device);
    const bool fits = device.retired && wanted.last_seen <= device.last_seen &&
                      wanted.last_seen >= device.first_seen;
    if (fits) retired = &device;
  }
  if (retired != nullptr) return retired->id;
  const bool fits =
      current.size() == 1 && (!wanted.retired || current[0]->last_seen <= wanted.last_seen);
  return fits ? current[0]->id : 0;
}

// Our entry for each of their devices, or 0 where it is new.
std::map<DeviceId, DeviceId> recognise(Database& db, Database& other) {
  std::vector<Device> ours = load_devices(db);
  std::vector<Device> theirs = load_devices(other);
  std::map<DeviceId, DeviceId> matches;
  for (const Device& device : theirs) {
    for (const std::string& source : sources_of(other, device.id)) {
      const auto holder = std::ranges::find(ours, device_with_source(db, source), &Device::id);
      DeviceId& match = matches[device.id];
      if (holder != ours.end() && (match == 0 || holder->retired == device.retired))
        match = holder->id;
    }
  }
  // An entry that is retired on either side is not matched again by its looks, so that a
  // replacement is never folded into the mouse that it replaced.
  for (const Device& device : theirs) {
    if (device.retired)
      std::erase_if(ours, [&](const Device& our) { return our.id == matches[device.id]; });
  }
  for (const Device& device : theirs) {
    if (matches[device.id] != 0) continue;
    const auto match = std::ranges::find(ours, look_alike(device, ours), &Device::id);
    if (match != ours.end() && look_alike(*match, theirs) == device.id)
      matches[device.id] = match->id;
  }
  return matches;
}

// Returns how many entries of this side's log were deleted on the other.
std::int64_t take_back_deleted(DeviceState& side, const Decisions& others) {
  std::int64_t count = 0;
  for (std::size_t i = side.notes.size(); i-- > 0;) {
    const std::string subject = subject_of(side.notes[i]);
    if (!others.contains(subject) || side.decisions.contains(subject)) continue;
    take_back(side, i);
    ++count;
  }
  return count;
}

std::int64_t count_updates(const DeviceState& before, const DeviceState& after) {
  std::int64_t count = std::ssize(changed_fields(before.device, after.device));
  for (const auto& [part, memory] : before.judges)
    count += memory.state != after.judges.at(part).state ? 1 : 0;
  for (std::size_t i = 0; i < before.alerts.size(); ++i)
    count += std::pair{before.alerts[i].answer, before.alerts[i].snoozed_until} !=
                     std::pair{after.alerts[i].answer, after.alerts[i].snoozed_until}
                 ? 1
                 : 0;
  return count;
}

// What the owner entered for `gone`, where the merged entry has something else.
std::optional<Note> note_on_overridden(const Device& gone, const Device& merged) {
  const auto is_lost = [&](auto field) { return gone.*field && gone.*field != merged.*field; };
  std::vector<std::string> values;
  if (is_lost(&Device::nickname)) values.push_back(fmt::format(R"(the name "{}")", gone.name()));
  if (gone.purchased_on && is_lost(&Device::purchased_on))
    values.push_back("the purchase date " + input::format_day(*gone.purchased_on));
  if (is_lost(&Device::warranty_months))
    values.push_back(fmt::format("a warranty of {} months", gone.warranty_months.value_or(0)));
  if (is_lost(&Device::rated_presses))
    values.push_back(fmt::format("{} rated presses", gone.rated_presses.value_or(0)));
  if (values.empty()) return std::nullopt;
  using enum input::DeviceKind;
  const input::DeviceKind kind = merged.description.kind;
  return Note{.device = merged.id,
              .part = wear::Part{kind == keyboard     ? "keys"
                                 : kind == controller ? "left_stick"
                                                      : "wheel"},
              .text = fmt::format("{} had {}.",
                                  gone.id == merged.id ? "Before the merge, this entry"
                                                       : "The entry that was merged into this one",
                                  fmt::join(values, ", "))};
}

class Merger {
 public:
  Merger(Database& db, bool keeps_ids) : db_{db}, keeps_ids_{keeps_ids} {}

  void merge_into(const Device& device, const DeviceHistory& history) {
    const DeviceState before = load_state(db_, device);
    DeviceState theirs{history.device, history.judges};
    history.alerts([&](Alert& alert) { theirs.alerts.push_back(alert); });
    history.notes([&](Note& note) { theirs.notes.push_back(note); });
    history.decisions([&](Decision& decision) { theirs.decisions.insert(decision); });
    save_device(db_, device);
    merge_repair(before, theirs, history.repair);
    const auto new_use = merge_sources(device.id, history, theirs);

    DeviceState ours = before;
    imported.updated += take_back_deleted(ours, theirs.decisions);
    imported.deleted_since += take_back_deleted(theirs, ours.decisions);
    auto [state, places] = merge(ours, theirs, new_use);
    imported.updated += count_updates(before, state);
    number(state.alerts, ours.alerts.size(), device.id, "alerts", imported.alerts);
    number(state.notes, ours.notes.size(), device.id, "notes", imported.notes);
    save_state(db_, state);

    std::map<std::optional<AlertId>, std::optional<AlertId>> ids{{std::nullopt, std::nullopt}};
    for (std::size_t i = 0; i < places.size(); ++i)
      ids[theirs.alerts[i].id] = state.alerts[places[i]].id;
    history.exhibits([&](KeptExhibit& kept) {
      if (!ids.contains(kept.alert)) return;
      kept.alert = ids[kept.alert];
      add_exhibit(db_, device.id, kept);
    });
    history.battery([&](BatteryDay& level) { save_battery_day(db_, device.id, level, false); });
    history.resting_places(
        [&](wear::RestingPlace& place) { add_resting_place(db_, device.id, place); });
  }

  Imported imported;
  bool takes_repairs = true;

 private:
  // A merge can turn repair on, but only its owner turns it off.
  void merge_repair(const DeviceState& ours, const DeviceState& theirs, const Repair& repair) {
    if (repair.parts.empty() || (theirs.device.retired && !ours.device.retired)) return;
    const bool is_on = load_repairs(db_).contains(ours.device.id);
    if (!takes_repairs) {
      imported.repairs_left_off += is_on ? 0 : 1;
      return;
    }
    const auto our_time = time_of(ours.decisions, repair_subject);
    if (time_of(theirs.decisions, repair_subject) > our_time || (!our_time && !is_on)) {
      save_repair(db_, ours.device.id, repair);
      ++imported.updated;
    }
  }

  // Returns the use that is new to the device. It also sets their judges' lifetime totals, and the
  // times of their last faults.
  std::map<wear::Part, wear::Tally> merge_sources(DeviceId device, const DeviceHistory& history,
                                                  DeviceState& theirs) {
    for (auto& [part, memory] : theirs.judges) memory.lifetime = {};
    std::map<wear::Part, wear::Tally> new_use;
    FaultTimes faults;
    history.sources([&](SourceHistory& source) {
      // A source's counts stay with the entry that has them, even if the other side has merged it.
      const DeviceId holder = device_with_source(db_, source.id);
      if (holder == 0) add_source(db_, device, source.id);
      source.counts([&](SlotCounts& row) {
        const wear::Counts more = merge_counts(db_, holder != 0 ? holder : device, source.id, row);
        faults.add(row);
        const auto& [slot, counts] = row;
        if (slot.span == Span::day && more != wear::Counts{}) ++imported.days;
        if (slot.span != Span::lifetime || counts == wear::Counts{}) return;
        if (holder != 0 && holder != device) return;
        theirs.judges[slot.part].lifetime += counts.all;
        new_use[slot.part] += more.all;
      });
    });
    theirs.faults_until = faults.ends();
    return new_use;
  }

  // Files the rows after the first `known` under the device.
  void number(auto& rows, std::size_t known, DeviceId device, const char* table,
              std::int64_t& added) {
    std::int64_t last_id = db_.last_id(table);
    for (std::size_t i = known; i < rows.size(); ++i, ++added) {
      rows[i].device = device;
      if (!keeps_ids_) rows[i].id = ++last_id;
    }
  }

  Database& db_;
  bool keeps_ids_;
};

void import_results(Database& db, const Archive& archive,
                    const std::map<DeviceId, DeviceId>& matches, Imported& imported) {
  std::map<std::string, std::int64_t> known;
  for (const TestResult& result : load_results(db, {})) {
    if (was_deleted(db, result)) {
      delete_result(db, result.id);
      ++imported.updated;
    }
    known.emplace(subject_of(result), result.id);
  }
  archive.results([&](WholeResult& whole) {
    TestResult& result = whole.result;
    if (result.device) result.device = matches.at(*result.device);
    const auto [entry, is_new] = known.emplace(subject_of(result), db.last_id("test_results") + 1);
    result.id = entry->second;
    if (is_new && was_deleted(db, result)) {
      entry->second = 0;
      ++imported.deleted_since;
    } else if (is_new) {
      add_result(db, whole);
      ++imported.results;
    } else {
      for (KeptFinding& kept : whole.findings) {
        kept.finding.result = result.id;
        save_finding(db, kept);
      }
    }
  });
}

// The owner ignored such a device here, and has not said otherwise since.
bool is_excluded(Database& db, const Device& device) {
  return std::ranges::any_of(load_exclusions(db),
                             std::bind_front(has_identity_like, std::cref(device)));
}

}  // namespace

Imported import_history(Database& db, Database& theirs, bool takes_repairs) {
  std::map<DeviceId, DeviceId> matches = recognise(db, theirs);
  // Where we have merged a retired entry with its replacement, it stays in use.
  std::set<DeviceId> in_use;
  for (const Device& device : load_devices(theirs)) {
    if (!device.retired && matches[device.id] != 0) in_use.insert(matches[device.id]);
  }

  Merger merger{db, false};
  merger.takes_repairs = takes_repairs;
  const Archive archive = archive_of(theirs);
  archive.devices([&](DeviceHistory& history) {
    DeviceId& match = matches[history.device.id];
    Device ours = match != 0 ? load_device(db, match) : history.device;
    const bool stays_ignored = (match == 0 || ours.ignored) && is_excluded(db, ours);
    if (match == 0) {
      match = ours.id = db.last_id("devices") + 1;
      ++merger.imported.devices;
    }
    if (stays_ignored) ours.ignored = history.device.ignored = true;
    if (in_use.contains(match)) history.device.retired = false;
    // Where only they have merged two entries, each of ours keeps its own identity.
    std::erase_if(history.device.identities, std::bind_front(has_identity_like, std::cref(ours)));
    for (const Device& other : load_devices(db)) {
      if (!other.retired && !is_alike(other, ours))
        std::erase_if(history.device.identities,
                      std::bind_front(has_identity_like, std::cref(other)));
    }
    merger.merge_into(ours, history);
  });

  import_results(db, archive, matches, merger.imported);
  return merger.imported;
}

void merge_entries(Database& db, DeviceId from, DeviceId into, input::UtcTime now) {
  // A second connection goes on seeing the entry after this one has deleted it.
  Database before{db.path()};
  before.snapshot([&] {
    const DeviceHistory history = history_of(before, load_device(before, from));
    const Device kept = load_device(db, into);
    const Device merged = merged_entry(kept, history.device);
    db.run("UPDATE events SET device_id = ? WHERE device_id = ?", into, from);
    db.run("UPDATE test_results SET device_id = ? WHERE device_id = ?", into, from);
    db.run("UPDATE OR IGNORE battery_faults SET device_id = ? WHERE device_id = ?", into, from);
    delete_device(db, from);
    // Merging decides these anew, so neither entry's older choices change them, now or by an
    // import.
    const Decisions theirs = load_decisions(before, from);
    for_each_owned_field([&](const char* subject, auto /*field*/) {
      merge_decision(db, into, {subject, time_of(theirs, subject).value_or(input::UtcTime{})});
      add_decision(db, into, {subject, now});
    });
    Merger{db, true}.merge_into(merged, history);
    for (const Device& entry : {history.device, kept}) {
      auto note = note_on_overridden(entry, merged);
      if (!note) continue;
      note->id = db.last_id("notes") + 1;
      note->at = now;
      save_note(db, *note);
    }
  });
}

MergePreview preview_merge(Database& db, DeviceId from, DeviceId into) {
  const DeviceState ours = load_state(db, load_device(db, into));
  const DeviceState theirs = load_state(db, load_device(db, from));
  std::map<wear::Part, wear::Tally> new_use;
  for (const auto& [part, memory] : theirs.judges) new_use[part] = memory.lifetime;
  return {merged_entry(ours.device, theirs.device), merge(ours, theirs, new_use).state.judges};
}

}  // namespace detent::store
