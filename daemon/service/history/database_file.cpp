#include "service/history/database_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace detent::service {
namespace {

std::string_view contents_of(const std::string& table) {
  static const std::map<std::string, std::string_view> words{
      {"daily_counts", "daily counts"},
      {"hourly_counts", "hourly counts"},
      {"key_faults", "the faults of single keys"},
      {"fault_counts", "the daily faults of each kind"},
      {"findings", "what tests found"},
      {"battery_levels", "battery levels"},
      {"battery_faults", "the faults on a low battery"},
      {"resting_places", "where sticks rested"},
      {"deleted_results", "the list of deleted results"},
      {"sources", "the record of what was imported"},
      {"events", "recent scrolling and clicks"},
      {"evidence", "examples of faults"},
      {"test_results", "test results"},
      {"judges", "verdicts and lifetime totals"},
      {"devices", "devices' names and warranties"},
      {"identities", "devices' models and serial numbers"},
      {"exclusions", "the list of ignored devices"},
      {"decisions", "the times of your choices"},
      {"shares", "counts from imports, merges and earlier copies"},
      {"repair_rules", "the faults that repair has learnt"},
      {"repairs", "repair's settings"}};
  const auto known = words.find(table);
  return known != words.end() ? known->second : std::string_view{table};
}

std::string period_of(const store::Gap& gap) {
  if (gap.from && gap.to)
    return fmt::format(" from {} to {}", input::format_day(*gap.from), input::format_day(*gap.to));
  if (gap.from) return " after " + input::format_day(*gap.from);
  return gap.to ? " before " + input::format_day(*gap.to) : "";
}

// One phrase for each table. Many gaps are given as the one period that has them all.
std::vector<std::string> phrases_for(const std::vector<store::Gap>& all) {
  constexpr std::size_t most_periods = 6;
  std::map<std::string, std::vector<store::Gap>> by_table;
  for (const store::Gap& gap : all) by_table[gap.table].push_back(gap);
  std::vector<std::string> phrases;
  for (auto& [table, gaps] : by_table) {
    if (std::ranges::count(gaps, store::Gap{table}) > 0) {
      gaps = {{table}};
    } else if (gaps.size() > most_periods) {
      const bool has_end =
          std::ranges::all_of(gaps, [](const auto& gap) { return gap.to.has_value(); });
      gaps = {{table, std::ranges::min(gaps, {}, &store::Gap::from).from,
               has_end ? std::ranges::max(gaps, {}, &store::Gap::to).to : std::nullopt}};
    }
    std::vector<std::string> periods(gaps.size());
    std::ranges::transform(gaps, periods.begin(), period_of);
    phrases.push_back(fmt::format("{}{}", contents_of(table), fmt::join(periods, " and")));
  }
  return phrases;
}

}  // namespace

std::string recover(const std::filesystem::path& database, input::UtcTime now) {
  const auto [set_aside, salvaged] = store::recover(database, now);
  std::string notice = fmt::format(
      "The database was damaged. It is kept as {}, and the {} rows that could be read were "
      "recovered.",
      set_aside.string(), salvaged.rows);
  if (salvaged.gaps.empty()) return notice;
  return fmt::format(
      "{} Some of this may be missing: {}. Importing a backup or an export fills in what it has.",
      notice, fmt::join(phrases_for(salvaged.gaps), "; "));
}

}  // namespace detent::service
