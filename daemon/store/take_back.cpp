#include "store/take_back.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "store/judge_text.hpp"
#include "wear/rate.hpp"

namespace detent::store {
namespace {

// One judge in place of the two that a replacement divided. The worse state stands, and further
// use can then mend it.
wear::JudgeMemory rejoin(const wear::JudgeMemory& earlier, const wear::JudgeMemory& later) {
  if (wear::is_faulty(later.state) && later.state >= earlier.state) return later;
  wear::JudgeMemory joined = earlier;
  joined.state = std::max(earlier.state, later.state);
  joined.lifetime = later.lifetime;
  joined.recent_uses += later.recent_uses;
  joined.recent_faults += later.recent_faults;
  return joined;
}

// The nearest entry for the same part that `is_wanted`, before or after this one. Or null.
Note* neighbour_of(const Note& note, std::vector<Note>& notes, bool is_after,
                   const auto& is_wanted) {
  const auto comes_first = [is_after](const Note& a, const Note& b) {
    return is_after ? std::pair{a.at, a.id} < std::pair{b.at, b.id}
                    : std::pair{a.at, a.id} > std::pair{b.at, b.id};
  };
  Note* nearest = nullptr;
  for (Note& other : notes) {
    if (other.part == note.part && is_wanted(other) && comes_first(note, other) &&
        (nearest == nullptr || comes_first(other, *nearest)))
      nearest = &other;
  }
  return nearest;
}

// If the part was replaced again later, that replacement takes over what this one ended.
void take_back_replacement(DeviceState& state, const Note& note) {
  const wear::JudgeMemory earlier = unpack_judge(note.judge_before);
  Note* next = neighbour_of(note, state.notes, true,
                            [](const Note& other) { return other.kind == NoteKind::replaced; });
  if (next != nullptr) {
    const wear::JudgeMemory joined = rejoin(earlier, unpack_judge(next->judge_before));
    next->judge_before = pack_judge(joined);
    next->before = wear::Judge{{}, joined}.recent();
  } else {
    state.judges[note.part] = rejoin(earlier, state.judges[note.part]);
  }
}

}  // namespace

void take_back(DeviceState& state, std::size_t note) {
  const Note gone = state.notes.at(note);
  state.notes.erase(state.notes.begin() + static_cast<std::ptrdiff_t>(note));
  if (!gone.is_fix()) return;
  if (gone.kind == NoteKind::replaced) take_back_replacement(state, gone);
  Note* previous = neighbour_of(gone, state.notes, false, std::mem_fn(&Note::is_fix));
  if (previous != nullptr && previous->after.uses < wear::uses_followed_after_fix)
    previous->after += gone.after;
}

}  // namespace detent::store
