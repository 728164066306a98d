#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "recordings/chatter_faults.hpp"
#include "service/runtime/refusal.hpp"
#include "tests/support/requests.hpp"

namespace detent::test {
namespace {

class RepairService : public testing::Test, public ApiComputer {
 protected:
  // Returns how many of the events reach the desktop.
  std::size_t use(const Timeline& timeline) {
    input::Decisions decisions;
    const input::Duration start = loop.now().time_since_epoch();
    for (input::Event event : timeline.events()) {
      event.at += start;
      const input::Signal signal = input::Signal::of(event);
      relayed != nullptr ? relayed->on_signal(signal, decisions) : decisions.push_back({signal});
    }
    if (relayed != nullptr) relayed->on_time(input::MonotonicTime::max(), decisions);
    scroll(timeline);
    loop.advance(3s);
    return std::ranges::count(decisions, false, &input::Decision::is_dropped);
  }

  static Timeline bounces(input::Duration gap) {
    Timeline clicks;
    for (int i = 0; i < 12; ++i) clicks.click(1s, 36ms).click(gap, 12ms);
    return clicks;
  }

  // Strokes of five notches, of which one counts twice.
  static Timeline doubled_notches(int strokes) {
    Timeline ticks;
    for (int i = 0; i < strokes; ++i) ticks.pause(1s).down(3, 80ms).down(1, 4ms).down(2, 80ms);
    return ticks;
  }

  Json repair() {
    loop.advance(1s);
    commit();  // which also runs what the relay has posted
    return get("/devices/1")["repair"];
  }
  void turn(bool is_on) { call("PATCH", "/devices/1/repair", Json{{"on", is_on}}.dump()); }
};

TEST_F(RepairService, IsOffUntilAskedAndThenOutlastsARestartAndAReplug) {
  use(Timeline{}.glitches(12));
  EXPECT_EQ(relayed, nullptr);
  const Json preview = get("/devices/1/repair/preview")["parts"];
  ASSERT_EQ(preview.size(), 1);
  EXPECT_EQ(preview[0]["false_removed"], 12);
  EXPECT_EQ(preview[0]["true_lost"], 0);

  turn(true);
  EXPECT_EQ(use(Timeline{}.glitches(3)), 27);
  EXPECT_EQ(wheel().lifetime.faults, 15);
  restart();
  EXPECT_EQ(repair()["text"], "Repair is on, and has stopped 3 jumps.");
  const auto devices = plugged;
  plug({});
  EXPECT_EQ(repair()["state"], "waiting");
  EXPECT_EQ(relayed, nullptr);
  plug(devices);
  EXPECT_EQ(repair()["state"], "working");

  turn(false);
  EXPECT_EQ(relayed, nullptr);
  restart();
  EXPECT_EQ(repair()["state"], "off");
}

TEST_F(RepairService, CoversOnlyThePartsThatNeedItAndFollowsTheirWear) {
  use(bounces(8ms));
  turn(true);
  EXPECT_EQ(use(Timeline{}.glitches(1)), 10);
  EXPECT_EQ(use(bounces(8ms)), 24);
  EXPECT_EQ(use(Timeline{}.click(1s, 90ms).click(20ms, 8ms)), 4);
  EXPECT_EQ(use(Timeline{}.click(1s, 90ms).click(20ms, 8ms)), 2);
  EXPECT_EQ(repair()["parts"][0]["click_hold_ms"], 24);
  call("POST", "/devices/1/notes", R"({"kind": "replaced", "part": "left"})");
  EXPECT_EQ(repair()["state"], "not_needed");
  EXPECT_EQ(relayed, nullptr);
}

TEST_F(RepairService, HoldsAndThePreviewStartAfreshAfterAFix) {
  for (const bool is_on : {true, false}) {
    use(bounces(38ms));
    turn(true);
    EXPECT_EQ(repair()["parts"][0]["click_hold_ms"], 46);
    turn(is_on);
    call("POST", "/devices/1/notes", R"({"kind": "replaced", "part": "left"})");
    use(bounces(10ms));
    const Json preview = get("/devices/1/repair/preview")["parts"][0];
    EXPECT_EQ(preview["events"], 24);
    EXPECT_EQ(preview["longest_delay_ms"], 13);
    turn(true);
    EXPECT_EQ(repair()["parts"][0]["drag_hold_ms"], 13);
  }
}

TEST_F(RepairService, EndsUnlessItIsKeptInTimeAndIsNotStoredUntilThen) {
  const auto try_it = [this] {
    return call("PATCH", "/devices/1/repair", R"({"on": true, "confirm": true})");
  };
  EXPECT_EQ(try_it()["confirm_within_s"], 15);
  EXPECT_EQ(repair()["state"], "working");
  EXPECT_THROW(services->repairs.keep(1), service::Conflict);
  EXPECT_EQ(rows_in("repairs"), 0);
  loop.advance(16s);
  EXPECT_EQ(relayed, nullptr);
  EXPECT_EQ(repair()["not_confirmed"], true);
  EXPECT_EQ(shown.at(0).title, repair()["text"].get<std::string>());

  try_it();
  use(Timeline{}.click(1s, 80ms));
  call("POST", "/devices/1/repair/keep");
  EXPECT_EQ(try_it()["confirm_within_s"], nullptr);
  loop.advance(1min);
  restart();
  EXPECT_EQ(repair()["on"], true);
}

TEST_F(RepairService, BacksOffAfterRepeatedInterruptionsAndSaysSo) {
  use(Timeline{}.glitches(12));
  turn(true);
  shown.clear();
  const auto seconds_until_restart = [this] {
    const std::size_t before = relay_requests.size();
    relay_requests.back().on_status({.was_interrupted = true});
    commit();
    int seconds = 0;
    for (; relay_requests.size() == before; ++seconds) loop.advance(1s);
    return seconds;
  };
  for (const int seconds : {0, 0, 5, 10, 20}) EXPECT_EQ(seconds_until_restart(), seconds);
  EXPECT_EQ(shown.size(), 1);
  EXPECT_EQ(repair()["nodes"][0]["interruptions"], 5);
  loop.advance(1h);
  EXPECT_EQ(seconds_until_restart(), 0);
}

TEST_F(RepairService, StartsAHookAgainThatNoLongerHearsTheMouse) {
  is_relay_a_hook = true;
  restart();
  use(Timeline{}.glitches(12));
  turn(true);
  EXPECT_EQ(repair()["state"], "working");
  use(Timeline{}.clean(20));
  EXPECT_EQ(relay_requests.size(), 1);
  scroll(Timeline{}.clean(10));
  EXPECT_EQ(relay_requests.size(), 2);
}

TEST_F(RepairService, RestsWhileItsMouseIsIgnored) {
  use(Timeline{}.glitches(12));
  turn(true);
  call("PATCH", "/devices/1", R"({"ignored": true})");
  EXPECT_THAT(repair()["text"].get<std::string>(), testing::HasSubstr("ignores this mouse"));
  EXPECT_EQ(relayed, nullptr);
  call("PATCH", "/devices/1", R"({"ignored": false})");
  EXPECT_EQ(repair()["state"], "working");
}

TEST_F(RepairService, IsTurnedOffAtOnceDuringAnImport) {
  use(Timeline{}.glitches(12));
  turn(true);
  commit();
  services->loop.shut();
  turn(false);
  EXPECT_EQ(relayed, nullptr);
  services->loop.open([this] { services->history.after_merge.publish(loop.utc_now()); });
  EXPECT_EQ(repair()["state"], "off");
  EXPECT_EQ(rows_in("repairs"), 0);
}

TEST_F(RepairService, GoesOnUncountedWhileLockedOrPausedAndLetsGoForAnotherUser) {
  use(Timeline{}.glitches(12));
  turn(true);
  services->preferences.set_presence(platform::Presence::other_user);
  EXPECT_EQ(repair()["state"], "waiting");
  EXPECT_EQ(relayed, nullptr);
  services->preferences.set_presence(platform::Presence::locked);
  EXPECT_EQ(repair()["state"], "working");
  EXPECT_EQ(use(Timeline{}.glitches(1)), 9);
  EXPECT_EQ(use(doubled_notches(40)), 240) << "nothing is learnt";
  services->preferences.set_presence(platform::Presence::here);
  EXPECT_EQ(repair()["parts"][0]["rules"], Json::array());
  services->preferences.set_paused(true);
  loop.advance(1s);
  EXPECT_EQ(use(Timeline{}.glitches(1)), 9);
  services->preferences.set_paused(false);
  use(Timeline{}.clean(10));
  EXPECT_EQ(repair()["parts"][0]["dropped"], 0);
}

TEST_F(RepairService, ARuleBeginsWithAShortShowingOutlastsARestartAndEndsWithItsFault) {
  use(doubled_notches(4));
  call("PATCH", "/devices/1/repair", R"({"on": true, "parts": ["wheel"]})");
  EXPECT_EQ(repair()["parts"][0]["rules"], Json{"counts_twice"});
  EXPECT_EQ(use(doubled_notches(1)), 5);
  EXPECT_EQ(repair()["parts"][0]["dropped_today"], 1);
  restart();
  EXPECT_EQ(repair()["state"], "working");
  EXPECT_EQ(use(doubled_notches(1)), 5);
  use(Timeline{}.clean(2100));
  EXPECT_EQ(repair()["parts"][0]["rules"], Json::array());
  EXPECT_EQ(use(doubled_notches(1)), 6);

  use(doubled_notches(20));
  EXPECT_EQ(use(doubled_notches(1)), 5) << "everyday use has shown it again";
  call("POST", "/devices/1/notes", R"({"kind": "replaced", "part": "wheel"})");
  EXPECT_EQ(use(doubled_notches(1)), 6);
}

TEST_F(RepairService, OneAccidentBeginsNoRule) {
  use(doubled_notches(1).clean(100));
  call("PATCH", "/devices/1/repair", R"({"on": true, "parts": ["wheel"]})");
  EXPECT_EQ(repair()["parts"][0]["rules"], Json::array());
}

TEST_F(RepairService, SwitchesAPartOffButNotTheLastWayBackAndSaysWhenItIsQuiet) {
  const auto set_off = [this](const char* part, bool is_off) {
    return call("PATCH", "/devices/1/repair",
                Json{{"on", true}, {"parts", {part}}, {"switched_off", is_off}}.dump());
  };
  use(Timeline{}.clean(10));
  set_off("wheel", true);
  EXPECT_EQ(use(Timeline{}.clean(10)), 0);
  EXPECT_THROW(services->repairs.turn_on(
                   1, {.parts = {sender_of(input::EventType::left)}, .is_switched_off = true}),
               service::Conflict);
  restart();
  EXPECT_EQ(repair()["state"], "working");
  EXPECT_EQ(use(Timeline{}.click(1s, 80ms).down(1, 1s)), 2);
  loop.advance(6 * 24h);
  EXPECT_EQ(repair()["parts"][0]["quiet"], false);
  loop.advance(24h);
  EXPECT_THAT(repair()["text"].get<std::string>(), testing::HasSubstr("quiet for a week"));
  set_off("wheel", false);
  EXPECT_EQ(repair()["state"], "off");
}

TEST_F(RepairService, EndsWithItsMouseAndComesBackWithIt) {
  use(Timeline{}.glitches(12));
  turn(true);
  call("POST", "/devices/1/replace");
  EXPECT_EQ(repair()["state"], "off");
  EXPECT_EQ(relayed, nullptr);
  restart();
  EXPECT_EQ(repair()["state"], "off");
  call("POST", "/devices/1/restore", R"({"merge": true})");
  EXPECT_EQ(repair()["state"], "working");
}

TEST_F(RepairService, FollowsAMerge) {
  use(Timeline{}.glitches(12));
  turn(true);
  plug({plugged[0], mouse(2, {"1209:0002", "", "port 2"})});
  call("POST", "/devices/2/merge", R"({"from": 1})");
  loop.advance(1s);
  EXPECT_EQ(get("/devices/2")["repair"]["on"], true);
}

TEST_F(RepairService, FiltersASoundMouseFromTheNextEventOn) {
  turn(true);
  EXPECT_EQ(repair()["parts"].size(), 6);
  EXPECT_EQ(use(Timeline{}.glitches(1)), 9);
  EXPECT_EQ(use(Timeline{}.click(1s, 90ms).click(20ms, 8ms)), 2);
}

TEST_F(RepairService, FollowsTheOwnersChoiceOfPartsHoldsAndStrength) {
  const auto change = [this](const std::string& fields) {
    return call("PATCH", "/devices/1/repair", R"({"on": true, )" + fields + "}")["parts"];
  };
  EXPECT_EQ(change(R"("parts": ["left"], "click_hold_ms": 12)").size(), 1);
  EXPECT_EQ(use(Timeline{}.glitches(1)), 10);
  EXPECT_EQ(use(bounces(38ms)), 48);
  restart();
  EXPECT_EQ(repair()["parts"][0]["click_hold_ms"], 12);
  EXPECT_EQ(change(R"("parts": ["left"], "click_hold_ms": null)")[0]["click_hold_ms"], 25);
  EXPECT_EQ(change(R"("strength": "gentle")")[0]["click_hold_ms"], 15);
  EXPECT_EQ(change(R"("strength": "strong")")[0]["click_hold_ms"], 50);
  change(R"("parts": ["left"], "filtered": false)");
  EXPECT_EQ(repair()["state"], "not_needed");
}

TEST_F(RepairService, APauseEndsAfterAnHour) {
  turn(true);
  call("PATCH", "/repair", R"({"paused": true})");
  loop.advance(59min);
  EXPECT_EQ(relayed, nullptr);
  EXPECT_THAT(repair()["text"].get<std::string>(), testing::HasSubstr("paused"));
  loop.advance(1min);
  EXPECT_EQ(repair()["state"], "working");
}

TEST_F(RepairService, FiltersTheKeysThatChatterAndThoseThatAreNamed) {
  plug({plugged[0], {.handle = 2, .description = {.kind = input::DeviceKind::keyboard}}});
  EXPECT_THROW(services->repairs.turn_on(2, {}), service::Conflict);
  recordings::Dice dice{30};
  const auto type_with_worn = [&](input::KeyCode key) {
    const auto typed = recordings::simulate_typing(loop.now(), 600, dice, key, 0.3);
    loop.advance(typed.back().at - loop.now());
    services->monitoring.on_keys(2, typed);
    loop.advance(10s);
  };
  const auto repaired_keys = [this] {
    commit();
    std::vector<std::string> names;
    const Json parts = get("/devices/2")["repair"]["parts"];
    for (const Json& part : parts) names.push_back(part["name"]);
    return names;
  };
  type_with_worn(18);
  restart();
  call("PATCH", "/devices/2/repair", R"({"on": true, "keys": ["left shift"]})");
  EXPECT_THAT(repaired_keys(), testing::ElementsAre("E", "Left Shift"));
  type_with_worn(57);
  restart();
  EXPECT_THAT(repaired_keys(), testing::ElementsAre("E", "Left Shift", "Space"));
  call("POST", "/devices/2/notes", R"({"kind": "replaced", "part": "keys"})");
  EXPECT_THAT(repaired_keys(), testing::IsEmpty());
}

TEST_F(RepairService, TheOwnersWordChangesTheNextStepAndNoCount) {
  use(Timeline{}.glitches(12).click(1s, 90ms));
  const auto health = [this](std::size_t place) { return get("/devices/1")["health"][place]; };
  const Json before = health(0);
  const Json note = call("POST", "/devices/1/notes", R"({"kind": "denied", "part": "wheel"})");
  EXPECT_THAT(health(0)["verdict"]["advice"].get<std::string>(),
              testing::StartsWith("You said that this was you"));
  EXPECT_EQ(health(0)["faults"], before["faults"]);
  EXPECT_EQ(get("/alerts")[0]["status"], "acknowledged");
  call("DELETE", "/devices/1/notes/" + note["id"].dump());
  EXPECT_EQ(health(0), before);

  call("POST", "/devices/1/notes", R"({"kind": "confirmed", "part": "left"})");
  restart();
  EXPECT_EQ(health(1)["verdict"]["headline"], "The left button counts twice");
  EXPECT_THAT(health(1)["verdict"]["advice"].get<std::string>(), testing::HasSubstr("repair"));
  EXPECT_EQ(health(1)["faults"], 0);
}

TEST_F(RepairService, SaysHowToConsent) {
  may_relay = false;
  EXPECT_THAT([this] { services->repairs.turn_on(1, {}); },
              testing::ThrowsMessage<service::Conflict>(
                  testing::EndsWith("Run: sudo detent permit --repair")));
}

}  // namespace
}  // namespace detent::test
