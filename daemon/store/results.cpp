#include "store/results.hpp"

#include <fmt/format.h>

namespace detent::store {
namespace {

constexpr std::string_view result_columns = R"(
  id, device_id, kind, variant, source, at, value, verified, about_device, has_verdict, lower_bound,
  typing_peak_hz, typing_sustained_hz, untested)";

}  // namespace

std::vector<TestResult> load_results(Database& db, const ResultFilter& filter) {
  std::vector<TestResult> results;
  Rows rows = db.query(fmt::format(R"(
    SELECT {} FROM test_results
    WHERE (?1 IS NULL OR kind = ?1) AND (?2 IS NULL OR variant = ?2)
      AND (?3 IS NULL OR device_id = ?3) AND (?4 IS NULL OR id = ?4)
    ORDER BY at DESC, id DESC)",
                                   result_columns),
                       filter.kind, filter.variant, filter.device, filter.id);
  while (rows.next()) {
    TestResult& result = results.emplace_back();
    rows.read(result.id, result.device, result.kind, result.variant, result.source, result.at,
              result.value, result.is_verified, result.is_about_device, result.has_verdict,
              result.is_lower_bound, result.typing_peak_hz, result.typing_sustained_hz,
              result.untested);
  }
  return results;
}

WholeResult whole_result(Database& db, const TestResult& result) {
  return {result, db.value<std::string>("SELECT details FROM test_results WHERE id = ?", result.id),
          findings_in_result(db, result.id)};
}

void add_result(Database& db, const WholeResult& whole) {
  const TestResult& result = whole.result;
  db.run(insert_into("test_results", fmt::format("{}, details", result_columns)) +
             " ON CONFLICT (id) DO UPDATE SET details = excluded.details",
         result.id, result.device, result.kind, result.variant, result.source, result.at,
         result.value, result.is_verified, result.is_about_device, result.has_verdict,
         result.is_lower_bound, result.typing_peak_hz, result.typing_sustained_hz, result.untested,
         whole.details);
  for (KeptFinding kept : whole.findings) {
    kept.finding.result = result.id;
    save_finding(db, kept);
  }
}

void delete_result(Database& db, std::int64_t id) {
  db.run("DELETE FROM test_results WHERE id = ?", id);
}

void delete_all_results(Database& db) {
  db.run_script("DELETE FROM test_results; DELETE FROM deleted_results");
}

}  // namespace detent::store
