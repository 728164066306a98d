#include "store/counts.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace detent::store {
namespace {

constexpr std::string_view count_columns = "uses, faults, uses_up, faults_up";
constexpr std::string_view or_add_to_it = R"(
  ON CONFLICT DO UPDATE SET uses = uses + excluded.uses, faults = faults + excluded.faults,
    uses_up = uses_up + excluded.uses_up, faults_up = faults_up + excluded.faults_up)";

// Of device ?1 and part ?2.
constexpr std::string_view all_faults = R"(
  SELECT day, fault, key, other_key, faults, doubts FROM fault_counts WHERE device_id = ?1 AND part = ?2
  UNION ALL SELECT period, fault, key, other_key, faults, uses FROM shares
  WHERE device_id = ?1 AND span = 'fault' AND part = ?2)";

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
  Rows rows = db.query(fmt::format(R"(
    SELECT {0}, {2} FROM {1} WHERE device_id = ?1 AND part = ?2 AND {0} >= ?3 UNION ALL
    SELECT period, {2} FROM shares WHERE device_id = ?1 AND span = '{0}' AND part = ?2 AND period >= ?3)",
                                   table.period, table.name, count_columns),
                       device, part, since);
  while (rows.next()) {
    const auto period = rows.take<Period>();
    wear::Counts counts;
    rows.read(counts.all.uses, counts.all.faults, counts.up.uses, counts.up.faults);
    periods.try_emplace(periods.end(), period)->second += counts;  // they come nearly in order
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

void add_faults(Database& db, DeviceId device, wear::Part part, input::LocalDay day,
                const wear::Cause& cause, KindCount count) {
  db.run(
      insert_into("fault_counts", "device_id, part, day, fault, key, other_key, faults, doubts") +
          " ON CONFLICT DO UPDATE SET faults = faults + excluded.faults, doubts = doubts + "
          "excluded.doubts",
      device, part, day, cause.kind, cause.key, cause.other_key, count.faults, count.doubts);
}

std::map<input::LocalDay, FaultsByKind> daily_faults(Database& db, DeviceId device, wear::Part part,
                                                     input::LocalDay since) {
  std::map<input::LocalDay, FaultsByKind> days;
  Rows rows = db.query(
      fmt::format("SELECT day, fault, faults, doubts FROM ({}) WHERE day >= ?3", all_faults),
      device, part, since);
  while (rows.next()) {
    FaultsByKind& day = days.try_emplace(days.end(), rows.take<input::LocalDay>())->second;
    KindCount& count = day[rows.take<wear::FaultKind>()];
    count.faults += rows.take<std::int64_t>();
    count.doubts += rows.take<std::int64_t>();
  }
  return days;
}

std::vector<KeyHistory> faulty_keys(Database& db, DeviceId device) {
  std::vector<KeyHistory> keys;
  Rows rows = db.query(fmt::format(R"(
    SELECT key, sum(faults), min(day), max(day), fault, other_key FROM ({}) WHERE key > 0
    GROUP BY key, fault, other_key ORDER BY 2 DESC, key)",
                                   all_faults),
                       device, wear::Part::keys);
  while (rows.next()) {
    KeyHistory& one = keys.emplace_back();
    rows.read(one.key, one.faults, one.first_day, one.last_day, one.fault, one.other_key);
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
    SELECT day, sum(uses), sum(faults) FROM (
      SELECT * FROM (
        SELECT day, uses, faults FROM daily_counts
        WHERE device_id = ?1 AND part = ?2 AND day BETWEEN ?3 AND ?4 AND uses > 0
        ORDER BY day DESC LIMIT ?5)
      UNION ALL SELECT * FROM (
        SELECT period, sum(uses), sum(faults) FROM shares
        WHERE device_id = ?1 AND span = 'day' AND part = ?2 AND period BETWEEN ?3 AND ?4 AND uses > 0
        GROUP BY period ORDER BY period DESC LIMIT ?5))
    GROUP BY day ORDER BY day DESC LIMIT ?5)",
                       device, part, range.earliest, range.latest, most);
  while (rows.next()) {
    auto& [day, tally] = days.emplace_back();
    rows.read(day, tally.uses, tally.faults);
  }
  std::ranges::reverse(days);
  return days;
}

}  // namespace detent::store
