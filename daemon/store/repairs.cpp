#include "store/repairs.hpp"

namespace detent::store {
namespace {

constexpr const char* repair_columns =
    "device_id, part, since, click_hold_ms, drag_hold_ms, dropped, strength, wish, "
    "click_hold_by_hand, drag_hold_by_hand, has_failed, after_fix";

}  // namespace

std::map<DeviceId, Repair> load_repairs(Database& db) {
  std::map<DeviceId, Repair> all;
  for (Rows rows = db.query(std::string{"SELECT "} + repair_columns + " FROM repairs");
       rows.next();) {
    Repair& repair = all[rows.take<DeviceId>()];
    RepairedPart& part = repair.parts[rows.take<wear::Part>()];
    rows.read(repair.since, part.click_hold_ms, part.drag_hold_ms, part.dropped, part.strength,
              part.wish, part.is_click_hold_by_hand, part.is_drag_hold_by_hand, part.has_failed,
              part.after_fix);
  }
  return all;
}

void save_repair(Database& db, DeviceId device, const Repair& repair) {
  db.run("DELETE FROM repairs WHERE device_id = ?", device);
  for (const auto& [name, part] : repair.parts) {
    db.run(insert_into("repairs", repair_columns), device, name, repair.since, part.click_hold_ms,
           part.drag_hold_ms, part.dropped, part.strength, part.wish, part.is_click_hold_by_hand,
           part.is_drag_hold_by_hand, part.has_failed, part.after_fix);
  }
}

}  // namespace detent::store
