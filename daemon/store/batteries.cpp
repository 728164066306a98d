#include "store/batteries.hpp"

namespace detent::store {

std::vector<BatteryDay> load_battery_days(Database& db, DeviceId device, input::LocalDay since) {
  std::vector<BatteryDay> days;
  Rows rows = db.query(
      "SELECT day, first_percent, last_percent, is_rough FROM battery_levels "
      "WHERE device_id = ? AND day >= ? ORDER BY day",
      device, since);
  while (rows.next()) {
    BatteryDay& one = days.emplace_back();
    rows.read(one.day, one.first_percent, one.last.percent, one.last.is_rough);
  }
  return days;
}

void save_battery_day(Database& db, DeviceId device, const BatteryDay& level, bool is_latest) {
  db.run(
      "INSERT INTO battery_levels VALUES (?1, ?2, ?3, ?4, ?5) "
      "ON CONFLICT DO UPDATE SET last_percent = ?4, is_rough = ?5 WHERE ?6",
      device, level.day, level.first_percent, level.last.percent, level.last.is_rough, is_latest);
}

std::vector<BatteryFaults> load_battery_faults(Database& db, DeviceId device) {
  std::vector<BatteryFaults> faults;
  Rows rows = db.query(
      "SELECT day, part, faults, at_low_level FROM battery_faults WHERE device_id = ?", device);
  while (rows.next()) {
    BatteryFaults& one = faults.emplace_back();
    rows.read(one.day, one.part, one.all, one.at_low_level);
  }
  return faults;
}

void save_battery_faults(Database& db, DeviceId device, const std::vector<BatteryFaults>& faults) {
  db.run("DELETE FROM battery_faults WHERE device_id = ?", device);
  for (const auto& [day, part, all, at_low_level] : faults)
    db.run("INSERT INTO battery_faults VALUES (?, ?, ?, ?, ?)", device, day, part, all,
           at_low_level);
}

}  // namespace detent::store
