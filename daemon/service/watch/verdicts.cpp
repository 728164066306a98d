#include "service/watch/verdicts.hpp"

#include <algorithm>
#include <utility>

#include "service/devices/connection_watch.hpp"

namespace detent::service {

Verdicts::Verdicts(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
                   Monitoring& monitoring, Alerts& alerts, const Questions& questions,
                   const Batteries& batteries, LiveFeed& feed)
    : history_{history},
      loop_{loop},
      registry_{registry},
      monitoring_{monitoring},
      alerts_{alerts},
      questions_{questions},
      batteries_{batteries},
      feed_{feed},
      catch_up_{loop.make_timer([this, &journal] { journal.when_free([this] { catch_up(); }); })} {
  alerts.take_words_from([this](const Alert& alert) { return of(alert); });
  load();
  history.after_merge.listen([this](input::UtcTime /*now*/) { load(); });
  feed.counted.listen([this](DeviceId device, wear::Part part, const wear::Counts& counts) {
    on_counted({device, part}, counts);
  });
  feed.found.listen([this](DeviceId device, const std::vector<wear::Finding>& findings) {
    for (const wear::Finding& found : findings) add(device, found);
    for (const wear::Finding& found : findings) {
      update({device, found.part});
      update_soon(
          {device, found.part});  // which shows the notification, once the judge has heard too
    }
  });
  feed.result_deleted.listen([this](std::int64_t result) {
    for (auto& [place, record] : records_) {
      if (record.delete_result(result)) update(place);
    }
  });
}

void Verdicts::load() {
  records_.clear();
  for (const auto& [id, device] : registry_.all()) load_device(id);
  for (const Alert& alert : alerts_.list()) {
    const Place place{alert.device, alert.part};
    if (alert.is_from_test() && wear::usual_fault_of(alert.part) != nullptr)
      records_.try_emplace(place);
    const bool has_recovered =
        alert.closed_because == Closure::recovered && alert.closed_at <= loop_.utc_now();
    if (has_recovered && alert.closed_at && records_.contains(place))
      records_[place].end_faults_before(*alert.closed_at);
  }
  for (const auto& [place, record] : records_) update(place);
}

void Verdicts::load_device(DeviceId device) {
  std::vector<Note> notes = history_.notes(device);
  std::ranges::reverse(notes);
  for (const Note& note : notes) {
    if (note.is_fix() && wear::usual_fault_of(note.part) != nullptr)
      records_[{device, note.part}].add_fix(note);
  }
  for (const wear::Finding& found : history_.findings(device)) add(device, found);

  // The counts of the day of a test are left out, since they may be from before it.
  for (auto& [place, record] : records_) {
    if (place.first != device) continue;
    const std::vector<wear::Finding> faults = record.standing();
    if (faults.empty()) continue;
    const input::UtcTime first = std::ranges::min(faults, {}, &wear::Finding::at).at;
    for (const auto& [day, counts] :
         history_.daily_counts(device, place.second, loop_.day_of(first))) {
      const input::UtcTime began = loop_.utc_now() - (loop_.today() - day) - std::chrono::days{1};
      record.add_use_since_faults(counts, began);
    }
  }
}

// A later release may have stored a fault that this one has no words for.
void Verdicts::add(DeviceId device, const wear::Finding& found) {
  if (wear::spec_of(found.part, found.fault) != nullptr) records_[{device, found.part}].add(found);
}

void Verdicts::on_counted(const Place& place, const wear::Counts& counts) {
  const auto known = records_.find(place);
  if (known == records_.end()) return;
  if (known->second.add_use_since_faults(counts)) update_soon(place);
  if (known->second.add_use_since_fix(counts.all)) update_soon(place);
}

void Verdicts::on_logged(const Note& note) {
  if (!note.is_fix()) return;
  records_[{note.device, note.part}].add_fix(note);
  update({note.device, note.part});
}

// A fault that a test found stands on, unless the other entry has a later test or replacement.
wear::State Verdicts::after_merge(DeviceId from, DeviceId into,
                                  const wear::JudgeMemories& judges) const {
  std::map<wear::Part, PartRecord> together;
  std::vector<wear::Finding> findings;
  for (const DeviceId device : {from, into}) {
    std::ranges::copy(history_.findings(device), std::back_inserter(findings));
    for (const Note& note : history_.notes(device)) {
      if (note.is_fix()) together[note.part].add_fix(note);
    }
  }
  std::ranges::stable_sort(findings, {}, &wear::Finding::at);
  for (const wear::Finding& found : findings) together[found.part].add(found);

  wear::State worst = wear::State::not_applicable;
  for (const DeviceId device : {from, into}) {
    for (const wear::Health& health : monitoring_.wear_of(device).health()) {
      if (health.state != wear::State::not_applicable && judges.contains(health.part))
        worst = std::max(worst, judges.at(health.part).state);
      const std::vector<wear::Finding> standing = together[health.part].standing();
      for (const wear::Finding& found : health.findings) {
        if (std::ranges::count(standing, found.result, &wear::Finding::result) > 0)
          worst = std::max(worst, found.state);
      }
    }
  }
  return worst;
}

void Verdicts::update(const Place& place) {
  const auto& [device, part] = place;
  if (!registry_.all().contains(device) || !records_.contains(place)) return;
  const bool had_findings = !monitoring_.wear_of(device).health_of(part).findings.empty();
  monitoring_.set_findings(device, part, records_[place].standing());
  feed_.changes.publish(Subject::health);
  if (registry_.get(device).retired) return;

  const wear::Health health = monitoring_.wear_of(device).health_of(part);
  const Alert* alert = alerts_.current(device, part);
  if (!health.findings.empty()) {
    const wear::Finding& worst = health.findings.front();
    const wear::Verdict words =
        wear::verdict_for(wear::with_findings({.part = part}, health.findings));
    alerts_.on_verdict(device, part, worst.state, {}, worst.at, words.headline);
  } else if (alert != nullptr && !wear::is_faulty(health.state) &&
             (had_findings || alert->is_from_test())) {
    alerts_.close(device, part, Closure::recovered, loop_.utc_now());
    records_[place].end_faults_before(loop_.utc_now());
  }
}

void Verdicts::update_soon(const Place& place) {
  waiting_.insert(place);
  catch_up_->start({});
}

void Verdicts::catch_up() {
  for (const Place& place : std::exchange(waiting_, {})) {
    update(place);
    alerts_.on_use(place.first);
  }
}

wear::Circumstances Verdicts::circumstances_of(const Place& place) const {
  const Device& device = registry_.get(place.first);
  wear::Circumstances known{.today = loop_.today(),
                            .warranty_end = device.warranty_end(),
                            .connected_by = connected_by(registry_, device.id),
                            .blames_battery = batteries_.is_likely_cause(device.id, place.second)};
  const auto record = records_.find(place);
  const Note* fix = record != records_.end() ? record->second.latest_fix() : nullptr;
  if (fix != nullptr && fix->kind == NoteKind::cleaned)
    known.cleaning = wear::Cleaning{fix->at, loop_.day_of(fix->at), fix->before, fix->after};
  const Alert* alert = alerts_.current(place.first, place.second);
  if (alert == nullptr) return known;
  if (!alert->is_from_test()) known.worn_keys = alert->culprits;
  known.is_owners_doing = questions_.denied_at(place.first, place.second) >=
                          alert->escalated_at.value_or(alert->raised_at);
  return known;
}

wear::Verdict Verdicts::of(DeviceId device, const wear::Health& health) const {
  wear::Circumstances known = circumstances_of({device, health.part});
  known.device_name = registry_.get(device).name();
  return wear::verdict_for(health, known);
}

wear::Verdict Verdicts::of(const Alert& alert) const {
  const wear::DeviceWear& parts = monitoring_.wear_of(alert.device);
  if (alert.status != AlertStatus::closed && wear::is_faulty(parts.state_of(alert.part)))
    return wear::verdict_for(parts.health_of(alert.part),
                             circumstances_of({alert.device, alert.part}));
  if (!alert.is_from_test()) return wear::usual_verdict(alert.part, alert.state, alert.culprits);
  return {.part = alert.part,
          .state = alert.state,
          .headline = alert.culprits,
          .sentence = alert.culprits + ".",
          .meaning = "A test found this."};
}

std::vector<wear::Verdict> Verdicts::on_faults_of(std::optional<DeviceId> device) const {
  if (!device || !registry_.all().contains(*device)) return {};
  std::vector<wear::Health> parts = monitoring_.wear_of(*device).health();
  std::ranges::stable_sort(parts, {},
                           [](const wear::Health& health) { return health.score.value_or(100); });
  std::vector<wear::Verdict> verdicts;
  for (const wear::Health& health : parts) {
    if (health.needs_fixing())
      verdicts.push_back(wear::verdict_for(health, circumstances_of({*device, health.part})));
  }
  return verdicts;
}

}  // namespace detent::service
