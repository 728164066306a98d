#include "store/notes.hpp"

#include "wear/rate.hpp"

namespace detent::store {
namespace {

constexpr const char* note_columns =
    "id, device_id, part, kind, text, at, uses_before, faults_before, uses_after, faults_after, "
    "judge_before";

}  // namespace

std::vector<Note> load_notes(Database& db, DeviceId device) {
  std::vector<Note> notes;
  Rows rows = db.query(std::string{"SELECT "} + note_columns +
                           " FROM notes WHERE device_id = ? ORDER BY at DESC, id DESC",
                       device);
  while (rows.next()) {
    Note& note = notes.emplace_back();
    rows.read(note.id, note.device, note.part, note.kind, note.text, note.at, note.before.uses,
              note.before.faults, note.after.uses, note.after.faults, note.judge_before);
  }
  return notes;
}

void add_note(Database& db, const Note& note) {
  db.run(insert_into("notes", note_columns, "REPLACE"), note.id, note.device, note.part, note.kind,
         note.text, note.at, note.before.uses, note.before.faults, note.after.uses,
         note.after.faults, note.judge_before);
}

void follow_up_fix(Database& db, DeviceId device, wear::Part part, wear::Tally tally) {
  db.run(R"(
    UPDATE notes SET uses_after = uses_after + ?, faults_after = faults_after + ?
    WHERE id = (SELECT id FROM notes WHERE device_id = ? AND part = ?
                AND kind IN ('cleaned', 'replaced')
                ORDER BY at DESC, id DESC LIMIT 1)
      AND uses_after < ?)",
         tally.uses, tally.faults, device, part, wear::uses_followed_after_fix);
}

}  // namespace detent::store
