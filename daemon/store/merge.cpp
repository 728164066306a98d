#include "store/merge.hpp"

#include <algorithm>
#include <tuple>

#include "store/judge_text.hpp"
#include "wear/rate.hpp"

namespace detent::store {
namespace {

using wear::Part;

// The later decision stands. With none, as in the history of an earlier release, what is set here
// stays and the rest is filled in.
void merge_device(DeviceState& our_side, const DeviceState& their_side) {
  Device& ours = our_side.device;
  const Device& theirs = their_side.device;
  // Recovery makes these up where they were lost.
  if (ours.description.name == recovered_device) {
    ours.description = theirs.description;
    for_each_owned_field([&](const char* /*subject*/, auto field) { ours.*field = theirs.*field; });
  }
  if (!theirs.identities.empty()) std::erase(ours.identities, input::Identity{});
  for (const input::Identity& identity : theirs.identities) {
    if (std::ranges::count(ours.identities, identity) == 0) ours.identities.push_back(identity);
  }
  ours.first_seen = std::min(ours.first_seen, theirs.first_seen);
  ours.last_seen = std::max(ours.last_seen, theirs.last_seen);
  if (!ours.polling_hz) ours.polling_hz = theirs.polling_hz;
  for_each_owned_field([&](const char* subject, auto field) {
    const auto our_time = time_of(our_side.decisions, subject);
    if (time_of(their_side.decisions, subject) > our_time || (!our_time && !(ours.*field)))
      ours.*field = theirs.*field;
  });
}

// The place of the part's latest fix that ends what was known before it. A replacement does so at
// once, but a cleaning proves nothing until the part has been used for long.
std::optional<std::size_t> last_fresh_start(const DeviceState& side, Part part) {
  std::optional<std::size_t> last;
  for (std::size_t i = 0; i < side.notes.size(); ++i) {
    const Note& note = side.notes[i];
    const bool is_fresh_start =
        note.kind == NoteKind::replaced ||
        (note.kind == NoteKind::cleaned && note.after.uses >= wear::uses_followed_after_fix);
    if (note.part == part && is_fresh_start && (!last || note.at > side.notes[*last].at)) last = i;
  }
  return last;
}

// This side's latest fresh start of the part, provided that the other side has seen no fault and no
// fresh start since then. Otherwise null.
Note* fix_that_outdates(DeviceState& side, const DeviceState& other, Part part,
                        bool other_knows_more) {
  const auto place = last_fresh_start(side, part);
  if (!place) return nullptr;
  Note& fix = side.notes[*place];
  const auto rival = last_fresh_start(other, part);
  const auto faults = other.faults_until.find(part);
  const bool has_later_faults =
      other_knows_more && faults != other.faults_until.end() && faults->second > fix.at;
  const bool has_later_alert = std::ranges::any_of(other.alerts, [&](const Alert& alert) {
    return alert.part == part && alert.escalated_at.value_or(alert.raised_at) > fix.at;
  });
  const bool is_latest = !rival || other.notes[*rival].at < fix.at;
  return is_latest && !has_later_faults && !has_later_alert ? &fix : nullptr;
}

bool is_worse(const wear::JudgeMemory& one, const wear::JudgeMemory& other) {
  return std::pair{one.state, one.recent_faults * other.recent_uses} >
         std::pair{other.state, other.recent_faults * one.recent_uses};
}

// So that the verdict returns if the replacement turns out to be a mistake.
void remember_outdated(Note& fix, const wear::JudgeMemory& outdated) {
  if (fix.kind == NoteKind::replaced && outdated.state > unpack_judge(fix.judge_before).state)
    fix.judge_before = pack_judge(without_suspects(fix.part, outdated));
}

// The side that knows more decides. If each knows something that the other does not, the worse
// does, unless a fix has outdated it.
wear::JudgeMemory merge_judge(DeviceState& ours, DeviceState& theirs, Part part,
                              wear::Tally new_use) {
  const wear::JudgeMemory& their = theirs.judges.at(part);
  const wear::JudgeMemory our =
      ours.judges.contains(part) ? ours.judges.at(part) : wear::JudgeMemory{};
  wear::Tally lifetime = our.lifetime;
  lifetime += new_use;
  const bool they_know_more = new_use.uses > 0;
  const bool we_know_more = lifetime.uses > their.lifetime.uses;
  bool is_theirs = they_know_more == we_know_more ? is_worse(their, our) : they_know_more;
  // A judge that was lost to damage has its totals and nothing else.
  if (our.state == wear::State::learning && our.recent_uses == 0) is_theirs = true;
  if (Note* our_fix = fix_that_outdates(ours, theirs, part, they_know_more)) {
    is_theirs = false;
    if (they_know_more) remember_outdated(*our_fix, their);
  } else if (Note* their_fix = fix_that_outdates(theirs, ours, part, we_know_more)) {
    is_theirs = true;
    if (we_know_more) remember_outdated(*their_fix, our);
  }

  wear::JudgeMemory merged = is_theirs || !ours.judges.contains(part) ? their : our;
  merged.lifetime = lifetime;
  if (merged.detector_state.empty() && merged.state != wear::State::learning)
    merged.detector_state = our.detector_state;
  return merged;
}

// The same alert, as each side has it.
void merge_alert(Alert& ours, const Alert& theirs) {
  const auto cause = [](auto& one) {
    return std::tie(one.state, one.grounds, one.escalated_at, one.fault, one.origin, one.controls);
  };
  const auto answer = [](auto& one) {
    return std::tie(one.answer, one.answered_at, one.answered_state, one.snoozed_until);
  };
  const auto closure = [](auto& one) {
    return std::tie(one.status, one.closed_at, one.closed_because);
  };
  if (theirs.state > ours.state) {
    cause(ours) = cause(theirs);
    ours.notified_state = theirs.state;
  }
  // The answers in a version 1 export have no times.
  if (theirs.answered_at > ours.answered_at ||
      (!ours.answered_at && ours.answer == AlertStatus::open))
    answer(ours) = answer(theirs);
  if (theirs.is_closed() && !ours.is_closed()) closure(ours) = closure(theirs);
}

void merge_notes(std::vector<Note>& ours, const std::vector<Note>& theirs) {
  std::map<std::tuple<input::UtcTime, Part, NoteKind, std::string>, std::size_t> places;
  for (std::size_t i = 0; i < ours.size(); ++i)
    places[{ours[i].at, ours[i].part, ours[i].kind, ours[i].text}] = i;
  for (const Note& note : theirs) {
    const auto known = places.find({note.at, note.part, note.kind, note.text});
    if (known == places.end()) {
      ours.push_back(note);
    } else if (note.after.uses > ours[known->second].after.uses) {
      ours[known->second].after = note.after;
    }
  }
}

}  // namespace

Device merged_entry(Device kept, const Device& gone) {
  kept.ignored = kept.ignored || gone.ignored;
  kept.retired = kept.retired && gone.retired;
  // A date and a length belong together, or the warranty would end on a day that neither had.
  if (!kept.warranty_end() &&
      (gone.warranty_end() || (!kept.purchased_on && !kept.warranty_months)))
    std::tie(kept.purchased_on, kept.warranty_months) =
        std::tie(gone.purchased_on, gone.warranty_months);
  if (!kept.rated_presses) kept.rated_presses = gone.rated_presses;
  return kept;
}

Merged merge(DeviceState ours, DeviceState theirs, const std::map<Part, wear::Tally>& new_use) {
  merge_device(ours, theirs);
  for (const auto& [part, memory] : theirs.judges) {
    const auto use = new_use.find(part);
    const wear::JudgeMemory merged =
        merge_judge(ours, theirs, part, use != new_use.end() ? use->second : wear::Tally{});
    ours.judges[part] = merged;
  }
  merge_notes(ours.notes, theirs.notes);

  // An alert is known again by its part and its time. Those of keys can share an hour.
  std::multimap<std::pair<Part, input::UtcTime>, std::size_t> unmatched;
  for (std::size_t i = 0; i < ours.alerts.size(); ++i)
    unmatched.emplace(std::pair{ours.alerts[i].part, ours.alerts[i].raised_at}, i);
  std::vector<std::size_t> places;
  for (const Alert& alert : theirs.alerts) {
    const std::pair key{alert.part, alert.raised_at};
    if (const auto same = unmatched.lower_bound(key);
        same != unmatched.end() && same->first == key) {
      merge_alert(ours.alerts[places.emplace_back(same->second)], alert);
      unmatched.erase(same);
    } else {
      places.push_back(ours.alerts.size());
      ours.alerts.emplace_back(alert).notified_state = alert.state;
    }
  }
  for (const auto& [subject, at] : theirs.decisions)
    ours.decisions[subject] = std::max(ours.decisions[subject], at);
  return {std::move(ours), std::move(places)};
}

}  // namespace detent::store
