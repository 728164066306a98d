#include "store/source_counts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "store/counts.hpp"
#include "store/devices.hpp"

namespace detent::store {
namespace {

constexpr std::string_view count_columns =
    "span, part, period, key, uses, faults, uses_up, faults_up";

// The totals of device ?1, less the counts of all other sources.
constexpr std::string_view own_counts = R"(
  SELECT span, part, period, key, max(0, sum(uses)), max(0, sum(faults)),
         max(0, min(sum(uses), sum(uses_up))), max(0, min(sum(faults), sum(faults_up)))
  FROM (
    SELECT span, part, period, key, -uses AS uses, -faults AS faults, -uses_up AS uses_up, -faults_up AS faults_up
      FROM shares WHERE device_id = ?1 UNION ALL
    SELECT 'lifetime', part, 0, 0, uses, faults, 0, 0 FROM judges WHERE device_id = ?1 UNION ALL
    SELECT 'day', part, day, 0, uses, faults, uses_up, faults_up FROM daily_counts WHERE device_id = ?1 UNION ALL
    SELECT 'hour', part, hour, 0, uses, faults, uses_up, faults_up FROM hourly_counts WHERE device_id = ?1 UNION ALL
    SELECT 'key', 'keys', day, key, 0, faults, 0, 0 FROM key_faults WHERE device_id = ?1)
  GROUP BY span, part, period, key HAVING sum(uses) > 0 OR sum(faults) > 0)";

wear::Tally excess(wear::Tally tally, wear::Tally over) {
  return {std::max<std::int64_t>(0, tally.uses - over.uses),
          std::max<std::int64_t>(0, tally.faults - over.faults)};
}

std::string own_source(Database& db, DeviceId device) {
  return db.value<std::string>("SELECT source FROM devices WHERE id = ?", device);
}

void copy_own_counts(Database& db, DeviceId device, std::string_view table) {
  db.run(fmt::format("INSERT INTO {} (device_id, source, {}) SELECT ?1, ?2, * FROM ({})", table,
                     count_columns, own_counts),
         device, own_source(db, device));
}

void add_to_totals(Database& db, DeviceId device, const Slot& slot, const wear::Counts& counts) {
  const input::LocalDay day{std::chrono::days{slot.period}};
  switch (slot.span) {
    case Span::day: return add_daily(db, device, slot.part, day, counts);
    case Span::hour:
      return add_hourly(db, device, slot.part, input::UtcHour{std::chrono::hours{slot.period}},
                        counts);
    case Span::key: return add_key_faults(db, device, slot.key, day, counts.all.faults);
    case Span::lifetime: break;
  }
  wear::JudgeMemory memory = load_judges(db, device)[slot.part];
  memory.lifetime += counts.all;
  save_judge(db, device, slot.part, memory);
}

}  // namespace

std::vector<std::string> sources_of(Database& db, DeviceId device) {
  std::vector<std::string> sources;
  for (Rows rows = db.query("SELECT source FROM devices WHERE id = ?1 AND source != '' UNION "
                            "SELECT DISTINCT source FROM shares WHERE device_id = ?1",
                            device);
       rows.next();) {
    sources.push_back(rows.take<std::string>());
  }
  return sources;
}

void each_count(Database& db, DeviceId device, const std::string& source,
                const std::function<void(SlotCounts&)>& take) {
  const std::string others =
      fmt::format("SELECT {} FROM shares WHERE device_id = ? AND source = ?", count_columns);
  Rows rows = source == own_source(db, device) ? db.query(own_counts, device)
                                               : db.query(others, device, source);
  for (SlotCounts row; rows.next(); take(row)) {
    auto& [slot, counts] = row;
    rows.read(slot.span, slot.part, slot.period, slot.key, counts.all.uses, counts.all.faults,
              counts.up.uses, counts.up.faults);
  }
}

DeviceId device_with_source(Database& db, const std::string& source) {
  return db.value<DeviceId>(R"(
    SELECT id FROM devices
    WHERE source = ?1 OR EXISTS (SELECT 1 FROM shares WHERE device_id = id AND shares.source = ?1))",
                            source);
}

void add_source(Database& db, DeviceId device, const std::string& source) {
  if (!db.value<bool>(
          "SELECT 1 FROM shares WHERE device_id = ? AND source = ? AND span = 'lifetime'", device,
          source))
    save_source_counts(db, device, source, {});
}

void save_source_counts(Database& db, DeviceId device, const std::string& source,
                        const SlotCounts& row) {
  static const std::string insert =
      insert_into("shares", fmt::format("device_id, source, {}", count_columns), "REPLACE");
  const auto& [slot, counts] = row;
  db.run(insert, device, source, slot.span, slot.part, slot.period, slot.key, counts.all.uses,
         counts.all.faults, counts.up.uses, counts.up.faults);
}

SourceMerger::SourceMerger(Database& db, DeviceId device, std::string source)
    : db_{db},
      device_{device},
      source_{std::move(source)},
      is_own_{source_ == own_source(db, device)} {
  if (!is_own_) {
    add_source(db, device, source_);
    return;
  }
  db.run(
      fmt::format("CREATE TEMP TABLE IF NOT EXISTS own_counts (device_id, source, {}, "
                  "PRIMARY KEY (span, part, period, key)) WITHOUT ROWID",
                  count_columns));
  db.run("DELETE FROM own_counts");
  copy_own_counts(db, device, "own_counts");
}

wear::Counts SourceMerger::add(const SlotCounts& row) {
  const auto& [slot, counts] = row;
  wear::Counts held;
  if (Rows rows = db_.query(fmt::format(R"(
        SELECT uses, faults, uses_up, faults_up FROM {}
        WHERE device_id = ? AND source = ? AND span = ? AND part = ? AND period = ? AND key = ?)",
                                        is_own_ ? "own_counts" : "shares"),
                            device_, source_, slot.span, slot.part, slot.period, slot.key);
      rows.next()) {
    rows.read(held.all.uses, held.all.faults, held.up.uses, held.up.faults);
  }
  const wear::Counts more{excess(counts.all, held.all), excess(counts.up, held.up)};
  if (more == wear::Counts{}) return more;
  add_to_totals(db_, device_, slot, more);
  if (!is_own_) save_source_counts(db_, device_, source_, {slot, held += more});
  return more;
}

void renew_sources(Database& db) {
  for (const Device& device : load_devices(db)) {
    copy_own_counts(db, device.id, "shares");
    add_source(db, device.id, own_source(db, device.id));
  }
  db.run("UPDATE devices SET source = lower(hex(randomblob(8)))");
}

}  // namespace detent::store
