#include "store/inventory.hpp"

#include <fmt/format.h>

#include <array>

namespace detent::store {
namespace {

struct ListedTable {
  std::string_view name;
  std::string_view oldest;  // SQL, in microseconds
  // Where the key has the time right after the device, each device's oldest row is found at once.
  bool is_keyed_by_time = false;
};

// Noon by UTC is that day nearly anywhere.
constexpr std::string_view noon_of_first_day = "(min(day) * 24 + 12) * 3600000000";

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
    // The index has the days. Only the few rows without one are looked up.
    {"evidence",
     R"(min(iif(day IS NULL, (SELECT at FROM evidence AS whole WHERE whole.id = evidence.id),
                            (day * 24 + 12) * 3600000000)))"},
    {"notes", "min(at)"},
    {"decisions", "min(at)"},
    {"repairs", "min(since)"},
    {"repair_rules", "NULL"},
    {"test_results", "min(at)"},
    {"findings", "NULL"},
    {"deleted_results", "NULL"},
    {"settings", "NULL"},
});

}  // namespace

std::vector<TableSize> take_inventory(Database& db) {
  std::vector<TableSize> sizes;
  for (const auto& [name, oldest, is_keyed_by_time] : listed_tables) {
    Rows rows =
        db.query(is_keyed_by_time ? fmt::format(R"(
      SELECT (SELECT count(*) FROM {1}), min((SELECT {0} FROM {1} WHERE device_id = devices.id))
      FROM devices)",
                                                oldest, name)
                                  : fmt::format("SELECT count(*), {} FROM {}", oldest, name));
    TableSize& size = sizes.emplace_back(TableSize{name});
    if (rows.next()) rows.read(size.rows, size.oldest);
  }
  return sizes;
}

std::int64_t size_in_bytes(Database& db) {
  return db.value<std::int64_t>("PRAGMA page_count") * db.value<std::int64_t>("PRAGMA page_size");
}

}  // namespace detent::store
