#include "store/merge.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace detent::store {
namespace {

using wear::Part;

// Where both sides have a value that the user entered, ours is kept.
void merge_device(Device& ours, const Device& theirs) {
  for (const input::Identity& identity : theirs.identities) {
    if (std::ranges::count(ours.identities, identity) == 0) ours.identities.push_back(identity);
  }
  ours.first_seen = std::min(ours.first_seen, theirs.first_seen);
  ours.last_seen = std::max(ours.last_seen, theirs.last_seen);
  for (bool Device::*flag : {&Device::muted, &Device::ignored, &Device::retired})
    ours.*flag = ours.*flag || theirs.*flag;
  const auto fill = [&](auto field) {
    if (!(ours.*field)) ours.*field = theirs.*field;
  };
  fill(&Device::nickname);
  fill(&Device::purchased_on);
  fill(&Device::warranty_months);
  fill(&Device::rated_presses);
  fill(&Device::polling_hz);
}

std::optional<input::UtcTime> last_fix(const DeviceState& side, Part part) {
  std::optional<input::UtcTime> last;
  for (const Note& note : side.notes) {
    if (note.part == part && note.is_fix()) last = std::max(last, std::optional{note.at});
  }
  return last;
}

// Whether the part was fixed on one side, and all that the other knows of its wear is older.
bool is_fixed_on(const DeviceState& side, const DeviceState& other, Part part) {
  const auto fixed = last_fix(side, part);
  return fixed > last_fix(other, part) &&
         std::ranges::none_of(other.alerts, [&](const Alert& alert) {
           return alert.part == part && alert.escalated_at.value_or(alert.raised_at) > *fixed;
         });
}

// The side that knows more decides. If each knows something that the other does not, the worse
// does.
wear::JudgeMemory merge_judge(const DeviceState& ours, const DeviceState& theirs, Part part,
                              wear::Tally new_use) {
  const wear::JudgeMemory& their = theirs.judges.at(part);
  const wear::JudgeMemory our =
      ours.judges.contains(part) ? ours.judges.at(part) : wear::JudgeMemory{};
  wear::Tally lifetime = our.lifetime;
  lifetime += new_use;
  const bool they_know_more = new_use.uses > 0;
  const bool we_know_more = lifetime.uses > their.lifetime.uses;
  bool is_theirs = they_know_more == we_know_more ? their.state > our.state : they_know_more;
  if (is_fixed_on(ours, theirs, part)) is_theirs = false;
  if (is_fixed_on(theirs, ours, part)) is_theirs = true;

  wear::JudgeMemory merged = is_theirs ? their : our;
  merged.lifetime = lifetime;
  if (merged.detector_state.empty()) merged.detector_state = our.detector_state;
  return merged;
}

// The same alert, as each side has it. Whether it stays open is left to `settle_alerts`.
void merge_alert(Alert& ours, const Alert& theirs, bool is_faulty) {
  const bool has_escalated = theirs.state > ours.state;
  if (has_escalated) {
    std::tie(ours.state, ours.grounds, ours.escalated_at, ours.culprits, ours.notified_state) =
        std::tie(theirs.state, theirs.grounds, theirs.escalated_at, theirs.culprits, theirs.state);
  }
  if (ours.status == AlertStatus::closed) return;
  const bool is_answered = ours.status == AlertStatus::open && theirs.state == ours.state;
  if (theirs.status == AlertStatus::closed ? is_faulty : !has_escalated && !is_answered) return;
  std::tie(ours.status, ours.snoozed_until, ours.closed_at, ours.closed_because) =
      std::tie(theirs.status, theirs.snoozed_until, theirs.closed_at, theirs.closed_because);
}

bool needs_alert(const DeviceState& state, Part part) {
  const auto judge = state.judges.find(part);
  return !state.device.retired && judge != state.judges.end() && is_faulty(judge->second.state);
}

// Leaves a faulty part with exactly one alert that is not closed, and any other part with none. An
// open one is preferred, then the worst; failing those, the latest is opened again.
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

Merged merge(DeviceState ours, const DeviceState& theirs,
             const std::map<Part, wear::Tally>& new_use, input::UtcTime now) {
  merge_device(ours.device, theirs.device);
  for (const auto& [part, memory] : theirs.judges) {
    const auto use = new_use.find(part);
    ours.judges[part] =
        merge_judge(ours, theirs, part, use != new_use.end() ? use->second : wear::Tally{});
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
      merge_alert(ours.alerts[places.emplace_back(same->second)], alert,
                  needs_alert(ours, alert.part));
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
  return {std::move(ours), std::move(places)};
}

}  // namespace detent::store
