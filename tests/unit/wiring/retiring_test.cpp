// When a batch of check-ups retires an entry, and how that is undone.

#include "tests/support/requests.hpp"

namespace detent::test {
namespace {

class Retiring : public testing::Test, public ApiComputer {
 protected:
  Retiring() {
    scroll(Timeline{}.glitches(30));
    loop.advance(std::chrono::days{1});
    batch = loop.utc_now().time_since_epoch() / 1ms;
  }

  Json next(int device, bool retire = false) {
    const Json body{{"batch", batch}, {"label", "Shelf"}, {"retire", retire}};
    return call("POST", "/devices/" + std::to_string(device) + "/next", body.dump());
  }

  void swap_for_twin() {
    const input::AttachedDevice twin = mouse(plugged[0].handle + 1, plugged[0].identity);
    plug({});
    plug({twin});
  }

  std::int64_t batch = 0;
};

TEST_F(Retiring, AnEntryThatWasNotUnpluggedIsLeftAlone) {
  const Json before = get("/devices");
  EXPECT_EQ(next(1, true), (Json{{"device_id", 1}, {"ask", false}}));
  EXPECT_EQ(get("/devices"), before);
  restart();
  EXPECT_EQ(next(1, true)["device_id"], 1);
  EXPECT_EQ(get("/alerts/1")["status"], "open");
}

TEST_F(Retiring, OnlyAnEntryFromBeforeTheBatchNeedsTheOwnersWord) {
  swap_for_twin();
  EXPECT_EQ(next(1), (Json{{"device_id", 1}, {"ask", true}}));
  EXPECT_EQ(get("/devices/1")["name"], "Mouse");
  EXPECT_EQ(next(1, true)["device_id"], 2);
  EXPECT_EQ(get("/devices/2")["name"], "Shelf");

  scroll(Timeline{}.clean(50), 2);
  EXPECT_EQ(next(2)["device_id"], 2) << "it is still plugged in";
  swap_for_twin();
  EXPECT_EQ(next(2), (Json{{"device_id", 3}, {"ask", false}}));
}

TEST_F(Retiring, AnEntryComesBackWithItsAlertAndAnOlderExportDoesNotRetireItAgain) {
  for (const bool merges : {false, true}) {
    const Json fresh = call("POST", "/devices/1/replace")["id"];
    scroll(Timeline{}.clean(20));
    const Json while_retired = get("/export");
    call("POST", "/devices/1/restore", Json{{"merge", merges}}.dump());
    import(while_retired);
    EXPECT_EQ(get("/devices/1")["capture"], "live");
    EXPECT_EQ(get("/alerts/1")["status"], "open");
    EXPECT_EQ(wheel().lifetime.uses, merges ? 320 : 300);
    EXPECT_EQ(services->registry.all().contains(fresh.get<int>()), !merges);
    EXPECT_EQ(get("/devices/2")["retired"], true);
  }
}

}  // namespace
}  // namespace detent::test
