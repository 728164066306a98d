#include "service/desktop/missing_tray.hpp"

#include <gmock/gmock.h>

#include <atomic>

#include "tests/support/running.hpp"

namespace detent::test {
namespace {

class TrayNotice : public Running {
 protected:
  void show(platform::Notification notification, std::function<void(bool)> done) override {
    Running::show(std::move(notification), std::move(done));
    was_sent = true;
  }

  // As at the start of a daemon on a desktop that has no tray.
  void start_without_tray() {
    tray.reset();
    restart();
    tray.emplace(services->history, loop, services->journal, services->preferences, services->feed,
                 services->environment, [this] {
                   ++looks;
                   return "there is no panel";
                 });
  }

  void await_notice() {
    was_sent = false;
    loop.advance(service::MissingTray::time_for_panel);
    loop.run_until(was_sent);
    commit();
  }

  bool was_sent = false;
  std::atomic<int> looks = 0;
  std::optional<service::MissingTray> tray;
};

TEST_F(TrayNotice, IsShownOnceAndNeverAgain) {
  start_without_tray();
  await_notice();
  ASSERT_EQ(shown.size(), 1);
  EXPECT_THAT(shown[0].body, testing::HasSubstr("because there is no panel."));
  start_without_tray();
  loop.advance(1h);
  tray.reset();
  EXPECT_EQ(looks, 1);
}

TEST_F(TrayNotice, WaitsForAnUnlockAndForADesktopThatShowsIt) {
  start_without_tray();
  services->preferences.set_presence(platform::Presence::locked);
  loop.advance(1h);
  has_desktop = false;
  services->preferences.set_presence(platform::Presence::here);
  await_notice();
  has_desktop = true;
  start_without_tray();
  await_notice();
  EXPECT_EQ(looks, 2);
  EXPECT_EQ(shown.size(), 1);
}

}  // namespace
}  // namespace detent::test
