#include "service/watch/device_actions.hpp"

#include <algorithm>

#include "service/runtime/refusal.hpp"
#include "wear/faults.hpp"

namespace detent::service {
namespace {

// The first answer changes what Detent asks about, so a second click may be about another kind.
bool repeats(const Note& answer, const Note& last) {
  const input::Duration between = std::chrono::abs(answer.at - last.at);
  return std::tie(answer.kind, answer.state, answer.text) ==
             std::tie(last.kind, last.state, last.text) &&
         between <
             (answer.fault == last.fault ? std::chrono::seconds{3600} : std::chrono::seconds{1});
}

}  // namespace

DeviceActions::DeviceActions(History& history, const EventLoop& loop, Journal& journal,
                             Transfer& transfer, Registry& registry, Alerts& alerts,
                             Monitoring& monitoring, Facts& facts, const LiveFeed& feed,
                             const Environment& environment)
    : history_{history},
      loop_{loop},
      journal_{journal},
      transfer_{transfer},
      registry_{registry},
      alerts_{alerts},
      monitoring_{monitoring},
      facts_{facts},
      feed_{feed},
      environment_{environment} {}

void DeviceActions::edit(const Device& device) {
  for (const std::string& subject : changed_fields(registry_.get(device.id), device))
    journal_.note_decision(device.id, subject);
  registry_.save(device);
  feed_.changes.publish(Subject::devices);
}

void DeviceActions::check_merge(DeviceId from, DeviceId into) const {
  const Device& gone = get(from);
  const Device& kept = get(into);
  if (from == into) throw Conflict{"A device cannot be merged with itself."};
  if (gone.description.kind != kept.description.kind ||
      gone.description.is_virtual != kept.description.is_virtual) {
    throw Conflict{"Only two devices of the same kind can be merged."};
  }
  if (gone.is_simulated() != kept.is_simulated())
    throw Conflict{"A simulated device cannot be merged with a real one."};
}

void DeviceActions::merge(DeviceId from, DeviceId into, const Transfer::Finished& done) {
  check_merge(from, into);
  transfer_.merge_entries(from, into, done);
}

std::pair<Device, wear::State> DeviceActions::preview_merge(DeviceId from, DeviceId into) {
  check_merge(from, into);
  const MergePreview preview = history_.preview_merge(from, into);
  return {preview.device, facts_.after_merge(from, into, preview.judges)};
}

void DeviceActions::after_retiring(DeviceId device) {
  journal_.note_decision(device, retirement_subject);
  feed_.facts.publish({device, FactsChanged::By::owner, loop_.utc_now()});
}

DeviceId DeviceActions::replace(DeviceId device) {
  if (get(device).retired) throw Conflict{"This device has been replaced already."};
  monitoring_.settle();
  const DeviceId fresh = registry_.replace(device, loop_.utc_now());
  after_retiring(device);
  feed_.changes.publish(Subject::devices);
  return fresh;
}

void DeviceActions::restore(DeviceId device, bool merges_successor,
                            const Transfer::Finished& done) {
  if (!get(device).retired) throw Conflict{"This device is not retired."};
  const std::optional<DeviceId> successor = registry_.successor_of(device);
  if (successor && !merges_successor) {
    Device retired = get(*successor);
    retired.retired = true;
    retired.last_seen = loop_.utc_now();
    monitoring_.settle();
    registry_.save(retired);
    after_retiring(*successor);
  }
  transfer_.restore_entry(device, merges_successor ? successor : std::nullopt, done);
}

// Some makers give a whole model one serial number, which shows when it comes twice in a batch.
DeviceActions::NextEntry DeviceActions::entry_for_next_checkup(DeviceId device,
                                                               const NextCheckup& next) {
  constexpr std::int64_t uses_of_picking_it_up = 20;
  constexpr std::chrono::minutes time_to_open_the_page{10};
  const Device entry = get(device);
  input::UtcTime since = next.batch_began - time_to_open_the_page;
  std::optional<input::UtcTime> last_sheet;
  for (const TestResult& result : history_.results({.device = device})) {
    // A sheet may be stored after its device has been swapped.
    if (result.kind != "checkup") since = std::max(since, result.at);
    if (result.kind == "checkup" && !last_sheet) last_sheet = result.at;
  }
  const std::optional<input::UtcTime> plugged_in = registry_.plugged_in_at(device);
  if (plugged_in < since) return {device};

  std::int64_t uses = 0;
  for (const wear::Health& health : monitoring_.wear_of(device).health())
    uses += health.lifetime.uses;
  const bool has_serial = !entry.identities.front().serial.empty();
  const bool is_in_batch = last_sheet >= next.batch_began;
  const bool has_history = last_sheet || uses > uses_of_picking_it_up;
  if (plugged_in > entry.first_seen && (is_in_batch || (!has_serial && has_history))) {
    if (entry.first_seen < next.batch_began && !next.may_retire_older) return {device, true};
    device = replace(device);
  } else if (is_in_batch) {
    return {device};
  }
  if (Device named = get(device); !next.label.empty()) {
    named.nickname = next.label;
    edit(named);
  }
  return {device};
}

void DeviceActions::forget(DeviceId device) {
  const DeviceId known = registry_.get(device).id;
  monitoring_.forget(known);
  facts_.forget(known);
  alerts_.forget(known);
  registry_.forget(known, loop_.utc_now());
  feed_.changes.publish(Subject::devices);
}

void DeviceActions::erase_everything() {
  environment_.erase_files();
  for (const auto& [id, device] : std::map{registry_.all()}) forget(id);
  journal_.delete_results_and_scrub();
  feed_.changes.publish(Subject::results);
}

Note DeviceActions::add_note(Note note) {
  monitoring_.settle();
  if (note.kind == NoteKind::replaced) {
    note.judge_before =
        pack_judge(without_suspects(note.part, monitoring_.wear_of(note.device).memory(note.part)));
  }
  if (note.is_answer()) {
    const wear::Health health = facts_.health_of(note.device, note.part);
    const auto faults = wear::known_faults(health);
    if (!note.fault.is_given())
      note.fault = faults.empty() ? health.asks_about.kind : faults.front().kind;
    if (!note.fault.is_given()) note.fault = wear::usual_fault_of(note.part)->fault;
    if (const Alert* alert = alerts_.current(note.device, note.part)) note.state = alert->state;
    const std::vector<Note>& log = facts_.of(note.device, note.part).log;
    if (!log.empty() && repeats(note, log.back())) return log.back();
  }
  facts_.add(note);
  return note;
}

void DeviceActions::delete_note(DeviceId device, NoteId id, const Transfer::Finished& done) {
  const std::vector<Note> log = notes(device);
  const auto note = std::ranges::find(log, id, &Note::id);
  if (note == log.end()) throw NotFound{"This device has no such note."};
  if (note->is_fix()) return transfer_.take_back_note(device, id, done);
  facts_.remove(*note);
  journal_.flush([done](const CommitError& error) {
    done([error] { return error ? throw StoreError{*error} : true; });
  });
}

}  // namespace detent::service
