// Merging two entries, and importing another computer's history.

#include <fmt/format.h>

#include "tests/support/requests.hpp"

namespace detent::test {
namespace {

using std::chrono::days;
using store::NoteKind;
using wear::State;

// Each has the same mouse, as device 1.
class Place : public ApiComputer {
 public:
  explicit Place(input::Duration later = {}) { loop.advance(later); }

  Json history() { return get("/export"); }

  // What an import may change.
  Json state() {
    Json all = history();
    all.erase("exported_at");
    return all;
  }

  std::vector<Json> open_alerts() {
    std::vector<Json> open = get("/alerts");
    std::erase_if(open, [](const Json& alert) { return alert["status"] == "closed"; });
    return open;
  }

  Json totals() {
    return {get("/devices/1")["health"][0]["uses"], get("/devices/1")["health"][0]["faults"],
            get("/devices/1/trend?range=all")["total"]};
  }

  // What the routes about the mouse answer, without the ids that an import gives anew.
  Json answers() {
    Json all;
    for (const char* route : {"/devices/1", "/devices/1/notes", "/devices/1/trend?range=all",
                              "/devices/1/evidence", "/alerts"})
      all[route] = get(route);
    for (const char* list : {"/devices/1/notes", "/alerts"}) {
      for (Json& row : all[list]) row.erase("id");
    }
    for (Json& mark : all["/devices/1/trend?range=all"]["marks"]) mark.erase("id");
    return all;
  }

  void delete_note(const Json& note) { call("DELETE", "/devices/1/notes/" + note["id"].dump()); }

  void live_at_random(recordings::Dice& dice) {
    for (int step = 0; step < 8; ++step) {
      loop.advance(dice.ms(1e6, 2e8));
      scroll(Timeline{}
                 .clean(10 * dice.whole(1, 60))
                 .glitches(dice.chance(0.4) ? dice.whole(1, 25) : 0));
      if (dice.chance(0.4)) log(static_cast<NoteKind>(dice.whole(0, 2)));
      if (dice.chance(0.1)) call("PATCH", "/devices/1", R"({"muted": true})");
      if (dice.chance(0.1)) call("PATCH", "/devices/1", R"({"warranty_months": 24})");
      if (dice.chance(0.2)) restart();
    }
    loop.advance(input::MonotonicTime{days{30}} - loop.now());
  }
};

bool adds_nothing(const Json& imported) {
  return std::ranges::all_of(imported, [](const Json& count) { return count == 0; });
}

class AnyTwoHistories : public testing::TestWithParam<int> {
 protected:
  AnyTwoHistories() {
    recordings::Dice dice{static_cast<std::uint64_t>(GetParam())};
    home.live_at_random(dice);
    office.live_at_random(dice);
  }

  Place home;
  Place office;
};

TEST_P(AnyTwoHistories, ImportingTwiceChangesNothing) {
  const Json theirs = office.history();
  EXPECT_FALSE(adds_nothing(home.import(theirs)));
  const Json once = home.state();
  EXPECT_TRUE(adds_nothing(home.import(theirs)));
  EXPECT_EQ(Json::diff(once, home.state()).dump(), "[]");
  EXPECT_EQ(home.open_alerts().size(), wear::is_faulty(home.wheel().state) ? 1 : 0);
}

TEST_P(AnyTwoHistories, TheTotalsAreTheSumInEitherOrderAndAfterARoundTrip) {
  const std::int64_t sum = home.wheel().lifetime.uses + office.wheel().lifetime.uses;
  const Json from_home = home.history();
  home.import(office.history());
  office.import(from_home);
  const Json totals = home.totals();
  EXPECT_EQ(totals[0], sum);
  EXPECT_EQ(office.totals(), totals);
  EXPECT_EQ(office.wheel().state, home.wheel().state);

  office.import(home.history());
  EXPECT_TRUE(adds_nothing(home.import(office.history())));
  EXPECT_EQ(home.totals(), totals);
  EXPECT_EQ(office.totals(), totals);
}

TEST_P(AnyTwoHistories, NothingThatTheUserEnteredIsLost) {
  office.call("PATCH", "/devices/1", R"({"name": "Old faithful"})");
  const Json ours = home.get("/devices/1");
  const Json theirs = office.get("/devices/1");
  const std::size_t notes =
      home.get("/devices/1/notes").size() + office.get("/devices/1/notes").size();
  home.import(office.history());
  const Json merged = home.get("/devices/1");
  EXPECT_EQ(merged["name"], "Old faithful");
  for (const char* field : {"muted", "warranty_months"})
    EXPECT_EQ(merged[field], std::max(ours[field], theirs[field])) << field;
  EXPECT_EQ(home.get("/devices/1/notes").size(), notes);
}

TEST_P(AnyTwoHistories, AnExportGivesTheSameAnswersWhereItIsImported) {
  Place empty{home.loop.now() - input::MonotonicTime{}};
  empty.import(home.history());
  EXPECT_EQ(Json::diff(home.answers(), empty.answers()).dump(), "[]");
  EXPECT_EQ(empty.services->history.judges(1), home.services->history.judges(1));
}

TEST_P(AnyTwoHistories, ASecondImportUndoesNoLaterChoice) {
  office.call("PATCH", "/devices/1", R"({"name": "Old", "muted": true, "ignored": true})");
  for (const Json& alert : office.open_alerts())
    office.call("PATCH", "/alerts/" + alert["id"].dump(), R"({"status": "acknowledged"})");
  const Json theirs = office.history();
  home.import(theirs);
  home.call("PATCH", "/devices/1", R"({"name": null, "muted": false, "ignored": false})");
  for (const Json& alert : home.open_alerts())
    home.call("PATCH", "/alerts/" + alert["id"].dump(), R"({"status": "open"})");
  for (const Json& note : home.get("/devices/1/notes")) home.delete_note(note);
  const Json chosen = home.answers();
  EXPECT_FALSE(home.import(theirs).contains("updated"));
  EXPECT_EQ(Json::diff(chosen, home.answers()).dump(), "[]");
}

TEST_P(AnyTwoHistories, DeletingEntriesInAnyOrderUndoesThem) {
  recordings::Dice dice{static_cast<std::uint64_t>(GetParam())};
  const Json before = home.answers();
  const auto judges = home.services->monitoring.wear_of(1).memories();
  std::vector<Json> added;
  for (int i = 0; i < 4; ++i) {
    home.loop.advance(1s);
    const Json entry{{"kind", dice.chance(0.7) ? "replaced" : "cleaned"}};
    added.insert(added.begin() + dice.whole(0, i),
                 home.call("POST", "/devices/1/notes", entry.dump()));
  }
  for (const Json& note : added) home.delete_note(note);
  Json after = home.answers();
  after["/devices/1"]["last_seen"] = before["/devices/1"]["last_seen"];
  EXPECT_EQ(Json::diff(before, after).dump(), "[]");
  EXPECT_EQ(home.services->monitoring.wear_of(1).memories(), judges);
}

TEST_P(AnyTwoHistories, AMergeHidesNoWearThatCameAfterTheLastFix) {
  recordings::Dice dice{static_cast<std::uint64_t>(GetParam())};
  home.plug({home.plugged[0], mouse(2, {"1209:0002", "", "port 2"})});
  home.scroll(Timeline{}.clean(500).glitches(40), 2);
  home.loop.advance(days{1});
  const bool is_replaced = dice.chance(0.5);
  home.log(is_replaced ? NoteKind::replaced : NoteKind::cleaned);
  home.scroll(Timeline{}.clean(100 * dice.whole(1, 20)));
  if (is_replaced) home.scroll(Timeline{}.glitches(5), 2);
  const int into = dice.whole(1, 2);
  const Json preview = home.get(fmt::format("/devices/{}/merge/{}", into, 3 - into));
  home.merge(3 - into, into);
  EXPECT_EQ(home.wheel(into).state, State::failing);
  EXPECT_EQ(preview["state"], "failing");
  EXPECT_EQ(home.open_alerts().size(), 1);
}

INSTANTIATE_TEST_SUITE_P(Seeds, AnyTwoHistories, testing::Range(1, 13));

class Merging : public testing::Test, public Place {
 protected:
  void plug_in_second() { plug({plugged[0], mouse(2, {"1209:0002", "", "port 2"})}); }

  Place office{1h};
};

TEST_F(Merging, AnIgnoredDeviceStaysIgnoredWhenItIsForgottenMergedOrErased) {
  plug_in_second();
  call("PATCH", "/devices/2", R"({"ignored": true})");
  call("DELETE", "/devices/2");
  EXPECT_EQ(get("/devices/3")["ignored"], true);

  const auto both = plugged;
  plug({both[0]});
  call("DELETE", "/stored");
  restart();
  plug({both[0], mouse(2, {"1209:0002", "", "another port"})});
  scroll(Timeline{}.clean(50), 2);
  EXPECT_EQ(rows_in("daily_counts"), 0);
  EXPECT_EQ(get("/devices/4")["ignored"], false);

  EXPECT_EQ(call("POST", "/devices/4/merge", R"({"from": 5})")["ignored"], true);
  call("PATCH", "/devices/4", R"({"ignored": false})");
  EXPECT_EQ(rows_in("exclusions"), 0);
}

TEST_F(Merging, AMergeKeepsWhatWasEnteredForTheOtherEntry) {
  plug_in_second();
  call("PATCH", "/devices/1", R"({"warranty_months": 12})");
  call("PATCH", "/devices/2", R"({"name": "By cable", "muted": true, "warranty_months": 36})");
  service::Device sampled = services->registry.get(2);
  sampled.polling_hz = 500;
  services->registry.save(sampled);
  const Json merged = call("POST", "/devices/1/merge", R"({"from": 2})");
  EXPECT_EQ(merged["name"], "Mouse");
  EXPECT_EQ(merged["muted"], false);
  EXPECT_EQ(merged["polling_hz"], 500);
  EXPECT_EQ(merged["warranty_months"], 12);
  EXPECT_THAT(get("/devices/1/notes")[0]["text"].get<std::string>(),
              testing::HasSubstr(R"("By cable", a warranty of 36 months)"));
}

TEST_F(Merging, MergingBackAfterANewMouseBringsTheAlertBack) {
  scroll(Timeline{}.glitches(30));
  call("POST", "/devices/1/replace");
  EXPECT_EQ(open_alerts().size(), 0);
  scroll(Timeline{}.clean(20));
  call("POST", "/devices/2/merge", R"({"from": 1})");
  EXPECT_EQ(wheel(2).state, State::failing);
  ASSERT_EQ(open_alerts().size(), 1);
  EXPECT_EQ(open_alerts()[0]["device_id"], 2);
}

TEST_F(Merging, AReplacementIsNotFoldedIntoTheRetiredMouse) {
  office.scroll(Timeline{}.glitches(30));
  loop.advance(2h);
  import(office.history());
  office.loop.advance(days{1});
  office.call("POST", "/devices/1/replace");
  office.scroll(Timeline{}.clean(600));
  loop.advance(days{1});
  import(office.history());
  EXPECT_EQ(get("/devices/1")["retired"], true);
  EXPECT_EQ(wheel(1).lifetime.uses, 300);
  EXPECT_EQ(wheel(2).lifetime, (wear::Tally{600, 0}));
  EXPECT_EQ(open_alerts().size(), 0);
  scroll(Timeline{}.clean(10));
  EXPECT_EQ(wheel(2).lifetime.uses, 610);
}

TEST_F(Merging, AnImportDoesNotUndoARepair) {
  office.scroll(Timeline{}.glitches(30));
  loop.advance(days{1});
  log(NoteKind::replaced);
  scroll(Timeline{}.clean(600));
  import(office.history());
  EXPECT_EQ(wheel().state, State::healthy);
  EXPECT_EQ(open_alerts().size(), 0);
}

TEST_F(Merging, ALaterImportUpdatesTheAlertAndTheVerdict) {
  office.scroll(Timeline{}.clean(500).glitches(4));
  loop.advance(days{1});
  import(office.history());
  EXPECT_EQ(open_alerts().at(0)["state"], "noisy");
  office.scroll(Timeline{}.glitches(60));
  import(office.history());
  EXPECT_EQ(get("/alerts").size(), 1);
  EXPECT_EQ(open_alerts().at(0)["state"], "failing");
  EXPECT_EQ(wheel().state, State::failing);

  office.log(NoteKind::replaced);
  import(office.history());
  EXPECT_EQ(get("/alerts")[0]["closed_because"], "replaced");
}

TEST_F(Merging, OfTwoAlertsTheWorseStaysOpen) {
  scroll(Timeline{}.clean(500).glitches(4));
  office.scroll(Timeline{}.glitches(40));
  import(office.history());
  ASSERT_EQ(open_alerts().size(), 1);
  EXPECT_EQ(open_alerts()[0]["state"], "failing");
}

TEST_F(Merging, WhatWouldExpireAtOnceIsNotReportedAsAdded) {
  office.scroll(Timeline{}.clean(100));
  call("PATCH", "/settings", R"({"keep_daily_counts_days": 5})");
  loop.advance(days{10});
  const Json imported = import(office.history());
  EXPECT_EQ(imported["days"], 0);
  EXPECT_EQ(imported["left_out"].at(0)["what"], "daily counts");
  EXPECT_EQ(imported["left_out"].at(0)["count"], 2) << "the wheel's and the connection's";
  EXPECT_EQ(wheel().lifetime.uses, 100);
}

TEST_F(Merging, DeletingAMistakenReplacementCarriesOverAndBringsBackWhatItOutdated) {
  scroll(Timeline{}.glitches(30));
  office.loop.advance(days{1});
  office.scroll(Timeline{}.clean(600));
  office.log(NoteKind::replaced);
  const Json mistaken = office.history();
  loop.advance(days{2});
  import(mistaken);
  EXPECT_EQ(wheel().state, State::learning);

  office.delete_note(office.get("/devices/1/notes")[0]);
  import(office.history());
  EXPECT_EQ(import(mistaken)["left_out"].at(0)["reason"], "you have deleted them since");
  EXPECT_EQ(get("/devices/1/notes").size(), 0);
  EXPECT_EQ(wheel().state, State::failing);
  EXPECT_EQ(open_alerts().size(), 1);
}

TEST_F(Merging, RepairMovesWithItsSettingsUnlessItWasTurnedOffOrNeedsNoConsent) {
  office.scroll(Timeline{}.glitches(30));
  office.services->repairs.turn_on(1, {.strength = repair::Strength::strong});
  const Json theirs = office.history();
  services->environment.may_import_repairs = false;
  EXPECT_EQ(import(theirs)["left_out"].size(), 1);
  EXPECT_EQ(rows_in("repairs"), 0);

  Place linux_desk;
  linux_desk.may_relay = false;
  linux_desk.import(theirs);
  linux_desk.loop.advance(1s);
  EXPECT_EQ(linux_desk.get("/devices/1")["repair"]["strength"], "strong");
  EXPECT_EQ(linux_desk.relayed, nullptr);
  linux_desk.services->repairs.turn_off(1);
  linux_desk.import(theirs);
  EXPECT_EQ(linux_desk.rows_in("repairs"), 0);
}

TEST_F(Merging, ASnoozeFromANotificationOutlastsAMergeThatIsUnderWay) {
  plug_in_second();
  scroll(Timeline{}.glitches(30));
  await([this](const auto& done) {
    shown.at(0).actions.at(1).on_chosen();
    services->device_actions.merge(2, 1, done);
    EXPECT_EQ(services->registry.all().size(), 2) << "the loop does not wait for it";
  });
  restart();
  EXPECT_EQ(open_alerts().at(0)["status"], "snoozed");
}

TEST_F(Merging, ErasingDuringAPauseStoresNoDeviceUntilItEnds) {
  call("PATCH", "/settings", R"({"paused": true})");
  call("DELETE", "/stored");
  restart();
  scroll(Timeline{}.clean(10));
  EXPECT_EQ(rows_in("devices"), 0);
  call("PATCH", "/settings", R"({"paused": false})");
  EXPECT_EQ(get("/devices").at(0)["capture"], "live");
}

TEST_F(Merging, AnExportKnowsThatAMouseIsStillPluggedIn) {
  loop.advance(days{3});
  EXPECT_EQ(history()["devices"][0]["last_seen"], "2026-01-08T09:00:00.000000Z");
}

}  // namespace
}  // namespace detent::test
