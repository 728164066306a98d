#pragma once

#include <map>

#include "input/key.hpp"
#include "input/time.hpp"
#include "store/sqlite.hpp"
#include "wear/health.hpp"
#include "wear/outlook.hpp"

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
void add_hourly(Database& db, DeviceId device, wear::Part part, input::UtcHour hour,
                const wear::Counts& counts);
void add_daily(Database& db, DeviceId device, wear::Part part, input::LocalDay day,
               const wear::Counts& counts);

struct KindCount {
  std::int64_t faults = 0;
  std::int64_t doubts = 0;  // which only the owner can tell from their own hand
};
void add_faults(Database& db, DeviceId device, wear::Part part, input::LocalDay day,
                const wear::Cause& cause, KindCount count);

// What is read includes the counts of other sources.

// Hours and days without use are absent.
std::map<input::UtcHour, wear::Counts> hourly_counts(Database& db, DeviceId device, wear::Part part,
                                                     input::UtcHour since);
std::map<input::LocalDay, wear::Counts> daily_counts(Database& db, DeviceId device, wear::Part part,
                                                     input::LocalDay since);

// The last `most` days with use within the range, oldest first.
std::vector<wear::DayTally> last_days_of_use(Database& db, DeviceId device, wear::Part part,
                                             wear::DayRange range, std::int64_t most);

using FaultsByKind = std::map<wear::FaultKind, KindCount>;
std::map<input::LocalDay, FaultsByKind> daily_faults(Database& db, DeviceId device, wear::Part part,
                                                     input::LocalDay since);

struct KeyHistory {
  input::KeyCode key = 0;
  std::int64_t faults = 0;
  input::LocalDay first_day;
  input::LocalDay last_day;
  wear::FaultKind fault;
  input::KeyCode other_key = 0;
};

// Each fault that a key has had, worst first.
std::vector<KeyHistory> faulty_keys(Database& db, DeviceId device);

}  // namespace detent::store
