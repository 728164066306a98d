#include "store/take_back.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <sstream>

#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::store {
namespace {

bool was_closed_by(const Alert& alert, const Note& replacement) {
  return alert.part == replacement.part && alert.closed_at == replacement.at;
}

std::optional<wear::JudgeMemory> unpack_judge(const std::string& packed) {
  std::istringstream text{packed};
  std::string state_name;
  std::string figures;
  wear::JudgeMemory memory;
  std::getline(text, state_name, '|');
  std::getline(text, figures, '|');
  std::getline(text, memory.detector_state, '\0');
  const auto state = from_name<wear::State>(state_name);
  if (!state || *state == wear::State::not_applicable) return std::nullopt;

  constexpr double most = 1e12;
  wear::StateReader numbers{figures};
  const auto take_count = [&numbers] { return static_cast<std::int64_t>(numbers.take(most)); };
  memory.state = *state;
  memory.recent_uses = std::max(numbers.take(most), *state == wear::State::learning ? 0.0 : 1.0);
  memory.recent_faults = numbers.take(most);
  memory.doubtful_faults = take_count();
  memory.recoveries = numbers.take_whole(1'000'000);
  for (wear::Crossing& crossing : memory.crossings)
    crossing = {numbers.take(most), {take_count(), take_count()}};
  return memory;
}

// One judge in place of the two that a replacement divided. The worse state stands, and further
// use can then mend it. Of a stick only the latest test counts.
wear::JudgeMemory rejoin(const wear::JudgeMemory& earlier, const wear::JudgeMemory& later,
                         wear::Part part) {
  const bool is_stick = wear::spec_of(part).shape == wear::Shape::stick;
  if (is_stick ? later.state != wear::State::learning
               : wear::is_faulty(later.state) && later.state >= earlier.state)
    return later;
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
  const wear::JudgeMemory earlier = judge_before(note, state.alerts);
  Note* next = neighbour_of(note, state.notes, true,
                            [](const Note& other) { return other.kind == NoteKind::replaced; });
  if (next != nullptr) {
    const wear::JudgeMemory joined = rejoin(earlier, judge_before(*next, state.alerts), note.part);
    next->judge_before = pack_judge(joined);
    next->before = wear::Judge{{}, joined}.recent();
  } else {
    state.judges[note.part] = rejoin(earlier, state.judges[note.part], note.part);
  }
  for (Alert& alert : state.alerts) {
    if (was_closed_by(alert, note))
      next != nullptr ? alert.close(Closure::replaced, next->at) : alert.reopen();
  }
}

}  // namespace

std::string pack_judge(const wear::JudgeMemory& memory) {
  std::vector<double> figures{memory.recent_uses, memory.recent_faults,
                              static_cast<double>(memory.doubtful_faults),
                              static_cast<double>(memory.recoveries)};
  for (const auto& [evidence, tally] : memory.crossings) {
    figures.insert(figures.end(),
                   {evidence, static_cast<double>(tally.uses), static_cast<double>(tally.faults)});
  }
  return fmt::format("{}|{}|{}", name_of(memory.state), wear::state_from(figures),
                     memory.detector_state);
}

// Earlier releases did not keep it, so there it is made up from the alert and the recent use.
wear::JudgeMemory judge_before(const Note& replacement, const std::vector<Alert>& alerts) {
  if (const auto kept = unpack_judge(replacement.judge_before)) return *kept;
  std::optional<wear::State> alerted;
  for (const Alert& alert : alerts) {
    if (was_closed_by(alert, replacement) && !alert.is_from_test()) alerted = alert.state;
  }
  const auto* judging = wear::spec_of(replacement.part).judging;
  wear::Judge judge{judging != nullptr ? judging->boundaries : wear::Boundaries{}};
  judge.resume(alerted, replacement.before);
  return judge.memory();
}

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
