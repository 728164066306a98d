// All input here is simulated.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/requests.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;

class WornMouse : public testing::Test, public ApiComputer {
 protected:
  WornMouse() { scroll(Timeline{}.glitches(12)); }

  void scroll_through_repair(const Timeline& timeline) {
    input::Decisions decisions;
    for (input::Event event : timeline.events()) {
      event.at += loop.now().time_since_epoch();
      relayed->on_signal(input::Signal::of(event), decisions);
    }
    relayed->on_time(input::MonotonicTime::max(), decisions);
    scroll(timeline);
  }
  void repair() {
    call("PATCH", "/devices/1/repair", R"({"on": true})");
    settle();
  }
  void settle() {
    loop.advance(3s);
    commit();
  }
  Json row() { return get("/devices/1")["health"][0]; }
  Json answer() { return get("/status")["answer"]; }
  bool colours_tray() { return services->overview.summary().state >= service::SummaryState::noisy; }
};

TEST_F(WornMouse, IsCalmWhileRepairWorksAndStillShowsItsWear) {
  EXPECT_EQ(row()["repaired"], false);
  EXPECT_TRUE(colours_tray());
  repair();
  const std::size_t notifications = shown.size();
  loop.skip(5h);
  scroll_through_repair(Timeline{}.glitches(45));
  settle();
  EXPECT_EQ(row()["repaired"], true);
  EXPECT_EQ(row()["state"], "failing");
  EXPECT_EQ(answer()["sentence"], "Failing, and repaired: 45 jumps stopped today.");
  EXPECT_FALSE(colours_tray());
  EXPECT_EQ(shown.size(), notifications);

  loop.skip(24h);
  scroll_through_repair(Timeline{}.clean(5));
  scroll_through_repair(Timeline{}.glitches(1));
  settle();
  EXPECT_EQ(answer()["sentence"], "Failing, and repaired: 1 jump stopped today.");

  call("PATCH", "/repair", R"({"paused": true})");
  EXPECT_EQ(row()["repaired"], false);
  EXPECT_TRUE(colours_tray());
}

TEST_F(WornMouse, SpeaksUpWhenRepairLetsMostFaultsThrough) {
  repair();
  scroll(Timeline{}.glitches(45));
  settle();
  EXPECT_EQ(row()["repaired"], true);
  EXPECT_TRUE(colours_tray());
  EXPECT_THAT(answer()["next_step"].get<std::string>(), HasSubstr("cannot keep up"));
  EXPECT_THAT(shown, testing::Contains(testing::Field(&platform::Notification::title,
                                                      HasSubstr("cannot keep up"))));
}

TEST_F(WornMouse, NoLongerLeadsOnceItIsAcknowledged) {
  call("PATCH", "/alerts/1", R"({"status": "acknowledged"})");
  EXPECT_EQ(answer()["sentence"], "Nothing new needs your attention.");
  EXPECT_FALSE(colours_tray());
}

TEST_F(WornMouse, LeadsWhileItSleepsButNotFromADrawer) {
  scroll(Timeline{}.clean(500).glitches(20));
  plug({});
  EXPECT_EQ(answer()["device_id"], 1);
  loop.skip(std::chrono::days{4});
  EXPECT_EQ(answer()["device_id"], nullptr);
}

TEST_F(WornMouse, DoesNotLeadIfItWasOnlyTriedAndPutAway) {
  plug({});
  EXPECT_EQ(answer()["device_id"], nullptr);
}

TEST_F(WornMouse, NoLongerLeadsOnceItsOwnerSaysThatItWasThem) {
  call("POST", "/devices/1/notes", R"({"part": "wheel", "kind": "denied"})");
  EXPECT_EQ(answer()["sentence"], "Nothing new needs your attention.");
  EXPECT_FALSE(colours_tray());
}

TEST_F(WornMouse, DoesNotLeadIfAProgramMadeIt) {
  input::AttachedDevice made = plugged[0];
  made.description.is_virtual = true;
  plug({made});
  EXPECT_EQ(answer()["device_id"], nullptr);
  EXPECT_FALSE(colours_tray());
}

}  // namespace
}  // namespace detent::test
