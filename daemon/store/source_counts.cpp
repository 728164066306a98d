#include "store/source_counts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "store/counts.hpp"
#include "store/devices.hpp"

namespace detent::store {
namespace {

constexpr std::string_view slot_columns = "span, part, period, fault, key, other_key";
constexpr std::string_view tally_columns = "uses, faults, uses_up, faults_up";

// For each `Span`, the rows that device ?1 has counted itself, in the shape of a share.
constexpr auto own_rows = std::to_array<std::string_view>({
    "SELECT 'lifetime' AS span, part, 0 AS period, '' AS fault, 0 AS key, 0 AS other_key, "
    "uses, faults, 0 AS uses_up, 0 AS faults_up FROM judges WHERE device_id = ?1 AND uses + faults "
    "> 0",
    "SELECT 'day' AS span, part, day AS period, '' AS fault, 0 AS key, 0 AS other_key, "
    "uses, faults, uses_up, faults_up FROM daily_counts WHERE device_id = ?1",
    "SELECT 'hour' AS span, part, hour AS period, '' AS fault, 0 AS key, 0 AS other_key, "
    "uses, faults, uses_up, faults_up FROM hourly_counts WHERE device_id = ?1",
    "SELECT 'fault' AS span, part, day AS period, fault, key, other_key, "
    "doubts AS uses, faults, 0 AS uses_up, 0 AS faults_up FROM fault_counts WHERE device_id = ?1",
});

std::string all_own_rows() { return fmt::format("{}", fmt::join(own_rows, " UNION ALL ")); }

std::string own_source(Database& db, DeviceId device) {
  return db.value<std::string>("SELECT source FROM devices WHERE id = ?", device);
}

void add_to_own(Database& db, DeviceId device, const Slot& slot, const wear::Counts& more) {
  const input::LocalDay day{std::chrono::days{slot.period}};
  switch (slot.span) {
    case Span::day: return add_daily(db, device, slot.part, day, more);
    case Span::hour:
      return add_hourly(db, device, slot.part, input::UtcHour{std::chrono::hours{slot.period}},
                        more);
    case Span::fault:
      return add_faults(db, device, slot.part, day, slot.cause, {more.all.faults, more.all.uses});
    case Span::lifetime: break;
  }
  wear::JudgeMemory memory = load_judges(db, device)[slot.part];
  memory.lifetime += more.all;
  save_judge(db, device, slot.part, memory);
}

}  // namespace

std::vector<std::string> sources_of(Database& db, DeviceId device) {
  std::vector<std::string> sources;
  for (Rows rows =
           db.query("SELECT source FROM sources WHERE device_id = ? ORDER BY source", device);
       rows.next();)
    sources.push_back(rows.take<std::string>());
  return sources;
}

void each_count(Database& db, DeviceId device, const std::string& source,
                const std::function<void(SlotCounts&)>& take) {
  const std::string others = fmt::format(
      "SELECT {}, {} FROM shares WHERE device_id = ? AND source = ?", slot_columns, tally_columns);
  Rows rows = source == own_source(db, device) ? db.query(all_own_rows(), device)
                                               : db.query(others, device, source);
  for (SlotCounts row; rows.next(); take(row)) {
    auto& [slot, counts] = row;
    rows.read(slot.span, slot.part, slot.period, slot.cause.kind, slot.cause.key,
              slot.cause.other_key, counts.all.uses, counts.all.faults, counts.up.uses,
              counts.up.faults);
  }
}

DeviceId device_with_source(Database& db, const std::string& source) {
  return db.value<DeviceId>("SELECT device_id FROM sources WHERE source = ?", source);
}

void add_source(Database& db, DeviceId device, const std::string& source) {
  db.run("INSERT OR IGNORE INTO sources VALUES (?, ?, 0)", device, source);
}

bool add_share(Database& db, DeviceId device, const std::string& source, const SlotCounts& row) {
  static const std::string insert =
      insert_into("shares", fmt::format("device_id, source, {}, {}", slot_columns, tally_columns),
                  "INSERT OR IGNORE");
  const auto& [slot, counts] = row;
  db.run(insert, device, source, slot.span, slot.part, slot.period, slot.cause.kind, slot.cause.key,
         slot.cause.other_key, counts.all.uses, counts.all.faults, counts.up.uses,
         counts.up.faults);
  return db.value<bool>("SELECT changes()");
}

wear::Counts merge_counts(Database& db, DeviceId device, const std::string& source,
                          const SlotCounts& row) {
  const auto& [slot, counts] = row;
  const bool is_own = source == own_source(db, device);
  if (!is_own && add_share(db, device, source, row)) return counts;

  const auto on_row = [&, &at = slot](const std::string& statement, const auto&... more) {
    return db.query(fmt::format("{} ({}) = (?3, ?4, ?5, ?6, ?7, ?8)", statement, slot_columns),
                    device, source, at.span, at.part, at.period, at.cause.kind, at.cause.key,
                    at.cause.other_key, more...);
  };
  constexpr std::string_view of_source = "WHERE device_id = ?1 AND source = ?2 AND";
  const std::string table =
      is_own ? fmt::format("({}) WHERE", own_rows.at(static_cast<std::size_t>(slot.span)))
             : fmt::format("shares {}", of_source);
  wear::Counts held;
  if (Rows rows = on_row(fmt::format("SELECT {} FROM {}", tally_columns, table)); rows.next())
    rows.read(held.all.uses, held.all.faults, held.up.uses, held.up.faults);
  const wear::Counts more{excess(counts.all, held.all), excess(counts.up, held.up)};
  if (more == wear::Counts{}) return more;
  if (is_own) {
    add_to_own(db, device, slot, more);
  } else {
    held += more;
    on_row(fmt::format("UPDATE shares SET ({}) = (?9, ?10, ?11, ?12) {}", tally_columns, of_source),
           held.all.uses, held.all.faults, held.up.uses, held.up.faults)
        .next();
  }
  return more;
}

void renew_sources(Database& db) {
  for (const Device& device : load_devices(db)) {
    db.run(fmt::format("INSERT INTO shares (device_id, source, {}, {}) SELECT ?1, ?2, * FROM ({})",
                       slot_columns, tally_columns, all_own_rows()),
           device.id, own_source(db, device.id));
  }
  db.run_script(R"(
    DELETE FROM daily_counts;
    DELETE FROM hourly_counts;
    DELETE FROM fault_counts;
    UPDATE judges SET uses = 0, faults = 0;
    UPDATE devices SET source = lower(hex(randomblob(8)));
    UPDATE sources SET is_own = 0;
    INSERT INTO sources SELECT id, source, 1 FROM devices)");
}

}  // namespace detent::store
