#include "store/inventory.hpp"

#include <fmt/format.h>

#include <array>

namespace detent::store {
namespace {

// Each of these queries gives the number of rows in table {0}, and the oldest time in microseconds.
// {1} is the table's expression for that time.
constexpr std::string_view by_reading_all = "SELECT count(*), {1} FROM {0}";

// Where the key has the time right after the device, each device's oldest row is found at once.
constexpr std::string_view by_device = R"(
  SELECT (SELECT count(*) FROM {0}), min((SELECT {1} FROM {0} WHERE device_id = devices.id))
  FROM devices)";

// Each part's first day of evidence is found at once by the index. Only a few rows have no day.
constexpr std::string_view by_part = R"(
  SELECT (SELECT count(*) FROM {0}), min(at) FROM (
    SELECT (SELECT {1} FROM {0}
            WHERE device_id = judges.device_id AND part = judges.part AND alert_id IS NULL) AS at FROM judges
    UNION ALL SELECT at FROM judges CROSS JOIN {0} USING (device_id, part) WHERE alert_id IS NULL AND day IS NULL
    UNION ALL SELECT at FROM {0} WHERE alert_id > 0))";

// Noon by UTC is that day nearly anywhere.
constexpr std::string_view noon_of_first_day = "(min(day) * 24 + 12) * 3600000000";

struct ListedTable {
  std::string_view name;
  std::string_view oldest = "NULL";
  std::string_view query = by_reading_all;
};

constexpr auto listed_tables = std::to_array<ListedTable>({
    {"devices", "min(first_seen)"},
    {"identities"},
    {"exclusions"},
    {"judges"},
    {"events", "min(at)"},
    {"hourly_counts", "min(hour) * 3600000000", by_device},
    {"daily_counts", noon_of_first_day, by_device},
    {"fault_counts", noon_of_first_day, by_device},
    {"sources"},
    {"shares"},
    {"battery_levels", noon_of_first_day, by_device},
    {"battery_faults", noon_of_first_day, by_device},
    {"resting_places", noon_of_first_day},
    {"alerts", "min(raised_at)"},
    {"evidence", noon_of_first_day, by_part},
    {"notes", "min(at)"},
    {"decisions", "min(at)"},
    {"repairs", "min(since)"},
    {"repair_rules"},
    {"test_results", "min(at)"},
    {"findings"},
    {"deleted_results"},
    {"settings"},
});

}  // namespace

std::vector<TableSize> take_inventory(Database& db) {
  std::vector<TableSize> sizes;
  for (const ListedTable& table : listed_tables) {
    Rows rows = db.query(fmt::format(fmt::runtime(table.query), table.name, table.oldest));
    TableSize& size = sizes.emplace_back(TableSize{table.name});
    if (rows.next()) rows.read(size.rows, size.oldest);
  }
  return sizes;
}

std::int64_t size_in_bytes(Database& db) {
  return db.value<std::int64_t>("PRAGMA page_count") * db.value<std::int64_t>("PRAGMA page_size");
}

}  // namespace detent::store
