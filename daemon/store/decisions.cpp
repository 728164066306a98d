#include "store/decisions.hpp"

#include <fmt/format.h>

namespace detent::store {

std::string subject_of(const Note& note) {
  return fmt::format("note {} {} {}", note.part.name(), name_of(note.kind),
                     note.at.time_since_epoch().count());
}

std::string subject_of(const TestResult& result) {
  return fmt::format("result {} {}", result.kind, result.at.time_since_epoch().count());
}

std::vector<std::string> changed_fields(const Device& before, const Device& after) {
  std::vector<std::string> subjects;
  for_each_owned_field([&](const char* subject, auto field) {
    if (before.*field != after.*field) subjects.emplace_back(subject);
  });
  return subjects;
}

std::optional<input::UtcTime> time_of(const Decisions& decisions, const std::string& subject) {
  const auto found = decisions.find(subject);
  return found != decisions.end() ? std::optional{found->second} : std::nullopt;
}

Decisions load_decisions(Database& db, DeviceId device) {
  Decisions decisions;
  for (Rows rows = db.query("SELECT subject, at FROM decisions WHERE device_id = ?", device);
       rows.next();) {
    const auto subject = rows.take<std::string>();
    rows.read(decisions[subject]);
  }
  return decisions;
}

void add_decision(Database& db, DeviceId device, const Decision& decision) {
  db.run(
      "INSERT INTO decisions SELECT id, ?2, ?3 FROM devices WHERE id = ?1 "
      "ON CONFLICT DO UPDATE SET at = max(at + 1, ?3)",
      device, decision.first, decision.second);
}

void note_deleted(Database& db, const TestResult& result, input::UtcTime now) {
  if (result.device) return add_decision(db, *result.device, {subject_of(result), now});
  db.run("REPLACE INTO deleted_results VALUES (?)", subject_of(result));
}

bool was_deleted(Database& db, const TestResult& result) {
  return db.value<bool>(R"(
    SELECT 1 FROM decisions WHERE device_id = ?1 AND subject = ?2
    UNION ALL SELECT 1 FROM deleted_results WHERE subject = ?2)",
                        result.device, subject_of(result));
}

void merge_decision(Database& db, DeviceId device, const Decision& decision) {
  db.run("INSERT INTO decisions VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET at = max(at, ?3)",
         device, decision.first, decision.second);
}

}  // namespace detent::store
