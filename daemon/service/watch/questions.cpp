#include "service/watch/questions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wear/verdict.hpp"

namespace detent::service {
namespace {

using wear::Part;

constexpr std::chrono::days time_to_ask_again{365};
constexpr std::chrono::minutes time_between_checks{5};
// Counted among the recent notches. A knock or a late link now and then makes fewer.
constexpr std::int64_t faults_of_a_new_kind = 3;

bool bears_on_question(const Note& note) {
  return note.kind != NoteKind::note && wear::usual_fault_of(note.part) != nullptr;
}

}  // namespace

Questions::Questions(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
                     Monitoring& monitoring, LiveFeed& feed, const Environment& environment)
    : history_{history},
      loop_{loop},
      journal_{journal},
      registry_{registry},
      monitoring_{monitoring},
      feed_{feed},
      environment_{environment},
      update_{loop.make_timer([this] { journal_.when_free([this] { update(); }); })} {
  load();
  history.after_merge.listen([this](input::UtcTime /*now*/) { load(); });
  feed.on_change_of({Subject::health}, [this] { update_->start({}); });
  // The date is looked at only when a device is used, which needs no timer.
  feed.used.listen([this] {
    if (loop_.now() >= next_check_) update_->start({});
  });
}

void Questions::load() {
  logs_.clear();
  for (const auto& [id, device] : registry_.all()) {
    std::ranges::copy_if(history_.notes(id), std::back_inserter(logs_[id]), bears_on_question);
    set_answers(id);
  }
}

void Questions::set_answers(DeviceId device) {
  for (const Note& note : logs_[device])
    monitoring_.set_answer(device, note.part, answer_for(device, note.part));
}

std::optional<input::UtcTime> Questions::denied_at(DeviceId device, Part part) const {
  const auto log = logs_.find(device);
  if (log == logs_.end()) return std::nullopt;
  const auto latest = std::ranges::find_if(log->second, [part](const Note& note) {
    return note.part == part && (note.kind == NoteKind::denied || note.kind == NoteKind::confirmed);
  });
  if (latest == log->second.end() || latest->kind != NoteKind::denied) return std::nullopt;
  return latest->at;
}

void Questions::add_to_log(Note& note) {
  note.id = history_.new_id("notes");
  note.before = monitoring_.wear_of(note.device).judge(note.part).recent();
  journal_.add(note);
  if (bears_on_question(note)) logs_[note.device].insert(logs_[note.device].begin(), note);
  if (bears_on_question(note)) {
    monitoring_.set_answer(note.device, note.part, answer_for(note.device, note.part));
    feed_.changes.publish(Subject::health);
  }
  feed_.changes.publish(Subject::notes);
}

wear::Answer Questions::answer_for(DeviceId device, Part part) {
  bool was_cleaned = false;
  for (const Note& note : logs_[device]) {
    if (note.part != part) continue;
    if (note.kind == NoteKind::replaced) break;
    was_cleaned = was_cleaned || note.kind == NoteKind::cleaned;
    if (note.kind == NoteKind::confirmed)
      return was_cleaned ? wear::Answer::yes_before_cleaning : wear::Answer::yes;
    if (note.kind != NoteKind::denied) continue;
    const std::int64_t faults = monitoring_.wear_of(device).judge(part).recent().faults;
    const bool has_changed = faults - note.before.faults >= faults_of_a_new_kind;
    if (!has_changed && loop_.utc_now() - note.at < time_to_ask_again) return wear::Answer::no;
    break;
  }
  return wear::Answer::none;
}

void Questions::update() {
  next_check_ = loop_.now() + time_between_checks;
  std::erase_if(logs_, [this](const auto& log) { return !registry_.all().contains(log.first); });
  for (const auto& [id, device] : registry_.all()) {
    set_answers(id);
    const std::vector<Note>& log = logs_[id];
    const auto latest = std::ranges::find_if(log, [](const Note& note) {
      return note.part == Part::wheel && note.kind != NoteKind::cleaned;
    });
    const bool was_asked = latest != log.end() && latest->kind == NoteKind::asked;
    if (!was_asked &&
        monitoring_.wear_of(id).health_of(Part::wheel).question == wear::Question::open)
      notify(device);
  }
}

// It is logged once the desktop has shown it, so that it is tried again otherwise.
void Questions::notify(const Device& device) {
  if (environment_.notifier == nullptr || device.muted || device.retired || device.ignored ||
      loop_.now() < next_attempt_) {
    return;
  }
  next_attempt_ = next_check_;
  const DeviceId id = device.id;
  const auto on_loop = [this](const std::function<void()>& work) {
    return [&loop = loop_, this, work] { loop.post([this, work] { journal_.when_free(work); }); };
  };
  const auto open = [this, id](const char* page) {
    environment_.open_page(fmt::format("{}/{}", page, id));
  };
  const wear::Verdict words = wear::verdict_for(monitoring_.wear_of(id).health_of(Part::wheel));
  const auto note_asked = on_loop([this, id] { log(id, NoteKind::asked); });
  // A click on the notification itself chooses the first, so that one must not be an answer.
  environment_.notifier->show(
      {.title = words.headline,
       .body = fmt::format("{}: {}", device.name(), words.meaning),
       .actions = {{"Test it in 20 seconds", on_loop([open] { open("question"); })},
                   {"Yes", on_loop([this, id, open] {
                      log(id, NoteKind::confirmed);
                      open("fix/wheel");
                    })},
                   {"No, that is me", on_loop([this, id] { log(id, NoteKind::denied); })}},
       .is_quiet = true},
      [note_asked](bool shown) {
        if (shown) note_asked();
      });
}

// By the time that the owner answers a notification, its device may be gone.
void Questions::log(DeviceId device, NoteKind kind) {
  if (!registry_.all().contains(device)) return;
  Note note{.device = device, .part = Part::wheel, .kind = kind, .at = loop_.utc_now()};
  add_to_log(note);
}

}  // namespace detent::service
