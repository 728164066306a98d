#include "service/watch/facts.hpp"

#include <ranges>
#include <set>

#include "wear/faults.hpp"
#include "wear/rate.hpp"

namespace detent::service {
namespace {

using By = FactsChanged::By;

// A clock that was set back puts it before others, as it will be after a restart.
template <class Row>
void insert_by_time(std::vector<Row>& rows, const Row& row, auto time_of) {
  rows.insert(std::ranges::upper_bound(rows, std::invoke(time_of, row), {}, time_of), row);
}

input::UtcTime time_of_finding(const KeptFinding& kept) { return kept.finding.at; }

}  // namespace

Facts::Facts(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
             Monitoring& monitoring, LiveFeed& feed)
    : history_{history},
      loop_{loop},
      journal_{journal},
      registry_{registry},
      monitoring_{monitoring},
      feed_{feed} {
  load();
  drop_expired();
  history.after_merge.listen([this](input::UtcTime /*now*/) { load(); });
  journal.pruning.listen([this] { drop_expired(); });
  feed.counted.listen(std::bind_front(&Facts::on_counted, this));
}

void Facts::load() {
  parts_.clear();
  for (const auto& [id, device] : registry_.all()) {
    const std::vector<Note> notes = history_.notes(id);
    for (const Note& note : std::views::reverse(notes)) {
      if (note.kind != NoteKind::note) parts_[{id, note.part}].log.push_back(note);
    }
    for (const KeptFinding& kept : history_.findings(id))
      parts_[{id, kept.finding.part}].findings.push_back(kept);
  }
}

const PartFacts& Facts::of(DeviceId device, wear::Part part) const {
  static const PartFacts none;
  const auto known = parts_.find({device, part});
  return known != parts_.end() ? known->second : none;
}

wear::Health Facts::health_of(DeviceId device, wear::Part part) const {
  const wear::DeviceWear& parts = monitoring_.wear_of(device);
  const wear::Health in_use = parts.health_of(part);
  return health_from(in_use, in_use.is_judged ? parts.judge(part).recent() : wear::Tally{},
                     of(device, part), loop_.utc_now());
}

std::vector<wear::Health> Facts::health(DeviceId device) const {
  const wear::DeviceWear& parts = monitoring_.wear_of(device);
  std::vector<wear::Health> all;
  for (const wear::Part part : parts.parts()) {
    wear::Health health = health_of(device, part);
    if (parts.is_listed(health)) all.push_back(std::move(health));
  }
  return all;
}

wear::State Facts::after_merge(DeviceId from, DeviceId into,
                               const wear::JudgeMemories& judges) const {
  wear::WearObserver nobody;
  const wear::DeviceWear parts{registry_.get(into).description, nobody, judges};
  wear::State worst = wear::State::not_applicable;
  for (const wear::Part part : parts.parts()) {
    PartFacts both = of(into, part);
    for (const Note& note : of(from, part).log) insert_by_time(both.log, note, &Note::at);
    for (const KeptFinding& kept : of(from, part).findings)
      insert_by_time(both.findings, kept, time_of_finding);
    const wear::Health health = health_from(parts.health_of(part), {}, both, loop_.utc_now());
    if (parts.is_listed(health)) worst = std::max(worst, health.state);
  }
  return worst;
}

void Facts::take_in(WholeResult& whole) {
  TestResult& result = whole.result;
  result.id = history_.new_id("test_results");
  for (KeptFinding& kept : whole.findings) {
    kept.finding.result = result.id;
    kept.finding.at = result.at;
    kept.finding.is_from_device = result.source == Source::device;
  }
  if (!result.device || !result.is_about_device) return;
  monitoring_.settle();  // so that what was counted during a test is no use since it
  for (const KeptFinding& kept : whole.findings) {
    if (kept.line.empty())
      insert_by_time(parts_[{*result.device, kept.finding.part}].findings, kept, time_of_finding);
  }
  announce(*result.device, By::measurement, result.at);
}

void Facts::store(const WholeResult& whole) {
  journal_.add(whole);
  feed_.changes.publish(Subject::results);
}

void Facts::remove(const TestResult& result) {
  journal_.delete_result(result);
  drop_findings(By::owner,
                [&result](const wear::Finding& found) { return found.result == result.id; });
  feed_.changes.publish(Subject::results);
}

void Facts::drop_findings(By by, const std::function<bool(const wear::Finding&)>& is_gone) {
  std::set<DeviceId> changed;
  for (auto& [place, facts] : parts_) {
    if (std::erase_if(facts.findings,
                      [&](const KeptFinding& one) { return is_gone(one.finding); }) > 0)
      changed.insert(place.first);
  }
  for (const DeviceId device : changed) announce(device, by, loop_.utc_now());
}

void Facts::drop_expired() {
  const auto cutoff =
      Retention::cutoff(journal_.retention().test_results, journal_.retention_now());
  drop_findings(By::time, [cutoff](const wear::Finding& found) { return found.at < cutoff; });
}

void Facts::add(Note& note) {
  note.id = history_.new_id("notes");
  note.before = monitoring_.wear_of(note.device).judge(note.part).recent();
  journal_.add(note);
  feed_.changes.publish(Subject::notes);
  if (note.kind == NoteKind::note) return;
  insert_by_time(parts_[{note.device, note.part}].log, note, &Note::at);
  if (note.kind == NoteKind::replaced) monitoring_.start_over(note.device, note.part);
  announce(note.device, By::owner, note.at);
}

void Facts::remove(const Note& note) {
  journal_.delete_note(note);
  feed_.changes.publish(Subject::notes);
  if (std::erase_if(parts_[{note.device, note.part}].log,
                    [&note](const Note& one) { return one.id == note.id; }) > 0)
    announce(note.device, By::owner, loop_.utc_now());
}

void Facts::forget(DeviceId device) {
  std::erase_if(parts_, [device](const auto& entry) { return entry.first.first == device; });
}

void Facts::on_counted(DeviceId device, wear::Part part, const wear::Counts& counts) {
  const auto known = parts_.find({device, part});
  if (known == parts_.end()) return;
  bool has_ended_one = false;
  for (KeptFinding& kept : known->second.findings) {
    if (kept.is_over || !wear::is_faulty(kept.finding.state)) continue;
    const wear::FaultSpec* row = wear::spec_of(part, kept.finding.fault);
    if (row == nullptr || !row->disproving_uses) continue;
    if (!is_disproved(kept)) {
      kept.use_since += counts.all;
      kept.uses_up_since += counts.up.uses;
    }
    kept.is_over = is_disproved(kept);
    has_ended_one = has_ended_one || kept.is_over;
    journal_.note_progress(kept);
  }
  if (has_ended_one) announce(device, By::time, loop_.utc_now());

  std::vector<Note>& log = known->second.log;
  const auto fix = std::ranges::find_if(log.rbegin(), log.rend(), &Note::is_fix);
  if (fix == log.rend() || fix->after.uses >= wear::uses_followed_after_fix) return;
  const wear::Effect before = wear::effect_of_fix(fix->before, fix->after);
  fix->after += counts.all;
  journal_.note_progress(*fix);
  if (wear::effect_of_fix(fix->before, fix->after) != before ||
      fix->after.uses >= wear::uses_followed_after_fix)
    feed_.changes.publish(Subject::health);
}

void Facts::announce(DeviceId device, By by, input::UtcTime at) const {
  feed_.facts.publish({device, by, at});
}

}  // namespace detent::service
