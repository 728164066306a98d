#include "store/repairs.hpp"

namespace detent::store {
namespace {

constexpr const char* repair_columns =
    "device_id, part, since, click_hold_ms, drag_hold_ms, dropped, strength, wish, "
    "click_hold_by_hand, drag_hold_by_hand, has_failed, after_fix, switched_off, told_quiet, "
    "last_day, dropped_on_last_day";
constexpr const char* repair_rule_columns =
    "device_id, part, fault, brought_by, gap_us, uses_left, is_sure";

}  // namespace

std::map<DeviceId, Repair> load_repairs(Database& db) {
  std::map<DeviceId, Repair> all;
  for (Rows rows = db.query(std::string{"SELECT "} + repair_columns + " FROM repairs");
       rows.next();) {
    Repair& repair = all[rows.take<DeviceId>()];
    RepairedPart& part = repair.parts[rows.take<wear::Part>()];
    rows.read(repair.since, part.click_hold_ms, part.drag_hold_ms, part.dropped, part.strength,
              part.wish, part.is_click_hold_by_hand, part.is_drag_hold_by_hand, part.has_failed,
              part.after_fix, part.is_switched_off, part.was_told_quiet, part.last_day,
              part.dropped_on_last_day);
  }
  for (Rows rows = db.query(std::string{"SELECT "} + repair_rule_columns +
                            " FROM repair_rules JOIN repairs USING (device_id, part)");
       rows.next();) {
    Repair& repair = all[rows.take<DeviceId>()];
    RepairRule& rule = repair.parts[rows.take<wear::Part>()].rules.emplace_back();
    rows.read(rule.fault, rule.brought_by, rule.gap_us, rule.uses_left, rule.is_sure);
  }
  return all;
}

void save_repair(Database& db, DeviceId device, const Repair& repair) {
  db.run("DELETE FROM repairs WHERE device_id = ?", device);
  db.run("DELETE FROM repair_rules WHERE device_id = ?", device);
  for (const auto& [name, part] : repair.parts) {
    db.run(insert_into("repairs", repair_columns), device, name, repair.since, part.click_hold_ms,
           part.drag_hold_ms, part.dropped, part.strength, part.wish, part.is_click_hold_by_hand,
           part.is_drag_hold_by_hand, part.has_failed, part.after_fix, part.is_switched_off,
           part.was_told_quiet, part.last_day, part.dropped_on_last_day);
    for (const RepairRule& rule : part.rules) {
      db.run(insert_into("repair_rules", repair_rule_columns) + " ON CONFLICT DO NOTHING", device,
             name, rule.fault, rule.brought_by, rule.gap_us, rule.uses_left, rule.is_sure);
    }
  }
}

}  // namespace detent::store
