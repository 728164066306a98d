#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "service/desktop/preferences.hpp"
#include "service/runtime/background_work.hpp"
#include "service/runtime/environment.hpp"

namespace detent::service {

// Finds out whether the desktop lacks a tray. If it does, one notification says so, and how to get
// one. That is never repeated, since many people choose to have no tray.
class MissingTray {
 public:
  // A panel may start after Detent, and GNOME brings its tray back only after an unlock.
  static constexpr std::chrono::seconds time_for_panel{20};

  // Says why there is no tray. It is called off the loop.
  using Check = std::function<std::optional<std::string>()>;

  // `check` is empty if no icon is wanted.
  MissingTray(History& history, EventLoop& loop, Journal& journal, const Preferences& preferences,
              LiveFeed& feed, const Environment& environment, Check check);

  void look(std::function<void(const std::optional<std::string>&)> done);

 private:
  void follow_presence();
  void tell(const std::string& reason);

  EventLoop& loop_;
  Journal& journal_;
  const Preferences& preferences_;
  const Environment& environment_;
  Check check_;
  bool is_due_;  // the owner has never been told, and this run has not looked yet
  std::unique_ptr<Timer> timer_;
  BackgroundWork background_{loop_};
};

}  // namespace detent::service
