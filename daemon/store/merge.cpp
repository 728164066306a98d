#include "store/merge.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "store/take_back.hpp"
#include "wear/rate.hpp"

namespace detent::store {
namespace {

using wear::Part;

// The later decision stands. With none, as in the history of an earlier release, what is set here
// stays and the rest is filled in.
void merge_device(DeviceState& our_side, const DeviceState& their_side) {
  Device& ours = our_side.device;
  const Device& theirs = their_side.device;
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

// That fix of this side, if all that only the other side knows of the part's wear is older.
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
void remember_outdated(Note& fix, const DeviceState& side, const wear::JudgeMemory& outdated) {
  if (fix.kind == NoteKind::replaced && outdated.state > judge_before(fix, side.alerts).state)
    fix.judge_before = pack_judge(outdated);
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
  if (Note* our_fix = fix_that_outdates(ours, theirs, part, they_know_more)) {
    is_theirs = false;
    if (they_know_more) remember_outdated(*our_fix, ours, their);
  } else if (Note* their_fix = fix_that_outdates(theirs, ours, part, we_know_more)) {
    is_theirs = true;
    if (we_know_more) remember_outdated(*their_fix, theirs, our);
  }

  wear::JudgeMemory merged = is_theirs || !ours.judges.contains(part) ? their : our;
  merged.lifetime = lifetime;
  if (merged.detector_state.empty() && merged.state != wear::State::learning)
    merged.detector_state = our.detector_state;
  return merged;
}

// Whether their status of an alert stands, where both sides have it open in the same state.
bool is_answered_later(const DeviceState& ours, const DeviceState& theirs, const Alert& our,
                       const Alert& their, input::UtcTime now) {
  const auto our_time = time_of(ours.decisions, subject_of(our));
  const auto their_time = time_of(theirs.decisions, subject_of(their));
  if (our_time || their_time) return their_time > our_time;
  return our.status == AlertStatus::open && their.snoozed_until.value_or(now) >= now;
}

// The same alert, as each side has it. Whether it stays open is left to `settle_alerts`.
void merge_alert(Alert& ours, const Alert& theirs, bool is_faulty, bool is_their_answer_later) {
  const bool has_escalated = theirs.state > ours.state;
  if (has_escalated) {
    std::tie(ours.state, ours.grounds, ours.escalated_at, ours.culprits, ours.notified_state) =
        std::tie(theirs.state, theirs.grounds, theirs.escalated_at, theirs.culprits, theirs.state);
  }
  if (ours.status == AlertStatus::closed) return;
  const bool is_answered = is_their_answer_later && theirs.state == ours.state;
  if (theirs.status == AlertStatus::closed ? is_faulty : !has_escalated && !is_answered) return;
  std::tie(ours.status, ours.snoozed_until, ours.closed_at, ours.closed_because) =
      std::tie(theirs.status, theirs.snoozed_until, theirs.closed_at, theirs.closed_because);
}

bool needs_alert(const DeviceState& state, Part part) {
  const auto judge = state.judges.find(part);
  return !state.device.retired && judge != state.judges.end() && is_faulty(judge->second.state);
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

// An open one is preferred, then the worst; failing those, the latest is opened again.
void settle_alerts(DeviceState& state, Part part, input::UtcTime now) {
  const auto rank = [part](const Alert& alert) {
    const bool is_open = alert.status != AlertStatus::closed;
    return std::tuple{alert.part == part, is_open, is_open ? alert.state : wear::State{},
                      alert.raised_at};
  };
  const Alert* kept = nullptr;
  if (needs_alert(state, part)) {
    const wear::JudgeMemory& judge = state.judges.at(part);
    if (std::ranges::count(state.alerts, part, &Alert::part) == 0)
      state.alerts.push_back({.part = part, .grounds = judge.lifetime, .raised_at = now});
    Alert& alert = *std::ranges::max_element(state.alerts, {}, rank);
    if (alert.status == AlertStatus::closed) alert.reopen();
    alert.state = std::max(alert.state, judge.state);
    kept = &alert;
  } else if (!state.device.retired && std::ranges::count(state.alerts, part, &Alert::part) > 0) {
    // Only a judge can say that a part has recovered, and it knows nothing of what a test found.
    const Alert& alert = *std::ranges::max_element(state.alerts, {}, rank);
    if (!state.judges.contains(part) || alert.is_from_test()) kept = &alert;
  }
  for (Alert& alert : state.alerts) {
    if (alert.part == part && alert.status != AlertStatus::closed && &alert != kept)
      alert.close(state.device.retired ? Closure::replaced : Closure::merged, now);
  }
}

Device merged_entry(Device kept, const Device& gone) {
  kept.ignored = kept.ignored || gone.ignored;
  kept.retired = kept.retired && gone.retired;
  if (!kept.purchased_on) kept.purchased_on = gone.purchased_on;
  if (!kept.warranty_months) kept.warranty_months = gone.warranty_months;
  if (!kept.rated_presses) kept.rated_presses = gone.rated_presses;
  return kept;
}

Merged merge(DeviceState ours, DeviceState theirs, const std::map<Part, wear::Tally>& new_use,
             input::UtcTime now) {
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
      Alert& our = ours.alerts[places.emplace_back(same->second)];
      merge_alert(our, alert, needs_alert(ours, alert.part),
                  is_answered_later(ours, theirs, our, alert, now));
      unmatched.erase(same);
    } else {
      places.push_back(ours.alerts.size());
      ours.alerts.emplace_back(alert).notified_state = alert.state;
    }
  }
  std::set<Part> parts;
  for (const auto& [part, memory] : ours.judges) parts.insert(part);
  for (const Alert& alert : ours.alerts) parts.insert(alert.part);
  for (const Part part : parts) settle_alerts(ours, part, now);
  for (const auto& [subject, at] : theirs.decisions)
    ours.decisions[subject] = std::max(ours.decisions[subject], at);
  return {std::move(ours), std::move(places)};
}

}  // namespace detent::store
