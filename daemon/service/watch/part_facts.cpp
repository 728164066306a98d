#include "service/watch/part_facts.hpp"

#include <map>
#include <ranges>

#include "wear/faults.hpp"
#include "wear/rate.hpp"

namespace detent::service {
namespace {

using wear::Finding;
using wear::Origin;

constexpr std::chrono::days time_to_ask_again{365};
// Counted among the recent uses. A knock or a late link now and then makes fewer.
constexpr std::int64_t faults_of_a_new_kind = 3;

// Whether `later` may make the verdict of `earlier` milder.
bool can_undo(const Finding& later, const Finding& earlier) {
  if (earlier.origin == Origin::long_test && earlier.is_from_device) return false;
  if (later.origin == Origin::resting && earlier.origin != Origin::resting) return false;
  return later.is_from_device || !earlier.is_from_device;
}

// The owner's last word on each kind of fault, since the part was last replaced.
struct LastWord {
  const Note* answer = nullptr;
  bool was_cleaned_since = false;
};

std::map<wear::FaultKind, LastWord> last_words_in(const std::vector<Note>& log) {
  std::map<wear::FaultKind, LastWord> words;
  bool was_cleaned = false;
  for (const Note& note : std::views::reverse(log)) {
    if (note.kind == NoteKind::replaced) break;
    was_cleaned = was_cleaned || note.kind == NoteKind::cleaned;
    if (note.is_answer()) words.try_emplace(note.fault, LastWord{&note, was_cleaned});
  }
  return words;
}

void apply_answers(wear::Health& health, wear::Tally recent_use, const std::vector<Note>& log,
                   input::UtcTime now) {
  std::vector<wear::FaultInUse> open = health.doubts;
  std::optional<wear::FaultInUse> confirmed;
  for (const auto& [kind, word] : last_words_in(log)) {
    const auto doubt = std::ranges::find(open, kind, &wear::FaultInUse::kind);
    const bool is_in_doubt = doubt != open.end();
    if (word.answer->kind == NoteKind::confirmed) {
      if (is_in_doubt || !word.was_cleaned_since)
        confirmed = is_in_doubt ? *doubt : wear::FaultInUse{kind};
    } else if (now - word.answer->at >= time_to_ask_again ||
               (kind == wear::FaultKind::jumps &&
                recent_use.faults - word.answer->before.faults >= faults_of_a_new_kind)) {
      continue;
    }
    if (is_in_doubt) open.erase(doubt);
  }
  health.asks_about = confirmed.value_or(open.empty() ? wear::FaultInUse{} : open.front());
  health.question = confirmed      ? wear::Question::confirmed
                    : open.empty() ? wear::Question::none
                                   : wear::Question::open;
}

// A finding that cannot tell a fault from the hand is a doubt, if it saw the same thing three times
// and is the latest of its kind.
void add_found_doubts(wear::Health& health, const PartFacts& facts) {
  constexpr std::int64_t fewest_sightings = 3;
  const Note* replacement = facts.latest({NoteKind::replaced});
  std::map<wear::FaultKind, bool> in_doubt;
  for (const KeptFinding& kept : facts.findings) {
    const Finding& found = kept.finding;
    if (replacement != nullptr && found.at <= replacement->at) continue;
    const bool is_unsure = found.state == wear::State::learning;
    if (!is_unsure || found.measured.faults >= fewest_sightings) in_doubt[found.fault] = is_unsure;
  }
  for (const auto& [kind, is_in_doubt] : in_doubt) {
    const wear::FaultSpec* row = wear::spec_of(health.part, kind);
    if (is_in_doubt && row != nullptr && !row->question.headline.empty() &&
        std::ranges::count(health.doubts, kind, &wear::FaultInUse::kind) == 0)
      health.doubts.push_back({kind});
  }
}

}  // namespace

const Note* PartFacts::latest(std::initializer_list<NoteKind> kinds) const {
  const auto found = std::ranges::find_first_of(log.rbegin(), log.rend(), kinds.begin(),
                                                kinds.end(), {}, &Note::kind);
  return found != log.rend() ? &*found : nullptr;
}

std::vector<Finding> PartFacts::standing() const {
  const Note* replacement = latest({NoteKind::replaced});
  std::map<wear::FaultKind, const Finding*> kinds;
  for (const KeptFinding& kept : findings) {
    const Finding& found = kept.finding;
    if (found.state < wear::State::healthy ||
        (replacement != nullptr && found.at <= replacement->at))
      continue;
    const Finding*& known = kinds[found.fault];
    if (kept.is_over || is_disproved(kept)) {
      known = nullptr;
    } else if (known == nullptr || found.state >= known->state || can_undo(found, *known)) {
      known = &found;
    }
  }
  std::vector<Finding> all;
  for (const auto& [kind, found] : kinds) {
    if (found != nullptr) all.push_back(*found);
  }
  return all;
}

bool is_disproved(const KeptFinding& kept) {
  const Finding& found = kept.finding;
  const wear::Tally use = kept.use_since;
  const wear::FaultSpec* row = use.uses > 0 ? wear::spec_of(found.part, found.fault) : nullptr;
  if (row == nullptr || !row->disproving_uses || use.uses < *row->disproving_uses) return false;
  const wear::PartSpec& spec = wear::spec_of(found.part);
  // A wheel may be dead in only one direction.
  if (found.fault == wear::FaultKind::dead) {
    return spec.shape != wear::Shape::wheel ||
           std::min(kept.uses_up_since, use.uses - kept.uses_up_since) >= *row->disproving_uses;
  }
  return spec.judging == nullptr ||
         wear::rate_of(use).value < spec.judging->boundaries[0].worsens_above;
}

wear::Health health_from(wear::Health in_use, wear::Tally recent_use, const PartFacts& facts,
                         input::UtcTime now) {
  if (!wear::is_faulty(in_use.state)) add_found_doubts(in_use, facts);
  if ((in_use.state != wear::State::not_applicable || !in_use.doubts.empty()) &&
      !wear::is_faulty(in_use.state))
    apply_answers(in_use, recent_use, facts.log, now);
  const wear::PartSpec& spec = wear::spec_of(in_use.part);
  std::vector<Finding> believed = facts.standing();
  // What is not judged in use sends by design what a worn part would. It can still be dead.
  if (!in_use.is_judged && spec.judging != nullptr) {
    std::erase_if(believed, [](const Finding& found) {
      return found.fault == wear::usual_fault_of(found.part)->fault;
    });
  }
  if (spec.shape == wear::Shape::stick) {
    for (const KeptFinding& kept : facts.findings) {
      if (kept.finding.state != wear::State::learning) in_use.lifetime += kept.finding.measured;
    }
  }
  return wear::with_findings(std::move(in_use), believed);
}

}  // namespace detent::service
