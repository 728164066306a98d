#pragma once

#include <vector>

#include "input/connection.hpp"
#include "input/time.hpp"
#include "store/sqlite.hpp"

namespace detent::store {

struct BatteryDay {
  input::LocalDay day;
  int first_percent = 0;
  input::BatteryLevel last;
};

// Oldest first.
std::vector<BatteryDay> load_battery_days(Database& db, DeviceId device,
                                          input::LocalDay since = {});

// A day that is stored already keeps its first level, and unless `is_latest` its last one too.
void save_battery_day(Database& db, DeviceId device, const BatteryDay& level, bool is_latest);

// A part's faults on one day that came while the battery's level was known.
struct BatteryFaults {
  input::LocalDay day;
  wear::Part part;
  std::int64_t all = 0;
  std::int64_t at_low_level = 0;
};

std::vector<BatteryFaults> load_battery_faults(Database& db, DeviceId device);

// Replaces those that the device had.
void save_battery_faults(Database& db, DeviceId device, const std::vector<BatteryFaults>& faults);

}  // namespace detent::store
