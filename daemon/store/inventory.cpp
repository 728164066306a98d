#include "store/inventory.hpp"

#include <fmt/format.h>

#include <array>

namespace detent::store {
namespace {

struct ListedTable {
  std::string_view name;
  std::string_view oldest;  // in microseconds: an expression over the table, or a whole SELECT
  // Where the key has the time right after the device, each device's oldest row is found at once.
  bool is_keyed_by_time = false;
};

// Noon by UTC is that day nearly anywhere.
constexpr std::string_view noon_of_first_day = "(min(day) * 24 + 12) * 3600000000";

// Each part's first day is found at once by the index. Only a few rows belong to no day.
constexpr std::string_view oldest_evidence = R"(SELECT min(at) FROM (
  SELECT (SELECT (min(day) * 24 + 12) * 3600000000 FROM evidence
          WHERE device_id = judges.device_id AND part = judges.part AND alert_id IS NULL) AS at FROM judges
  UNION ALL SELECT at FROM judges CROSS JOIN evidence USING (device_id, part) WHERE alert_id IS NULL AND day IS NULL
  UNION ALL SELECT at FROM evidence WHERE alert_id > 0))";

constexpr auto listed_tables = std::to_array<ListedTable>({
    {"devices", "min(first_seen)"},
    {"identities", "NULL"},
    {"exclusions", "NULL"},
    {"judges", "NULL"},
    {"events", "min(at)"},
    {"hourly_counts", "min(hour) * 3600000000", true},
    {"daily_counts", noon_of_first_day, true},
    {"fault_counts", noon_of_first_day, true},
    {"sources", "NULL"},
    {"shares", "NULL"},
    {"battery_levels", noon_of_first_day, true},
    {"battery_faults", noon_of_first_day, true},
    {"resting_places", noon_of_first_day},
    {"alerts", "min(raised_at)"},
    {"evidence", oldest_evidence},
    {"notes", "min(at)"},
    {"decisions", "min(at)"},
    {"repairs", "min(since)"},
    {"repair_rules", "NULL"},
    {"test_results", "min(at)"},
    {"findings", "NULL"},
    {"deleted_results", "NULL"},
    {"settings", "NULL"},
});

std::string size_query(const ListedTable& table) {
  const auto& [name, oldest, is_keyed_by_time] = table;
  if (oldest.starts_with("SELECT"))
    return fmt::format("SELECT (SELECT count(*) FROM {}), ({})", name, oldest);
  if (!is_keyed_by_time) return fmt::format("SELECT count(*), {} FROM {}", oldest, name);
  return fmt::format(R"(
    SELECT (SELECT count(*) FROM {1}), min((SELECT {0} FROM {1} WHERE device_id = devices.id))
    FROM devices)",
                     oldest, name);
}

}  // namespace

std::vector<TableSize> take_inventory(Database& db) {
  std::vector<TableSize> sizes;
  for (const ListedTable& table : listed_tables) {
    Rows rows = db.query(size_query(table));
    TableSize& size = sizes.emplace_back(TableSize{table.name});
    if (rows.next()) rows.read(size.rows, size.oldest);
  }
  return sizes;
}

std::int64_t size_in_bytes(Database& db) {
  return db.value<std::int64_t>("PRAGMA page_count") * db.value<std::int64_t>("PRAGMA page_size");
}

}  // namespace detent::store
