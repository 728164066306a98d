#include <gmock/gmock.h>

#include "service/desktop/tray_menu.hpp"
#include "store/inventory.hpp"
#include "tests/support/running.hpp"

namespace detent::test {
namespace {

using platform::Presence;
using platform::SummaryState;
using Preferences = Running;

TEST_F(Preferences, NothingIsRecordedWhilePausedLockedAwayOrIgnored) {
  const auto ignore = [this](bool ignored) {
    store::Device device = services->registry.get(1);
    device.ignored = ignored;
    services->device_actions.edit(device);
  };
  const std::vector<std::function<void(bool)>> switches{
      ignore, [this](bool on) { services->preferences.set_paused(on); },
      [this](bool on) {
        services->preferences.set_presence(on ? Presence::locked : Presence::here);
      },
      [this](bool on) {
        services->preferences.set_presence(on ? Presence::other_user : Presence::here);
      }};
  for (const auto& set : switches) {
    set(true);
    scroll(Timeline{}.glitches(10));
    EXPECT_FALSE(services->session.start(scoring::all_test_types()[2], {}).hears_device);
    EXPECT_EQ(services->registry.capture_status(1).capture, service::Capture::ignored);
    EXPECT_EQ(readers, 0);
    set(false);
  }
  EXPECT_EQ(rows_in("events") + rows_in("daily_counts") + rows_in("evidence"), 0);
  scroll(Timeline{}.clean(10));
  EXPECT_EQ(wheel().lifetime.uses, 10);
}

TEST_F(Preferences, SensitivityChangesHowManyGlitchesAnAlertTakes) {
  using wear::Sensitivity;
  for (const auto& [sensitivity, needed] :
       {std::pair{Sensitivity::high, 3}, {Sensitivity::normal, 4}, {Sensitivity::low, 7}}) {
    log(store::NoteKind::replaced);
    services->preferences.set_sensitivity(sensitivity);
    restart();
    scroll(Timeline{}.glitches(needed - 1));
    EXPECT_EQ(wheel().state, wear::State::learning);
    scroll(Timeline{}.glitches(1));
    // Seven glitches in 70 notches are overwhelming.
    EXPECT_EQ(wheel().state, needed < 7 ? wear::State::noisy : wear::State::failing);
  }
}

TEST_F(Preferences, TheInventoryLeavesNoTableOut) {
  EXPECT_EQ(store::take_inventory(db()).size(),
            db().value<std::size_t>("SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND "
                                    "name NOT LIKE 'sqlite%'"));
}

TEST_F(Preferences, ANotificationThatWasNotShownIsShownWhenTheServiceReturns) {
  has_desktop = false;
  scroll(Timeline{}.glitches(4));
  commit();
  has_desktop = true;
  for (int returns = 0; returns < 2; ++returns) {
    on_desktop_ready();
    commit();
  }
  ASSERT_EQ(shown.size(), 1);
  shown[0].actions.at(1).on_chosen();
  commit();
  EXPECT_EQ(services->alerts.get(1).status, store::AlertStatus::snoozed);
}

TEST_F(Preferences, TheTrayShowsTheWorstDeviceThatIsPluggedIn) {
  struct Watched final : platform::Tray {
    explicit Watched(platform::TrayState& latest) : state{latest} {}
    void show(platform::TrayState next) override { state = next; }
    platform::TrayState& state;
  };
  platform::TrayState state;
  std::function<void(int)> choose;
  const service::TrayMenu menu{loop,
                               services->overview,
                               services->preferences,
                               services->repairs,
                               services->feed,
                               [&](auto on_chosen) {
                                 choose = on_chosen;
                                 return std::make_unique<Watched>(state);
                               },
                               {}};
  const auto icon = [&] {
    commit();
    return state.icon;
  };
  EXPECT_EQ(icon(), SummaryState::learning);
  scroll(Timeline{}.clean(500));
  EXPECT_EQ(icon(), SummaryState::healthy);

  input::AttachedDevice other = mouse(2, {"1209:0002"});
  other.description.name = "Other";
  other.access = input::Access::denied;
  plug({plugged[0], other});
  EXPECT_EQ(icon(), SummaryState::unheard);
  EXPECT_EQ(state.tooltip, "Other: no access");
  scroll(Timeline{}.glitches(4));
  EXPECT_EQ(icon(), SummaryState::noisy);
  EXPECT_EQ(state.tooltip, "Mouse: the wheel is starting to wear");
  const auto click = [&](const std::string& label) {
    const auto item = std::ranges::find(state.menu, label, &platform::MenuItem::label);
    ASSERT_NE(item, state.menu.end()) << label;
    choose(item->id);
    for (int round = 0; round < 3; ++round) commit();
  };
  click("Turn repair on for Mouse");
  EXPECT_EQ(shown.back().title, "Does Mouse still work?");
  input::Decisions decisions;
  relayed->on_signal(input::Signal::of({loop.now(), input::EventType::left, 1}), decisions);
  click("Keep repair on for Mouse");
  loop.advance(1min);
  click("Pause repair for an hour");
  EXPECT_EQ(relayed, nullptr);
  click("Pause repair for an hour");
  click("Mouse: Repair is on, and has stopped nothing yet.");
  EXPECT_EQ(relayed, nullptr);
  plug({});
  EXPECT_EQ(icon(), SummaryState::unheard);
}

}  // namespace
}  // namespace detent::test
