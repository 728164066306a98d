#include "store/test_results.hpp"

namespace detent::store {

std::vector<TestResult> load_results(Database& db, const ResultFilter& filter) {
  std::vector<TestResult> results;
  Rows rows = db.query(R"(
    SELECT id, device_id, kind, variant, source, at, value, verified FROM test_results
    WHERE (?1 IS NULL OR kind = ?1) AND (?2 IS NULL OR variant = ?2)
      AND (?3 IS NULL OR device_id = ?3) AND (?4 IS NULL OR id = ?4)
    ORDER BY at DESC, id DESC)",
                       filter.kind, filter.variant, filter.device, filter.id);
  while (rows.next()) {
    TestResult& result = results.emplace_back();
    rows.read(result.id, result.device, result.kind, result.variant, result.source, result.at,
              result.value, result.is_verified);
  }
  return results;
}

std::string result_details(Database& db, std::int64_t id) {
  return db.value<std::string>("SELECT details FROM test_results WHERE id = ?", id);
}

void add_result(Database& db, const TestResult& result, const std::string& details) {
  db.run("INSERT INTO test_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", result.id, result.device,
         result.kind, result.variant, result.source, result.at, result.value, result.is_verified,
         details);
}

void delete_result(Database& db, std::int64_t id) {
  db.run("DELETE FROM test_results WHERE id = ?", id);
}

void delete_all_results(Database& db) { db.run("DELETE FROM test_results"); }

}  // namespace detent::store
