#include "store/repairs.hpp"

namespace detent::store {

std::map<DeviceId, Repair> load_repairs(Database& db) {
  std::map<DeviceId, Repair> all;
  Rows rows = db.query(
      "SELECT device_id, part, since, click_hold_ms, drag_hold_ms, dropped, strength, choices FROM "
      "repairs");
  while (rows.next()) {
    Repair& repair = all[rows.take<DeviceId>()];
    RepairedPart& part = repair.parts[rows.take<wear::Part>()];
    rows.read(repair.since, part.click_hold_ms, part.drag_hold_ms, part.dropped, part.strength,
              part.choices);
  }
  return all;
}

void save_repair(Database& db, DeviceId device, const Repair& repair) {
  db.run("DELETE FROM repairs WHERE device_id = ?", device);
  for (const auto& [name, part] : repair.parts) {
    db.run(insert_into(
               "repairs",
               "device_id, part, since, click_hold_ms, drag_hold_ms, dropped, strength, choices"),
           device, name, repair.since, part.click_hold_ms, part.drag_hold_ms, part.dropped,
           part.strength, part.choices);
  }
}

}  // namespace detent::store
