#include "store/notes.hpp"

namespace detent::store {
namespace {

constexpr const char* note_columns =
    "id, device_id, part, kind, text, at, uses_before, faults_before, uses_after, faults_after, "
    "judge_before, fault, state";

}  // namespace

std::vector<Note> load_notes(Database& db, DeviceId device) {
  std::vector<Note> notes;
  Rows rows = db.query(std::string{"SELECT "} + note_columns +
                           " FROM notes WHERE device_id = ? ORDER BY at DESC, id DESC",
                       device);
  while (rows.next()) {
    Note& note = notes.emplace_back();
    rows.read(note.id, note.device, note.part, note.kind, note.text, note.at, note.before.uses,
              note.before.faults, note.after.uses, note.after.faults, note.judge_before, note.fault,
              note.state);
  }
  return notes;
}

void save_note(Database& db, const Note& note) {
  db.run(insert_into("notes", note_columns, "REPLACE"), note.id, note.device, note.part, note.kind,
         note.text, note.at, note.before.uses, note.before.faults, note.after.uses,
         note.after.faults, note.judge_before, note.fault, note.state);
}

void delete_note(Database& db, NoteId note) { db.run("DELETE FROM notes WHERE id = ?", note); }

}  // namespace detent::store
