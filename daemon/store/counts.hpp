#pragma once

#include <map>

#include "input/time.hpp"
#include "store/sqlite.hpp"
#include "wear/health.hpp"

namespace detent::store {

struct CountsKey {
  DeviceId device = 0;
  wear::Part part{};
  input::UtcHour hour;
  input::LocalDay day;

  auto operator<=>(const CountsKey&) const = default;
};

// Adds to the hour and to the day, so there is nothing to roll up later.
void add_counts(Database& db, const CountsKey& key, const wear::Counts& counts);
void merge_counts(Database& db, DeviceId from, DeviceId into);

// Hours and days without use are absent.
std::map<input::UtcHour, wear::Counts> hourly_counts(Database& db, DeviceId device, wear::Part part,
                                                     input::UtcHour since);
std::map<input::LocalDay, wear::Counts> daily_counts(Database& db, DeviceId device, wear::Part part,
                                                     input::LocalDay since);

}  // namespace detent::store
