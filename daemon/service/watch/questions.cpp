#include "service/watch/questions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wear/verdict.hpp"

namespace detent::service {
namespace {

using wear::Part;

constexpr std::chrono::minutes time_between_checks{5};
constexpr std::chrono::weeks time_between_questions{1};

bool awaits_answer(const PartFacts& facts, wear::FaultKind kind) {
  const auto last =
      std::ranges::find_if(facts.log.rbegin(), facts.log.rend(), [kind](const Note& note) {
        return note.kind == NoteKind::replaced || (!note.is_fix() && note.fault == kind);
      });
  return last != facts.log.rend() && last->kind == NoteKind::asked;
}

}  // namespace

Questions::Questions(EventLoop& loop, const Registry& registry, Facts& facts, LiveFeed& feed,
                     const Environment& environment)
    : loop_{loop},
      registry_{registry},
      facts_{facts},
      environment_{environment},
      update_{loop.make_timer([this] { update(); })} {
  feed.on_change_of({Subject::health}, [this] { update_->start({}); });
  // The date is looked at only when a device is used, which needs no timer.
  feed.used.listen([this](DeviceId /*device*/) {
    if (loop_.now() >= next_check_) update_->start({});
  });
}

void Questions::update() {
  next_check_ = loop_.now() + time_between_checks;
  if (environment_.notifier == nullptr || loop_.now() < next_attempt_ || has_asked_lately()) return;
  for (const auto& [id, device] : registry_.all()) {
    if (device.muted || device.retired || device.ignored) continue;
    for (const wear::Health& health : facts_.health(id)) {
      if (health.question == wear::Question::open &&
          !awaits_answer(facts_.of(id, health.part), health.asks_about.kind))
        return notify(device, health);
    }
  }
}

bool Questions::has_asked_lately() const {
  for (const auto& [id, device] : registry_.all()) {
    for (const wear::PartSpec& spec : wear::all_parts()) {
      const Note* asked = facts_.of(id, spec.part).latest({NoteKind::asked});
      if (asked == nullptr) continue;
      const input::UtcTime at = asked->at + std::chrono::hours{spec.part == Part::keys ? 1 : 0};
      // The clock may have been set back since.
      if (std::chrono::abs(loop_.utc_now() - at) < time_between_questions) return true;
    }
  }
  return false;
}

// It is logged once the desktop has shown it, so that it is tried again otherwise.
void Questions::notify(const Device& device, const wear::Health& health) {
  next_attempt_ = next_check_;
  const Note about{.device = device.id, .part = health.part, .fault = health.asks_about.kind};
  const auto logging = [this, about](NoteKind kind, const std::string& page = "") {
    return loop_.posting([this, about, kind, page] {
      log(about, kind);
      if (!page.empty()) environment_.open_page(page);
    });
  };
  const std::string page = fmt::format("question/{}/{}", device.id, health.part.name());
  const bool has_short_test = health.part == Part::wheel && about.fault == wear::FaultKind::jumps;
  const wear::Verdict words = wear::verdict_for(health);
  // A click on the notification itself chooses the first, so that one must not be an answer.
  environment_.notifier->show(
      {.title = words.headline,
       .body = fmt::format("{}: {}", device.name(), words.meaning),
       .actions = {{has_short_test ? "Test it in 20 seconds" : "Find out",
                    loop_.posting([this, page] { environment_.open_page(page); })},
                   {"Yes", logging(NoteKind::confirmed,
                                   fmt::format("fix/{}/{}", health.part.name(), device.id))},
                   {"No, that is me", logging(NoteKind::denied)}},
       .is_quiet = true},
      [note_asked = logging(NoteKind::asked)](bool shown) {
        if (shown) note_asked();
      });
}

// By the time that the owner answers a notification, its device may be gone.
void Questions::log(Note note, NoteKind kind) {
  if (!registry_.all().contains(note.device)) return;
  note.kind = kind;
  note.at = loop_.utc_now();
  // A question about a key follows a keystroke, whose time is never kept.
  if (kind == NoteKind::asked && note.part == Part::keys)
    note.at = std::chrono::floor<std::chrono::hours>(note.at);
  facts_.add(note);
}

}  // namespace detent::service
