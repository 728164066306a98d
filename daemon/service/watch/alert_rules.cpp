#include "service/watch/alert_rules.hpp"

#include "wear/faults.hpp"

namespace detent::service {
namespace {

using wear::Origin;
using wear::State;

void close_alert(Alert& alert, Closure reason, input::UtcTime at) {
  alert.status = AlertStatus::closed;
  alert.closed_at = at;
  alert.closed_because = reason;
}

// Everyday use has measured for longer, so it leads unless a test found the part worse.
void take_cause(Alert& alert, const PartStanding& part) {
  const wear::Health& health = part.health;
  alert.state = health.state;
  if (health.state_in_use == health.state) {
    const auto faults = wear::known_faults(health);
    const wear::FaultInUse lead = faults.empty() ? wear::FaultInUse{} : faults.front();
    std::tie(alert.origin, alert.fault, alert.controls, alert.grounds) =
        std::tuple{Origin::use, lead.kind, lead.keys, part.grounds};
  } else {
    const wear::Finding& worst = health.findings.front();
    std::tie(alert.origin, alert.fault, alert.controls, alert.grounds) =
        std::tie(worst.origin, worst.fault, worst.controls, worst.measured);
  }
}

// The replacement that came after the alert last got worse, if there is one.
std::optional<input::UtcTime> replaced_at(const Alert& alert, const PartStanding& part) {
  for (const Note& note : part.facts.log) {
    if (note.kind == NoteKind::replaced && note.at >= alert.escalated_at.value_or(alert.raised_at))
      return note.at;
  }
  return part.retired_at;
}

// A part has not recovered just because it cannot be judged, as after damage to its judge, or
// where only a later release knows it or its fault.
bool may_still_hold(const Alert& alert, const PartStanding& part) {
  if (replaced_at(alert, part)) return false;
  return alert.origin == Origin::use ? part.health.state_in_use < State::healthy
                                     : wear::spec_of(alert.part, alert.fault) == nullptr;
}

// Of several, as after a merge, the one that stays.
Alert* current_among(std::vector<Alert>& alerts, const PartStanding& part) {
  const auto rank = [&part](const Alert& alert) {
    return std::tuple{!alert.is_closed(), !replaced_at(alert, part), alert.state, alert.raised_at};
  };
  const auto best = std::ranges::max_element(alerts, {}, rank);
  return best != alerts.end() && !best->is_closed() ? &*best : nullptr;
}

// What the owner does measures nothing, so a fault that it brings is an old one coming back.
Alert& bring_up(std::vector<Alert>& alerts, const PartStanding& part, const FactsChanged& change) {
  if (change.by == FactsChanged::By::owner && !alerts.empty()) {
    Alert& last = *std::ranges::max_element(alerts, {}, [](const Alert& alert) {
      return std::tuple{alert.closed_because != Closure::merged, alert.closed_at, alert.raised_at};
    });
    last.closed_at.reset();
    last.closed_because.reset();
    return last;
  }
  Alert& fresh = alerts.emplace_back(Alert{
      .part = part.health.part, .raised_at = hour_only_for_keys(part.health.part, change.at)});
  take_cause(fresh, part);
  return fresh;
}

AlertStatus status_of(const Alert& alert, const PartStanding& part) {
  const State state = part.health.state;
  if (is_owners_doing(alert, state, part.facts) &&
      alert.answered_at <= part.facts.latest({NoteKind::denied})->at)
    return AlertStatus::acknowledged;
  const bool is_outgrown =
      alert.answer == AlertStatus::acknowledged && state > alert.answered_state;
  return is_outgrown ? AlertStatus::open : alert.answer;
}

}  // namespace

void reconcile(std::vector<Alert>& alerts, const PartStanding& part, const FactsChanged& change) {
  const wear::Health& health = part.health;
  const bool is_judges_news = change.judged == health.part;
  const input::UtcTime at = hour_only_for_keys(health.part, change.at);
  Alert* kept = current_among(alerts, part);
  const bool had_several = std::ranges::count(alerts, false, &Alert::is_closed) > 1;
  if (wear::is_faulty(health.state) && !part.retired_at) {
    if (kept == nullptr) kept = &bring_up(alerts, part, change);
    const bool is_borne_out = is_judges_news && kept->origin != Origin::use &&
                              health.state_in_use == kept->state && health.state == kept->state;
    if (health.state > kept->state) kept->escalated_at = at;
    if (health.state > kept->state || is_borne_out) take_cause(*kept, part);
  } else if (kept != nullptr && !may_still_hold(*kept, part)) {
    kept = nullptr;
  }
  for (Alert& alert : alerts) {
    if (&alert == kept) {
      alert.status = status_of(alert, part);
    } else if (alert.is_closed()) {
      continue;
    } else if (const auto replaced = replaced_at(alert, part); replaced && !is_judges_news) {
      close_alert(alert, Closure::replaced, *replaced);
    } else {
      close_alert(alert, had_several ? Closure::merged : Closure::recovered,
                  is_judges_news ? at : change.at);
    }
  }
}

bool is_owners_doing(const Alert& alert, State now, const PartFacts& facts) {
  const Note* word = facts.latest({NoteKind::denied, NoteKind::confirmed});
  return word != nullptr && word->kind == NoteKind::denied && word->at >= alert.raised_at &&
         wear::is_faulty(word->state) && word->state >= now;
}

input::UtcTime hour_only_for_keys(wear::Part part, input::UtcTime at) {
  return wear::spec_of(part).shape == wear::Shape::keys ? std::chrono::floor<std::chrono::hours>(at)
                                                        : at;
}

}  // namespace detent::service
