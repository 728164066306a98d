// All input here is simulated.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "scoring/findings.hpp"
#include "tests/support/requests.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class HandsOffDesk : public testing::Test, public ApiComputer {
 protected:
  static constexpr input::KeyCode backspace = 14;
  static constexpr input::KeyCode q = 16;

  // The mouse lies still, and the controller has a stick that rests at its centre.
  struct Still final : platform::ReportReader {
    explicit Still(std::vector<input::ControlChange>& changes) : coming{changes} {}
    std::vector<input::Report> take() override { return {}; }
    input::ControlStream take_controls() override {
      return {{.axes = {{input::control::x, 0, 255, 128}},
               .buttons = {input::control::first_pad_button}},
              std::exchange(coming, {})};
    }
    std::vector<input::ControlChange>& coming;
  };

  HandsOffDesk() {
    plug({plugged[0],
          {.handle = 2,
           .identity = {"1209:0002", "", "port 2"},
           .description = {.name = "Keyboard", .kind = input::DeviceKind::keyboard}},
          {.handle = 3,
           .identity = {"1209:0003", "", "port 3"},
           .description = {.name = "Pad", .kind = input::DeviceKind::controller}}});
    services->environment.open_reports = [this](const auto& /*device*/) {
      return std::make_unique<Still>(changes);
    };
  }

  void watch_for(int minutes) {
    call("POST", "/hands-off-watch", Json{{"minutes", minutes}}.dump());
  }
  Json finished() { return get("/hands-off-watch")["finished"]; }
  void set_key(input::KeyCode key, bool is_down) {
    const input::Keystroke stroke{loop.now(), key, is_down};
    services->monitoring.on_keys(2, {&stroke, 1});
  }
  void tap(input::KeyCode key) {
    set_key(key, true);
    loop.advance(70ms);
    set_key(key, false);
  }
  void scroll_alone(int times, input::Duration apart) {
    for (int i = 0; i < times; ++i) {
      loop.advance(apart);
      const input::Event tick{loop.now(), input::EventType::wheel, input::notch};
      services->monitoring.on_events(1, {&tick, 1});
    }
  }
  std::vector<wear::Finding> findings(store::DeviceId device, const char* part) {
    return services->facts.health_of(device, wear::Part{part}).findings;
  }

  std::vector<input::ControlChange> changes;
};

TEST_F(HandsOffDesk, AWheelThatScrollsAloneGetsAFindingThatOnlyAsLongAWatchEnds) {
  watch_for(10);
  scroll_alone(5, 100s);
  loop.advance(2min);
  EXPECT_EQ(finished()["outcome"], "faults");
  ASSERT_EQ(shown.size(), 1);
  EXPECT_EQ(shown[0].title, "Mouse: The wheel scrolls by itself");
  EXPECT_THAT(finished()["summary"].get<std::string>(), HasSubstr("5 times in 10 minutes"));
  EXPECT_EQ(get("/alerts").size(), 1);
  EXPECT_THAT(get("/devices/1/trend?range=week")["marks"].dump(), HasSubstr("by itself"));
  restart();
  ASSERT_EQ(findings(1, "wheel").size(), 1);
  EXPECT_EQ(findings(1, "wheel")[0].fault.name(), "by_itself");

  services->environment.open_reports = [](const auto& /*device*/) { return nullptr; };
  for (const int minutes : {1, 10}) {
    watch_for(minutes);
    loop.advance(std::chrono::minutes{minutes});
    EXPECT_EQ(finished()["outcome"], "clean");
    EXPECT_EQ(findings(1, "wheel").size(), minutes == 1 ? 1 : 0);
  }
}

TEST_F(HandsOffDesk, ItsEndIsToldWhereTheAlertHasToWait) {
  has_desktop = false;
  find(2, scoring::broken(wear::Part::keys, wear::FaultKind::stuck));
  commit();
  has_desktop = true;  // but alerts are tried again only after five minutes
  watch_for(2);
  scroll_alone(5, 20s);
  loop.advance(30s);
  EXPECT_EQ(finished()["outcome"], "faults");
  ASSERT_EQ(shown.size(), 1);
  EXPECT_EQ(shown[0].title, "The hands-off watch is over");
}

TEST_F(HandsOffDesk, OnlyTheStuckKeyIsNamedOrStored) {
  set_key(backspace, true);
  watch_for(10);
  loop.advance(5min);
  tap(q);
  loop.advance(6min);
  ASSERT_EQ(findings(2, "keys").size(), 1);
  EXPECT_EQ(findings(2, "keys")[0].fault, wear::FaultKind::stuck);
  EXPECT_EQ(findings(2, "keys")[0].controls, (wear::Controls{{backspace, "Backspace"}}));
  EXPECT_THAT(finished().dump(), Not(HasSubstr("Q")));
  EXPECT_EQ(db().value<int>("SELECT count(*) FROM findings WHERE controls LIKE '%Q%'"), 0);
}

TEST_F(HandsOffDesk, AStickAndAControllersButtonAreFound) {
  watch_for(1);
  changes.push_back({loop.now(), input::control::first_pad_button, 1});
  for (int i = 0; i < 6; ++i) {
    loop.advance(9s);
    changes.push_back({loop.now(), input::control::x, 250});
    changes.push_back({loop.now() + 8ms, input::control::x, 128});
  }
  loop.advance(10s);
  ASSERT_EQ(findings(3, "left_stick").size(), 1);
  EXPECT_EQ(findings(3, "left_stick")[0].fault.name(), "by_itself");
  ASSERT_EQ(findings(3, "pad_buttons").size(), 1);
  EXPECT_EQ(findings(3, "pad_buttons")[0].fault, wear::FaultKind::stuck);
}

TEST_F(HandsOffDesk, ALockedScreenGivesNoVerdictAndLeavesNoKeyStuck) {
  watch_for(480);
  loop.advance(5min);
  set_key(q, true);
  services->preferences.set_presence(platform::Presence::locked);
  set_key(q, false);
  loop.advance(8h);
  services->preferences.set_presence(platform::Presence::here);
  EXPECT_EQ(finished()["outcome"], "no_verdict");
  EXPECT_THAT(finished()["summary"].get<std::string>(), HasSubstr("locked"));
  EXPECT_EQ(rows_in("test_results"), 0);

  watch_for(1);
  loop.advance(1min);
  EXPECT_EQ(finished()["outcome"], "clean");
}

TEST_F(HandsOffDesk, SleepGivesNoVerdictWhetherOrNotTheClockRunsOn) {
  for (const bool runs_on : {false, true}) {
    watch_for(480);
    loop.advance(15min);
    runs_on ? loop.skip(9h) : loop.set_wall_clock(loop.utc_now() + 9h);
    tap(q);
    loop.advance(5s);
    EXPECT_EQ(finished()["outcome"], "no_verdict");
    EXPECT_THAT(finished()["summary"].get<std::string>(), HasSubstr("sleep"));
  }
}

TEST_F(HandsOffDesk, ComingBackToTypeEndsItClean) {
  watch_for(480);
  loop.advance(20min);
  for (input::KeyCode key = q; key < q + 5; ++key) tap(key);
  loop.advance(5s);
  EXPECT_EQ(finished()["outcome"], "clean");
  EXPECT_THAT(shown.back().body, HasSubstr("Nothing happened by itself in 20 minutes."));
}

}  // namespace
}  // namespace detent::test
