#include "store/counts.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace detent::store {
namespace {

constexpr std::string_view count_columns = "uses, faults, uses_up, faults_up";
constexpr std::string_view or_add_to_it = R"(
  ON CONFLICT DO UPDATE SET uses = uses + excluded.uses, faults = faults + excluded.faults,
    uses_up = uses_up + excluded.uses_up, faults_up = faults_up + excluded.faults_up)";

struct Table {
  std::string_view name;
  std::string_view period;
};
constexpr Table hourly{"hourly_counts", "hour"};
constexpr Table daily{"daily_counts", "day"};

void add_to(Database& db, Table table, const CountsKey& key, auto period,
            const wear::Counts& counts) {
  db.run(fmt::format("INSERT INTO {} (device_id, part, {}, {}) VALUES (?, ?, ?, ?, ?, ?, ?) {}",
                     table.name, table.period, count_columns, or_add_to_it),
         key.device, key.part, period, counts.all.uses, counts.all.faults, counts.up.uses,
         counts.up.faults);
}

template <class Period>
std::map<Period, wear::Counts> load(Database& db, Table table, DeviceId device, wear::Part part,
                                    Period since) {
  std::map<Period, wear::Counts> periods;
  Rows rows = db.query(fmt::format("SELECT {0}, uses, faults, uses_up, faults_up FROM {1} "
                                   "WHERE device_id = ? AND part = ? AND {0} >= ?",
                                   table.period, table.name),
                       device, part, since);
  while (rows.next()) {
    wear::Counts& counts = periods[rows.take<Period>()];
    rows.read(counts.all.uses, counts.all.faults, counts.up.uses, counts.up.faults);
  }
  return periods;
}

}  // namespace

void add_counts(Database& db, const CountsKey& key, const wear::Counts& counts) {
  add_to(db, hourly, key, key.hour, counts);
  add_to(db, daily, key, key.day, counts);
}

void add_hourly(Database& db, DeviceId device, wear::Part part, input::UtcHour hour,
                const wear::Counts& counts) {
  add_to(db, hourly, {device, part}, hour, counts);
}

void add_daily(Database& db, DeviceId device, wear::Part part, input::LocalDay day,
               const wear::Counts& counts) {
  add_to(db, daily, {device, part}, day, counts);
}

void add_key_faults(Database& db, DeviceId device, input::KeyCode key, input::LocalDay day,
                    std::int64_t faults) {
  db.run(
      "INSERT INTO key_faults (device_id, key, day, faults) VALUES (?, ?, ?, ?) "
      "ON CONFLICT DO UPDATE SET faults = faults + excluded.faults",
      device, key, day, faults);
}

std::vector<KeyHistory> chattering_keys(Database& db, DeviceId device) {
  std::vector<KeyHistory> keys;
  Rows rows = db.query(
      "SELECT key, sum(faults), min(day), max(day) FROM key_faults "
      "WHERE device_id = ? GROUP BY key ORDER BY 2 DESC, key",
      device);
  while (rows.next()) {
    KeyHistory& one = keys.emplace_back();
    rows.read(one.key, one.faults, one.first_day, one.last_day);
  }
  return keys;
}

std::map<input::UtcHour, wear::Counts> hourly_counts(Database& db, DeviceId device, wear::Part part,
                                                     input::UtcHour since) {
  return load(db, hourly, device, part, since);
}

std::map<input::LocalDay, wear::Counts> daily_counts(Database& db, DeviceId device, wear::Part part,
                                                     input::LocalDay since) {
  return load(db, daily, device, part, since);
}

std::vector<wear::DayTally> last_days_of_use(Database& db, DeviceId device, wear::Part part,
                                             wear::DayRange range, std::int64_t most) {
  std::vector<wear::DayTally> days;
  Rows rows = db.query(R"(
    SELECT day, uses, faults FROM daily_counts
    WHERE device_id = ? AND part = ? AND day BETWEEN ? AND ? AND uses > 0
    ORDER BY day DESC LIMIT ?)",
                       device, part, range.earliest, range.latest, most);
  while (rows.next()) {
    auto& [day, tally] = days.emplace_back();
    rows.read(day, tally.uses, tally.faults);
  }
  std::ranges::reverse(days);
  return days;
}

}  // namespace detent::store
