#include "service/runtime/refusal.hpp"
#include "store/counts.hpp"
#include "tests/support/running.hpp"

namespace detent::test {
namespace {

using service::Capture;

class Identity : public Running {
 protected:
  std::optional<store::DeviceId> id_of(input::Handle handle) {
    return services->registry.id_of(handle);
  }
  Capture capture(store::DeviceId device) {
    return services->registry.capture_status(device).capture;
  }

  static input::AttachedDevice twin(input::Handle handle, const char* port,
                                    const char* serial = "") {
    return mouse(handle, {"1209:0001", serial, port});
  }
};

TEST_F(Identity, SerialNumbersBeatPorts) {
  plug({twin(2, "port 1", "A"), twin(3, "port 2", "B")});
  plug({twin(4, "port 1", "B"), twin(5, "port 2", "A")});
  EXPECT_EQ(id_of(5), 2);
  EXPECT_EQ(id_of(4), 3);
}

TEST_F(Identity, TwinsWithOneSerialNumberGoByPort) {
  plug({twin(2, "port 1", "0000"), twin(3, "port 2", "0000")});
  std::ranges::reverse(plugged);
  restart();
  EXPECT_EQ(id_of(2), 2);
  EXPECT_EQ(id_of(3), 3);
}

TEST_F(Identity, ATwinThatMovedDoesNotTakeThePlaceOfOneThatStayed) {
  plug({plugged[0], twin(2, "port 2")});
  plug({});
  plug({twin(3, "port 9"), twin(4, "port 1")});
  EXPECT_EQ(id_of(4), 1);
  EXPECT_EQ(id_of(3), 2);
}

TEST_F(Identity, AMouseThatWentWhileTheDaemonWasOffWasLastSeenWhenItStopped) {
  loop.advance(100h);
  const input::UtcTime stopped = loop.utc_now();
  plugged.clear();
  restart();
  EXPECT_EQ(services->registry.get(1).last_seen, stopped);
}

TEST_F(Identity, MergedEntriesShareOneHistoryAndTheWorseVerdict) {
  scroll(Timeline{}.clean(600).glitches(4));
  plug({mouse(2, {"1209:0002", "", "port 2"})});
  scroll(Timeline{}.glitches(20), 2);
  merge(2, 1);
  scroll(Timeline{}.clean(10), 2);
  restart();

  EXPECT_EQ(services->registry.all().size(), 1);
  EXPECT_EQ(id_of(2), 1);
  EXPECT_EQ(wheel().state, wear::State::failing);
  EXPECT_EQ(wheel().lifetime, (wear::Tally{850, 24}));
  EXPECT_EQ(store::daily_counts(db(), 1, wear::Part::wheel, {}).begin()->second.all,
            wheel().lifetime);
  const auto alerts = services->alerts.list();
  ASSERT_EQ(alerts.size(), 2);
  EXPECT_EQ(alerts[0].device, 1);
  EXPECT_EQ(alerts[0].status, store::AlertStatus::open);
  EXPECT_EQ(alerts[1].closed_because, store::Closure::merged);
  EXPECT_THROW(merge(1, 1), service::Conflict);
}

TEST_F(Identity, ANewMouseStartsCleanAndTheOldHistoryStays) {
  scroll(Timeline{}.glitches(20));
  EXPECT_EQ(services->device_actions.replace(1), 2);
  scroll(Timeline{}.clean(30));
  restart();
  EXPECT_EQ(id_of(1), 2);
  EXPECT_EQ(wheel(2).lifetime, (wear::Tally{30, 0}));
  EXPECT_EQ(wheel(1).lifetime, (wear::Tally{200, 20}));
  EXPECT_EQ(capture(1), Capture::unplugged);
  EXPECT_EQ(services->alerts.list().at(0).closed_because, store::Closure::replaced);
}

TEST_F(Identity, TakingBackANewMouseLeavesNoRoomForATwin) {
  services->device_actions.replace(1);
  merge(2, 1);
  plug({plugged[0], twin(2, "port 2")});
  EXPECT_EQ(id_of(1), 1);
  EXPECT_EQ(id_of(2), 3);
}

TEST_F(Identity, ForgettingLeavesNothingAndTheIdIsNeverReused) {
  scroll(Timeline{}.glitches(20));
  log(store::NoteKind::cleaned);
  scroll(Timeline{}.glitches(1));
  plug({});
  services->device_actions.forget(1);
  for (const char* table : {"devices", "identities", "judges", "events", "hourly_counts",
                            "daily_counts", "alerts", "evidence", "notes"}) {
    EXPECT_EQ(rows_in(table), 0) << table;
  }
  restart();
  plug({twin(2, "port 1")});
  EXPECT_EQ(id_of(2), 2);
}

}  // namespace
}  // namespace detent::test
