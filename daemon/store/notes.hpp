#pragma once

#include "input/time.hpp"
#include "store/sqlite.hpp"
#include "wear/health.hpp"

namespace detent::store {

using NoteId = std::int64_t;

// The last three are Detent's question about a part, and the owner's yes and no.
enum class NoteKind : std::uint8_t { note, cleaned, replaced, asked, confirmed, denied };
constexpr auto names_of(NoteKind /*tag*/) {
  return names("note", "cleaned", "replaced", "asked", "confirmed", "denied");
}

struct Note {
  NoteId id = 0;
  DeviceId device = 0;
  wear::Part part{};
  NoteKind kind{};
  std::string text;
  input::UtcTime at;
  wear::Tally before;
  wear::Tally after;
  std::string judge_before;  // of a replacement; see take_back.hpp
  // Of a question or an answer: what it is about, and the worst state of the part's alert then.
  wear::FaultKind fault;
  wear::State state = wear::State::healthy;

  [[nodiscard]] bool is_answer() const {
    return kind == NoteKind::confirmed || kind == NoteKind::denied;
  }
  [[nodiscard]] bool is_fix() const {
    return kind == NoteKind::cleaned || kind == NoteKind::replaced;
  }
};

// Newest first.
std::vector<Note> load_notes(Database& db, DeviceId device);
void save_note(Database& db, const Note& note);
void delete_note(Database& db, NoteId note);

}  // namespace detent::store
