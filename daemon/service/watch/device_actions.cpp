#include "service/watch/device_actions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "service/runtime/refusal.hpp"

namespace detent::service {
namespace {

// What the user entered for `gone`, where `kept` has another value that a merge keeps instead.
std::string overridden_values(const Device& gone, const Device& kept) {
  const auto differs = [&](auto field) {
    return gone.*field && kept.*field && gone.*field != kept.*field;
  };
  std::vector<std::string> values;
  if (differs(&Device::nickname)) values.push_back(fmt::format("the name \"{}\"", *gone.nickname));
  if (differs(&Device::purchased_on))
    values.push_back("the purchase date " + input::format_day(*gone.purchased_on));
  if (differs(&Device::warranty_months))
    values.push_back(fmt::format("a warranty of {} months", *gone.warranty_months));
  if (differs(&Device::rated_presses))
    values.push_back(fmt::format("{} rated presses", *gone.rated_presses));
  return fmt::format("{}", fmt::join(values, ", "));
}

}  // namespace

DeviceActions::DeviceActions(History& history, const EventLoop& loop, Journal& journal,
                             Transfer& transfer, Registry& registry, Alerts& alerts,
                             Monitoring& monitoring, Questions& questions, Verdicts& verdicts,
                             const LiveFeed& feed, const Environment& environment)
    : history_{history},
      loop_{loop},
      journal_{journal},
      transfer_{transfer},
      registry_{registry},
      alerts_{alerts},
      monitoring_{monitoring},
      questions_{questions},
      verdicts_{verdicts},
      feed_{feed},
      environment_{environment} {}

void DeviceActions::edit(const Device& device) {
  for (const std::string& subject : changed_fields(registry_.get(device.id), device))
    journal_.note_decision(device.id, subject);
  registry_.save(device);
  feed_.changes.publish(Subject::devices);
}

void DeviceActions::merge(DeviceId from, DeviceId into) {
  const Device gone = registry_.get(from);
  const Device kept = registry_.get(into);
  if (from == into) throw Conflict{"A device cannot be merged with itself."};
  if (gone.description.kind != kept.description.kind ||
      gone.description.is_virtual != kept.description.is_virtual) {
    throw Conflict{"Only two devices of the same kind can be merged."};
  }
  transfer_.merge_entries(from, into);
  if (const std::string lost = overridden_values(gone, kept); !lost.empty()) {
    const bool has_keys = kept.description.kind == input::DeviceKind::keyboard;
    add_note({.device = into,
              .part = has_keys ? wear::Part::keys : wear::Part::wheel,
              .text = "The entry that was merged into this one had " + lost + ".",
              .at = loop_.utc_now()});
  }
}

DeviceId DeviceActions::replace(DeviceId device) {
  if (registry_.get(device).retired) throw Conflict{"This device has been replaced already."};
  monitoring_.settle();
  for (const auto& [part, memory] : monitoring_.wear_of(device).memories()) {
    alerts_.close(device, part, Closure::replaced, loop_.utc_now());
  }
  const DeviceId fresh = registry_.replace(device, loop_.utc_now());
  feed_.changes.publish(Subject::devices);
  return fresh;
}

// Some makers give a whole model one serial number, which shows when it comes twice in a batch.
DeviceId DeviceActions::entry_for_next_checkup(DeviceId device, const std::string& label,
                                               input::UtcTime batch_began) {
  constexpr std::int64_t uses_of_picking_it_up = 20;
  const bool has_serial = !registry_.get(device).identities.front().serial.empty();
  const std::vector<TestResult> sheets = history_.results({.kind = "checkup", .device = device});
  std::int64_t uses = 0;
  for (const wear::Health& health : monitoring_.wear_of(device).health())
    uses += health.lifetime.uses;
  const bool is_in_batch = !sheets.empty() && sheets.front().at >= batch_began;
  if (is_in_batch || (!has_serial && (!sheets.empty() || uses > uses_of_picking_it_up)))
    device = replace(device);
  if (Device named = registry_.get(device); !label.empty()) {
    named.nickname = label;
    edit(named);
  }
  return device;
}

void DeviceActions::forget(DeviceId device) {
  const DeviceId known = registry_.get(device).id;
  monitoring_.forget(known);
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
  questions_.add_to_log(note);
  if (note.is_fix()) feed_.fixed.publish(note.device, note.part, note.kind == NoteKind::replaced);
  if (const Alert* alert = alerts_.current(note.device, note.part);
      alert != nullptr && note.kind == NoteKind::denied)
    alerts_.set_status(alert->id, AlertStatus::acknowledged, {});
  if (note.kind == NoteKind::replaced) {
    monitoring_.start_over(note.device, note.part);
    alerts_.close(note.device, note.part, Closure::replaced, note.at);
    feed_.changes.publish(Subject::health);
  }
  verdicts_.on_logged(note);
  return note;
}

void DeviceActions::delete_note(DeviceId device, NoteId id) {
  const std::vector<Note> all = notes(device);
  const auto note = std::ranges::find(all, id, &Note::id);
  if (note == all.end()) throw NotFound{"This device has no such note."};
  const auto replaces_part = [&](const Note& one) {
    return one.part == note->part && one.kind == NoteKind::replaced;
  };
  if (std::ranges::find_if(all, replaces_part) == note && !get(device).retired) {
    monitoring_.resume(device, note->part, alerts_.reopen(device, note->part, note->at),
                       note->before);
    feed_.changes.publish(Subject::health);
  }
  questions_.delete_from_log(*note);
  verdicts_.on_deleted(*note);
}

}  // namespace detent::service
