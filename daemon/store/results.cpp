#include "store/results.hpp"

#include "input/text.hpp"

namespace detent::store {

// Older results have a value even where they had no verdict, so the value alone cannot tell. An
// older controller test's state was that of its sticks alone.
void read_details(Database& db, TestResult& result, const std::string& details) {
  Rows row = db.query(R"(
    WITH main AS MATERIALIZED (SELECT iif(json_valid(?1), ?1 -> 'readings' -> ?2, NULL) AS reading)
    SELECT ?4 IS NOT NULL AND reading ->> 'confidence' IS NOT 'low'
        AND reading ->> 'state' IS NOT 'learning'
        AND NOT (?3 = 'controller' AND reading ->> 'state' IS 'healthy'
          AND (reading ->> 'complete' IS 0 OR instr(?1, '"mark":"fail"') > 0))
        AND NOT (?3 = 'switches' AND ?2 = 'browser' AND reading ->> 'chatters' IS 0),
      reading ->> 'lower_bound' IS 1,
      CAST(reading ->> 'peak_hz' AS REAL), CAST(reading ->> 'sustained_hz' AS REAL)
    FROM main)",
                      details, result.source, result.kind, result.value);
  row.next();
  row.read(result.has_verdict, result.is_lower_bound, result.typing_peak_hz,
           result.typing_sustained_hz);
}

std::vector<TestResult> load_results(Database& db, const ResultFilter& filter) {
  std::vector<TestResult> results;
  Rows rows = db.query(R"(
    SELECT id, device_id, kind, variant, source, at, value, verified, details FROM test_results
    WHERE (?1 IS NULL OR kind = ?1) AND (?2 IS NULL OR variant = ?2)
      AND (?3 IS NULL OR device_id = ?3) AND (?4 IS NULL OR id = ?4)
    ORDER BY at DESC, id DESC)",
                       filter.kind, filter.variant, filter.device, filter.id);
  while (rows.next()) {
    TestResult& result = results.emplace_back();
    rows.read(result.id, result.device, result.kind, result.variant, result.source, result.at,
              result.value, result.is_verified);
    read_details(db, result, rows.take<std::string>());
  }
  return results;
}

std::vector<StickTest> stick_tests(Database& db, DeviceId device, wear::Part stick) {
  std::vector<StickTest> tests;
  Rows rows = db.query(R"(
    WITH sticks AS MATERIALIZED (
      SELECT test_results.id, at, iif(one.type = 'object', one.value, '{}') AS stick
      FROM test_results, json_each(details, '$.readings.' || source || '.sticks') AS one
      WHERE device_id = ? AND kind = 'controller')
    SELECT id, at, CAST(stick ->> 'score' AS REAL), CAST(stick ->> 'offset' AS REAL) FROM sticks
    WHERE stick ->> 'part' = ? AND stick ->> 'score' IS NOT NULL ORDER BY at)",
                       device, stick);
  while (rows.next()) {
    StickTest& test = tests.emplace_back();
    rows.read(test.id, test.at, test.score, test.offset);
  }
  return tests;
}

// An imported result may hold anything. Earlier releases stored no findings, so for their
// controller tests those of the sticks are made up here.
std::vector<wear::Finding> load_findings(Database& db, DeviceId device) {
  Rows rows = db.query(R"(
    WITH results AS MATERIALIZED (
      SELECT id, at, source, details -> '$.readings.findings' AS found,
        details ->> '$.readings.about_device' AS about_device,
        details -> ('$.readings.' || source || '.sticks') AS sticks
      FROM test_results
      WHERE device_id = ? AND kind IN ('wheel', 'switches', 'keys', 'controller', 'checkup')
        AND json_valid(details)),
    old_sticks AS MATERIALIZED (
      SELECT results.id, at, source, one.value AS stick FROM results, json_each(sticks) AS one
      WHERE one.type = 'object' AND found IS NULL),
    findings AS MATERIALIZED (
      SELECT results.id, at, source, one.value AS finding FROM results, json_each(found) AS one
      WHERE one.type = 'object' AND about_device IS 1
      UNION ALL
      SELECT id, at, source, json_set(stick, '$.fault', 'drifts',
        '$.detail', printf('it rests %d%% off centre', stick ->> 'offset'))
      FROM old_sticks
      WHERE stick ->> 'releases' >= 3 AND iif(stick ->> 'state' = 'healthy', source = 'device',
        max(stick ->> 'offset', stick ->> 'jitter') >= 8))
    SELECT printf('%s', finding ->> 'part'), printf('%s', finding ->> 'fault'),
      printf('%s', finding ->> 'state'), ifnull(CAST(finding ->> 'score' AS INTEGER), 0),
      printf('%s', finding ->> 'names'), printf('%s', finding ->> 'detail'),
      CAST(finding ->> 'dead_zone' AS INTEGER), id, at, source = 'device'
    FROM findings ORDER BY at, id)",
                       device);
  std::vector<wear::Finding> findings;
  while (rows.next()) {
    const auto part = wear::Part::named(rows.take<std::string>());
    const auto fault = from_name<wear::FaultKind>(rows.take<std::string>());
    const auto state = from_name<wear::State>(rows.take<std::string>());
    if (!part || !fault || !state) continue;
    wear::Finding& found = findings.emplace_back(wear::Finding{*part, *fault, *state});
    rows.read(found.score, found.names, found.detail, found.dead_zone, found.result, found.at,
              found.is_from_device);
    found.names = input::printable(found.names);
    found.detail = input::printable(found.detail);
  }
  return findings;
}

std::string result_details(Database& db, std::int64_t id) {
  return db.value<std::string>("SELECT details FROM test_results WHERE id = ?", id);
}

void add_result(Database& db, const TestResult& result, const std::string& details) {
  db.run(insert_into("test_results",
                     "id, device_id, kind, variant, source, at, value, verified, details"),
         result.id, result.device, result.kind, result.variant, result.source, result.at,
         result.value, result.is_verified, details);
}

void delete_result(Database& db, std::int64_t id) {
  db.run("DELETE FROM test_results WHERE id = ?", id);
}

void delete_all_results(Database& db) { db.run("DELETE FROM test_results"); }

}  // namespace detent::store
