#include "service/desktop/missing_tray.hpp"

#include <fmt/format.h>

#include <utility>

namespace detent::service {
namespace {

constexpr const char* told_of_missing_tray = "told_of_missing_tray";

}  // namespace

MissingTray::MissingTray(History& history, EventLoop& loop, Journal& journal,
                         const Preferences& preferences, LiveFeed& feed,
                         const Environment& environment, Check check)
    : loop_{loop},
      journal_{journal},
      preferences_{preferences},
      environment_{environment},
      check_{std::move(check)},
      is_due_{check_ && environment.notifier != nullptr &&
              !history.setting(told_of_missing_tray, false)},
      timer_{loop.make_timer([this] {
        is_due_ = false;
        look([this](const std::optional<std::string>& reason) {
          if (reason) tell(*reason);
        });
      })} {
  feed.on_change_of({Subject::settings}, [this] { follow_presence(); });
  follow_presence();
}

void MissingTray::look(std::function<void(const std::optional<std::string>&)> done) {
  if (!check_) return done(std::nullopt);
  background_.run(
      [this, then = std::move(done)] { return [then, reason = check_()] { then(reason); }; });
}

// The owner's own pause hides whether the screen is locked, so that is waited out as well.
void MissingTray::follow_presence() {
  is_due_ && !preferences_.pause() ? timer_->start(time_for_panel) : timer_->cancel();
}

void MissingTray::tell(const std::string& reason) {
  const auto open_settings = [this] { environment_.open_page("settings"); };
  const auto remember =
      loop_.posting([this] { journal_.save_setting(told_of_missing_tray, true); });
  environment_.notifier->show(
      {.title = "Detent is running, but has no tray icon",
       .body = fmt::format(
           "You can pause it or quit it in its settings. There is no icon because {}.", reason),
       .actions = {{"Open the settings", loop_.posting(open_settings)}},
       .is_quiet = true},
      [remember](bool shown) {
        if (shown) remember();
      });
}

}  // namespace detent::service
