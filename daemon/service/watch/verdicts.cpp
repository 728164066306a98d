#include "service/watch/verdicts.hpp"

#include "service/devices/connection_watch.hpp"
#include "service/watch/alert_rules.hpp"

namespace detent::service {

Verdicts::Verdicts(const EventLoop& loop, const Registry& registry, const Facts& facts,
                   Alerts& alerts, const Batteries& batteries, const Relief& relief)
    : loop_{loop},
      registry_{registry},
      facts_{facts},
      alerts_{alerts},
      batteries_{batteries},
      relief_{relief} {
  alerts.take_words_from([this](const Alert& alert) { return of(alert); });
}

wear::Circumstances Verdicts::circumstances_of(DeviceId device, const wear::Health& health) const {
  const PartFacts& facts = facts_.of(device, health.part);
  const Alert* alert = alerts_.current(device, health.part);
  wear::Circumstances known{
      .today = loop_.today(),
      .warranty_end = registry_.get(device).warranty_end(),
      .is_owners_doing = alert != nullptr && is_owners_doing(*alert, health.state, facts),
      .connected_by = connected_by(registry_, device),
      .blames_battery = batteries_.is_likely_cause(device, health.part)};
  known.relief = relief_.words_for(device, health);
  known.overwhelms_repair = relief_.is_overwhelmed(device, health.part);
  if (const Note* fix = facts.latest_fix(); fix != nullptr && fix->kind == NoteKind::cleaned)
    known.cleaning = wear::Cleaning{fix->at, loop_.day_of(fix->at), fix->before, fix->after};
  return known;
}

Standing Verdicts::standing_of(DeviceId device, const wear::Health& health) const {
  const wear::Circumstances known = circumstances_of(device, health);
  if (!known.relief.empty()) return Standing::repaired;
  const Alert* alert = alerts_.current(device, health.part);
  const bool is_acknowledged = alert != nullptr && alert->status == AlertStatus::acknowledged;
  return is_acknowledged || known.is_owners_doing ? Standing::put_aside : Standing::felt;
}

wear::Verdict Verdicts::of(DeviceId device, const wear::Health& health) const {
  wear::Circumstances known = circumstances_of(device, health);
  known.device_name = registry_.get(device).name();
  return wear::verdict_for(health, known);
}

wear::Verdict Verdicts::of(const Alert& alert) const {
  const wear::Health health = facts_.health_of(alert.device, alert.part);
  if (!alert.is_closed() && wear::is_faulty(health.state))
    return wear::verdict_for(health, circumstances_of(alert.device, health));
  return wear::past_verdict(alert.part, alert.state, alert.origin,
                            {alert.fault, 1, alert.controls});
}

std::vector<wear::Verdict> Verdicts::on_faults_of(std::optional<DeviceId> device) const {
  if (!device || !registry_.all().contains(*device)) return {};
  std::vector<wear::Health> parts = facts_.health(*device);
  std::ranges::stable_sort(parts, {},
                           [](const wear::Health& health) { return health.score.value_or(100); });
  std::vector<wear::Verdict> verdicts;
  for (const wear::Health& health : parts) {
    if (health.needs_fixing())
      verdicts.push_back(wear::verdict_for(health, circumstances_of(*device, health)));
  }
  return verdicts;
}

}  // namespace detent::service
