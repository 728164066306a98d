#include "store/findings.hpp"
#include "input/text.hpp"

#include <fmt/format.h>

namespace detent::store {
namespace {

constexpr std::string_view finding_columns = R"(
  result_id, line, part, fault, state, score, controls, detail, dead_zone, off_centre, origin, uses,
  faults, uses_since, faults_since, uses_up_since, is_over)";

std::vector<KeptFinding> findings_where(Database& db, std::string_view condition, std::int64_t id) {
  std::vector<KeptFinding> all;
  Rows rows = db.query(fmt::format(R"(
    SELECT {}, at, source = 'device' FROM test_results JOIN findings ON result_id = id
    WHERE {} ORDER BY at, id)",
                                   finding_columns, condition),
                       id);
  while (rows.next()) {
    KeptFinding& kept = all.emplace_back();
    wear::Finding& found = kept.finding;
    rows.read(found.result, kept.line, found.part, found.fault, found.state, found.score,
              found.controls, found.detail, found.dead_zone, found.offset, found.origin,
              found.measured.uses, found.measured.faults, kept.use_since.uses,
              kept.use_since.faults, kept.uses_up_since, kept.is_over, found.at,
              found.is_from_device);
    found.detail = input::printable(found.detail);
  }
  return all;
}

}  // namespace

std::vector<KeptFinding> findings_on_device(Database& db, DeviceId device) {
  return findings_where(db, "device_id = ? AND about_device AND line = ''", device);
}

std::vector<KeptFinding> findings_in_result(Database& db, std::int64_t result) {
  return findings_where(db, "id = ?", result);
}

void save_finding(Database& db, const KeptFinding& kept) {
  const wear::Finding& found = kept.finding;
  db.run(fmt::format(R"(
    INSERT INTO findings ({})
    SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17
    FROM test_results WHERE id = ?1
    ON CONFLICT DO UPDATE SET uses_since = ?14, faults_since = ?15, uses_up_since = ?16, is_over = ?17
    WHERE (?17, ?14) > (is_over, uses_since))",
                     finding_columns),
         found.result, kept.line, found.part, found.fault, found.state, found.score, found.controls,
         found.detail, found.dead_zone, found.offset, found.origin, found.measured.uses,
         found.measured.faults, kept.use_since.uses, kept.use_since.faults, kept.uses_up_since,
         kept.is_over);
}

}  // namespace detent::store
