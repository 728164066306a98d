#include "store/archive.hpp"

#include "store/packing.hpp"

namespace detent::store {
namespace {

void each_exhibit(Database& db, DeviceId device, const std::function<void(KeptExhibit&)>& take) {
  Rows rows = db.query(R"(
    SELECT part, alert_id, day, severity, at, fault, first_false, false_count, packed FROM evidence
    WHERE device_id = ? AND (alert_id IS NOT NULL OR day IS NOT NULL)
    ORDER BY part, alert_id, day, id)",
                       device);
  while (rows.next()) {
    KeptExhibit kept;
    wear::Evidence& evidence = kept.exhibit.evidence;
    rows.read(kept.part, kept.alert, kept.day, kept.severity, kept.exhibit.at, kept.exhibit.fault,
              evidence.first_false, evidence.false_count);
    try {
      evidence.events = unpack(rows.take<Blob>(), {});
    } catch (const StoreError& /*damaged*/) {
      continue;  // one lost example must not keep the rest from being exported
    }
    take(kept);
  }
}

// For a list that is short enough to be loaded whole.
template <class Row>
Each<Row> each_of(auto load) {
  return [load](const auto& take) {
    for (Row row : load()) take(row);
  };
}

}  // namespace

DeviceHistory history_of(Database& db, const Device& device) {
  const DeviceId id = device.id;
  return {.device = device,
          .judges = load_judges(db, id),
          .repair = load_repairs(db)[id],
          .decisions = each_of<Decision>([&db, id] { return load_decisions(db, id); }),
          .alerts = each_of<Alert>([&db, id] { return load_alerts(db, id); }),
          .notes = each_of<Note>([&db, id] { return load_notes(db, id); }),
          .exhibits = std::bind_front(each_exhibit, std::ref(db), id),
          .sources =
              [&db, id](const auto& take) {
                for (const std::string& name : sources_of(db, id)) {
                  SourceHistory source{name, std::bind_front(each_count, std::ref(db), id, name)};
                  take(source);
                }
              },
          .battery = each_of<BatteryDay>([&db, id] { return load_battery_days(db, id); }),
          .resting_places =
              each_of<wear::RestingPlace>([&db, id] { return load_resting_places(db, id); })};
}

Archive archive_of(Database& db) {
  return {.devices =
              [&db](const auto& take) {
                for (const Device& device : load_devices(db)) {
                  DeviceHistory history = history_of(db, device);
                  take(history);
                }
              },
          .results =
              [&db](const auto& take) {
                for (const TestResult& result : load_results(db, {})) {
                  WholeResult whole = whole_result(db, result);
                  take(whole);
                }
              }};
}

void add_exhibit(Database& db, DeviceId device, const KeptExhibit& kept) {
  const wear::Evidence& evidence = kept.exhibit.evidence;
  db.run(R"(
    INSERT INTO evidence (device_id, part, alert_id, day, at, severity, packed, first_false, false_count, fault)
    SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10 WHERE NOT EXISTS (
      SELECT 1 FROM evidence
      WHERE device_id = ?1 AND part = ?2 AND alert_id IS ?3 AND day IS ?4 AND at = ?5))",
         device, kept.part, kept.alert, kept.day, kept.exhibit.at, kept.severity,
         pack(evidence.events), evidence.first_false, evidence.false_count, kept.exhibit.fault);
}

}  // namespace detent::store
