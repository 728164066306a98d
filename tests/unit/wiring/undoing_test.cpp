// Single stories in which a later step must leave an earlier fact alone. All input is simulated.

#include "recordings/chatter_faults.hpp"
#include "tests/support/requests.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Undoing : public testing::Test, public ApiComputer {
 protected:
  static constexpr input::KeyCode e = 18;
  static constexpr input::KeyCode t = 20;

  Undoing() { plug({plugged[0], keyboard_at(2, {"1209:0002"})}); }

  void chatter(input::KeyCode key) {
    type(recordings::simulate_typing(loop.now(), 2000, dice, key, 0.5), 2);
  }
  Json alert() { return get("/alerts").at(0); }
  std::string add_entry(const char* kind, const char* part = "wheel") {
    const std::string notes = part == std::string{"keys"} ? "/devices/2/notes" : "/devices/1/notes";
    return notes + "/" +
           call("POST", notes, Json{{"kind", kind}, {"part", part}}.dump())["id"].dump();
  }
  static std::vector<std::string> repaired_in(ApiComputer& computer) {
    computer.loop.advance(1s);
    const Json repair = computer.get("/devices/2")["repair"];
    std::vector<std::string> names;
    for (const Json& part : repair["parts"]) names.push_back(part["name"]);
    return names;
  }

  recordings::Dice dice{1};
};

TEST_F(Undoing, FreezesInAPollingTestStandAfterARestartAndADeletedEntry) {
  freezes = true;
  take("polling", "mouse", Timeline{});
  restart();
  call("DELETE", add_entry("cleaned"));
  EXPECT_EQ(alert()["part"], "connection");
  EXPECT_EQ(alert()["status"], "open");
  EXPECT_EQ(services->monitoring.wear_of(1).memory(wear::Part::connection).lifetime.faults, 0);
}

TEST_F(Undoing, DeletingALongTestEndsItsFaultAndDeletingACleanOneBringsAFaultBack) {
  const Timeline worn = Timeline{}.down(9, 150ms).up(1, 60ms);
  call("DELETE", "/results/" + take("wheel", "free", worn, 14)["id"].dump());
  EXPECT_FALSE(wear::is_faulty(wheel().state));

  find(1, {wear::Part::wheel, wear::FaultKind::jumps, wear::State::worn, 65});
  call("PATCH", "/alerts/2", R"({"status": "snoozed"})");
  const Json clean = take("wheel", "free", Timeline{}.down(9, 150ms), 14);
  EXPECT_EQ(alert()["status"], "closed");
  call("DELETE", "/results/" + clean["id"].dump());
  EXPECT_EQ(alert()["status"], "snoozed");
}

TEST_F(Undoing, AnEarlierExportDoesNotHaveAnIgnoredDeviceRecordedAgain) {
  for (const bool is_plugged_in : {true, false}) {
    ApiComputer computer;
    computer.call("PATCH", "/devices/1", R"({"ignored": true})");
    computer.call("PATCH", "/devices/1", R"({"ignored": false})");
    const Json earlier = computer.get("/export");
    const auto devices = computer.plugged;
    computer.call("PATCH", "/devices/1", R"({"ignored": true})");
    if (!is_plugged_in) computer.plug({});
    computer.call("DELETE", is_plugged_in ? "/stored" : "/devices/1");
    computer.import(earlier);
    computer.plug(devices);
    EXPECT_FALSE(computer.services->registry.may_listen(1)) << is_plugged_in;
  }
}

TEST_F(Undoing, ASnoozeOutlastsANewMouseThatIsBroughtBackAndMergedEitherWay) {
  scroll(Timeline{}.glitches(30));
  call("PATCH", "/alerts/1", R"({"status": "snoozed"})");
  call("DELETE", add_entry("replaced"));
  EXPECT_EQ(alert()["status"], "snoozed");
  call("POST", "/devices/1/replace");
  call("POST", "/devices/1/restore", R"({"merge": false})");
  EXPECT_EQ(alert()["status"], "snoozed");
  call("POST", "/devices/3/restore", R"({"merge": true})");
  EXPECT_EQ(get("/devices").size(), 2);
  EXPECT_EQ(alert()["device_id"], 3);
  EXPECT_EQ(alert()["status"], "snoozed");
}

TEST_F(Undoing, ThatWasMeIsLoggedOnceAndDeletingItOpensTheAlert) {
  scroll(Timeline{}.glitches(30));
  add_entry("denied");
  loop.advance(600ms);
  const std::string entry = add_entry("denied");
  EXPECT_EQ(get("/devices/1/notes").size(), 1);
  EXPECT_EQ(alert()["status"], "acknowledged");
  call("DELETE", entry);
  EXPECT_EQ(alert()["status"], "open");
}

TEST_F(Undoing, ImportedRepairIsInForceAtOnce) {
  ApiComputer office{plugged};
  call("PATCH", "/devices/2/repair", R"({"on": true, "keys": ["E"]})");
  office.loop.advance(1h);
  office.call("PATCH", "/devices/2/repair",
              R"({"on": true, "keys": ["E", "Q"], "strength": "strong"})");
  EXPECT_GT(import(office.get("/export"))["updated"], 0);
  EXPECT_THAT(repaired_in(*this), testing::UnorderedElementsAre("E", "Q"));
  EXPECT_EQ(get("/devices/2")["repair"]["strength"], "strong");
}

TEST_F(Undoing, RepairTakesUpAKeyThatChattersAfterNewSwitches) {
  chatter(e);
  call("PATCH", "/devices/2/repair", R"({"on": true})");
  const std::string entry = add_entry("replaced", "keys");
  EXPECT_THAT(repaired_in(*this), testing::IsEmpty());
  restart();
  chatter(t);
  EXPECT_THAT(repaired_in(*this), testing::ElementsAre("T"));
  call("DELETE", entry);
  EXPECT_THAT(repaired_in(*this), testing::UnorderedElementsAre("E", "T"));
}

TEST_F(Undoing, AKeyThatWasOnlySuspectedIsNotKeptWithAReplacement) {
  const input::MonotonicTime at = loop.now();
  type({{at, t, true}, {at + 80ms, t, false}, {at + 86ms, t, true}, {at + 92ms, t, false}}, 2);
  ASSERT_THAT(get("/export")["devices"][1]["judges"].dump(), HasSubstr(" 20 "));
  add_entry("replaced", "keys");
  const Json keyboard = get("/export")["devices"][1];
  EXPECT_THAT(keyboard["judges"].dump() + keyboard["notes"].dump(), Not(HasSubstr(" 20 ")));
}

TEST_F(Undoing, AMergedWarrantyIsOneThatAnEntryHad) {
  plug({plugged[0], mouse(3, {"1209:0003"})});
  call("PATCH", "/devices/1", R"({"purchased_on": "2025-12-01"})");
  call("PATCH", "/devices/3", R"({"purchased_on": "2025-01-10", "warranty_months": 24})");
  EXPECT_EQ(call("POST", "/devices/1/merge", R"({"from": 3})")["warranty_ends_on"], "2027-01-10");
  EXPECT_THAT(get("/devices/1/notes").dump(), HasSubstr("2025-12-01"));
}

TEST_F(Undoing, AKeyboardThatWasTypedOnHasNoEventsToExport) {
  chatter(e);
  may_refuse_with = 409;
  EXPECT_THAT(text_from("/devices/2/events"), HasSubstr("Keys are never stored"));
}

TEST_F(Undoing, ADeletedResultWithNoDeviceIsNotImportedAgain) {
  const Json sheet = call("POST", "/checkups", R"({"kind": "mouse", "batch": 1, "steps": []})");
  const Json earlier = get("/export");
  call("DELETE", "/results/" + sheet["id"].dump());
  EXPECT_EQ(import(earlier)["results"], 0);
}

TEST_F(Undoing, AnEntryPastTheLimitIsRefused) {
  may_refuse_with = 400;
  EXPECT_THAT(text_from("/import", "POST", R"({"format": ")" + std::string(5'000'000, 'a') + "\"}"),
              HasSubstr("the limit is 4 MB"));
}

TEST_F(Undoing, ATimerThatEndsWhileTheGateIsShutWaitsUnlessItIsCancelled) {
  int rung = 0;
  const auto kept = services->loop.make_timer([&rung] { rung += 1; });
  const auto cancelled = services->loop.make_timer([&rung] { rung += 10; });
  auto destroyed = services->loop.make_timer([&rung] { rung += 100; });
  for (service::Timer* timer : {kept.get(), cancelled.get(), destroyed.get()}) timer->start(1s);
  services->loop.shut();
  loop.advance(2s);
  EXPECT_EQ(rung, 0);
  cancelled->cancel();
  destroyed.reset();
  services->loop.open([] {});
  EXPECT_EQ(rung, 1);
}

}  // namespace
}  // namespace detent::test
