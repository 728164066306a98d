#include "service/watch/questions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wear/verdict.hpp"

namespace detent::service {
namespace {

using wear::Part;

constexpr std::chrono::minutes time_between_checks{5};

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
  for (const auto& [id, device] : registry_.all()) {
    const Note* latest =
        facts_.of(id, Part::wheel)
            .latest({NoteKind::asked, NoteKind::confirmed, NoteKind::denied, NoteKind::replaced});
    const bool was_asked = latest != nullptr && latest->kind == NoteKind::asked;
    if (!was_asked && facts_.health_of(id, Part::wheel).question == wear::Question::open)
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
  const auto open = [this, id](const char* page) {
    environment_.open_page(fmt::format("{}/{}", page, id));
  };
  const wear::Verdict words = wear::verdict_for(facts_.health_of(id, Part::wheel));
  const auto note_asked = loop_.posting([this, id] { log(id, NoteKind::asked); });
  // A click on the notification itself chooses the first, so that one must not be an answer.
  environment_.notifier->show(
      {.title = words.headline,
       .body = fmt::format("{}: {}", device.name(), words.meaning),
       .actions = {{"Test it in 20 seconds", loop_.posting([open] { open("question"); })},
                   {"Yes", loop_.posting([this, id, open] {
                      log(id, NoteKind::confirmed);
                      open("fix/wheel");
                    })},
                   {"No, that is me", loop_.posting([this, id] { log(id, NoteKind::denied); })}},
       .is_quiet = true},
      [note_asked](bool shown) {
        if (shown) note_asked();
      });
}

// By the time that the owner answers a notification, its device may be gone.
void Questions::log(DeviceId device, NoteKind kind) {
  if (!registry_.all().contains(device)) return;
  Note note{.device = device,
            .part = Part::wheel,
            .kind = kind,
            .at = loop_.utc_now(),
            .fault = wear::FaultKind::jumps};
  facts_.add(note);
}

}  // namespace detent::service
