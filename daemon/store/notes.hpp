#pragma once

#include "input/time.hpp"
#include "store/sqlite.hpp"
#include "wear/health.hpp"

namespace detent::store {

using NoteId = std::int64_t;

// The last three are Detent's question about a wheel, and the owner's yes and no.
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

  [[nodiscard]] bool is_fix() const {
    return kind == NoteKind::cleaned || kind == NoteKind::replaced;
  }
};

// Newest first.
std::vector<Note> load_notes(Database& db, DeviceId device);
void add_note(Database& db, const Note& note);

// Adds to `after` of the part's latest fix, for `wear::uses_followed_after_fix` uses.
void follow_up_fix(Database& db, DeviceId device, wear::Part part, wear::Tally tally);

}  // namespace detent::store
