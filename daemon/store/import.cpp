#include "store/import.hpp"

#include <algorithm>
#include <set>

#include "store/archive.hpp"
#include "store/merge.hpp"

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

class Merger {
 public:
  Merger(Database& db, input::UtcTime now, bool keeps_ids)
      : db_{db}, now_{now}, keeps_ids_{keeps_ids} {}

  void merge_into(const Device& device, const DeviceHistory& history) {
    const DeviceState ours{device, load_judges(db_, device.id), load_alerts(db_, device.id),
                           load_notes(db_, device.id)};
    DeviceState theirs{history.device, history.judges};
    history.alerts([&](Alert& alert) { theirs.alerts.push_back(alert); });
    history.notes([&](Note& note) { theirs.notes.push_back(note); });
    save_device(db_, device);
    const auto new_use = merge_counts(device.id, history, theirs.judges);

    auto [state, places] = merge(ours, theirs, new_use, now_);
    save_device(db_, state.device);
    for (const auto& [part, memory] : state.judges) save_judge(db_, device.id, part, memory);
    number(state.alerts, ours.alerts.size(), device.id, "alerts", imported.alerts);
    number(state.notes, ours.notes.size(), device.id, "notes", imported.notes);
    // The closed ones go first, since a part may have only one that is not.
    for (const bool is_closed : {true, false}) {
      for (const Alert& alert : state.alerts) {
        if ((alert.status == AlertStatus::closed) == is_closed) save_alert(db_, alert);
      }
    }
    for (const Note& note : state.notes) add_note(db_, note);

    std::map<std::optional<AlertId>, std::optional<AlertId>> ids{{std::nullopt, std::nullopt}};
    for (std::size_t i = 0; i < places.size(); ++i)
      ids[theirs.alerts[i].id] = state.alerts[places[i]].id;
    history.exhibits([&](KeptExhibit& kept) {
      if (!ids.contains(kept.alert)) return;
      kept.alert = ids[kept.alert];
      add_exhibit(db_, device.id, kept);
    });
  }

  Imported imported;

 private:
  // Returns the use that is new to the device, and sets their judges' lifetime totals.
  std::map<wear::Part, wear::Tally> merge_counts(DeviceId device, const DeviceHistory& history,
                                                 wear::JudgeMemories& their_judges) {
    for (auto& [part, memory] : their_judges) memory.lifetime = {};
    std::map<wear::Part, wear::Tally> new_use;
    history.sources([&](SourceHistory& source) {
      // A source's counts stay with the entry that has them, even if the other side has merged it.
      const DeviceId holder = device_with_source(db_, source.id);
      SourceMerger merger{db_, holder != 0 ? holder : device, source.id};
      source.counts([&](SlotCounts& row) {
        const wear::Counts more = merger.add(row);
        const auto& [slot, counts] = row;
        if (slot.span == Span::day && more != wear::Counts{}) ++imported.days;
        if (slot.span != Span::lifetime || counts == wear::Counts{} ||
            (holder != 0 && holder != device))
          return;
        their_judges[slot.part].lifetime += counts.all;
        new_use[slot.part] += more.all;
      });
    });
    return new_use;
  }

  // Files the rows after the first `known` under the device.
  void number(auto& rows, std::size_t known, DeviceId device, const char* table,
              std::int64_t& added) {
    std::int64_t last_id = db_.last_id(table);
    for (std::size_t i = known; i < rows.size(); ++i, ++added) {
      rows[i].device = device;
      if (!keeps_ids_ || rows[i].id == 0) rows[i].id = ++last_id;
    }
  }

  Database& db_;
  input::UtcTime now_;
  bool keeps_ids_;
};

Device load_device(Database& db, DeviceId id) {
  const std::vector<Device> devices = load_devices(db);
  return *std::ranges::find(devices, id, &Device::id);
}

}  // namespace

Imported import_history(Database& db, Database& theirs, input::UtcTime now) {
  std::map<DeviceId, DeviceId> matches = recognise(db, theirs);
  // Where we have merged a retired entry with its replacement, it stays in use.
  std::set<DeviceId> in_use;
  for (const Device& device : load_devices(theirs)) {
    if (!device.retired && matches[device.id] != 0) in_use.insert(matches[device.id]);
  }

  Merger merger{db, now, false};
  const Archive archive = archive_of(theirs);
  archive.devices([&](DeviceHistory& history) {
    DeviceId& match = matches[history.device.id];
    Device ours = match != 0 ? load_device(db, match) : history.device;
    if (match == 0) {
      match = ours.id = db.last_id("devices") + 1;
      ++merger.imported.devices;
    }
    if (in_use.contains(match)) history.device.retired = false;
    std::erase_if(history.device.identities, std::bind_front(has_identity_like, std::cref(ours)));
    merger.merge_into(ours, history);
  });

  std::set<std::pair<input::UtcTime, std::string>> taken;
  for (const TestResult& result : load_results(db, {})) taken.insert({result.at, result.kind});
  archive.results([&](ResultWithDetails& whole) {
    auto& [result, details] = whole;
    if (!taken.insert({result.at, result.kind}).second) return;
    result.id = db.last_id("test_results") + 1;
    if (result.device) result.device = matches.at(*result.device);
    add_result(db, result, details);
    ++merger.imported.results;
  });
  return merger.imported;
}

void merge_entries(Database& db, DeviceId from, DeviceId into, input::UtcTime now) {
  // A second connection goes on seeing the entry after this one has deleted it.
  Database before{db.path()};
  before.snapshot([&] {
    DeviceHistory history = history_of(before, load_device(before, from));
    Device ours = load_device(db, into);
    ours.retired = history.device.retired = ours.retired && history.device.retired;
    db.run("UPDATE events SET device_id = ? WHERE device_id = ?", into, from);
    db.run("UPDATE test_results SET device_id = ? WHERE device_id = ?", into, from);
    db.run("UPDATE OR IGNORE repairs SET device_id = ? WHERE device_id = ?", into, from);
    delete_device(db, from);
    Merger{db, now, true}.merge_into(ours, history);
  });
}

}  // namespace detent::store
