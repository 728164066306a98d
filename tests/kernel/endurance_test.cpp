#include <gmock/gmock.h>

#include <csignal>
#include <list>
#include <nlohmann/json.hpp>

#include "store/sqlite.hpp"
#include "tests/kernel/devices.hpp"
#include "tests/kernel/rig.hpp"
#include "tests/kernel/usage.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;

std::string stored_totals() {
  store::Database db{std::string{data_folder} + "/detent.db"};
  EXPECT_EQ(db.value<std::string>("PRAGMA integrity_check"), "ok");
  return db.value<std::string>(R"(
    SELECT (SELECT sum(uses) FROM judges WHERE part = 'wheel') || ' ' ||
           (SELECT sum(uses) FROM daily_counts WHERE part = 'wheel') || ' ' ||
           (SELECT sum(uses) FROM hourly_counts WHERE part = 'wheel'))");
}

// A last scan or request holds descriptors for a moment, and a leak holds them for good.
Usage usage_at_rest(const Daemon& daemon) {
  Usage least = usage_of(daemon.process().pid());
  for (int i = 0; i < 10; ++i) {
    std::this_thread::sleep_for(200ms);
    const Usage now = usage_of(daemon.process().pid());
    if (now.descriptors <= least.descriptors) least = now;
  }
  return least;
}

TEST(Endurance, SlowlyAKillLosesAtMostTheLastMinute) {
  Daemon daemon;
  const HidDevice mouse{{}};
  permit();
  const Json device = daemon.await("Test mouse", "live");
  mouse.scroll(40);
  std::this_thread::sleep_for(60s);
  mouse.scroll(5);
  daemon.await_notches(device, 45);
  kill(daemon.process().pid(), SIGKILL);
  daemon.stop();
  daemon.start();
  daemon.await("Test mouse", "live");
  mouse.scroll(3);
  daemon.await_notches(device, 43);
  ASSERT_EQ(daemon.stop(), 0);
  EXPECT_EQ(stored_totals(), "43 43 43");
}

TEST(Endurance, SlowlyAThousandReplugsLeakNothing) {
  const Daemon daemon;
  permit();
  const auto replug = [&](int times) {
    for (int i = 0; i < times; ++i) {
      const HidDevice mouse{{}};
      if (i % 10 == 0) daemon.await("Test mouse", "live");
    }
    run({"udevadm", "settle"}, root);
    daemon.await("Test mouse", "unplugged");
    return usage_at_rest(daemon);
  };
  const Usage before = replug(100);
  const Usage after = replug(900);
  EXPECT_EQ(after.descriptors, before.descriptors);
  EXPECT_EQ(after.threads, before.threads);
  EXPECT_EQ(daemon.devices("Test mouse").size(), 1);
}

TEST(Endurance, SlowlySixtyFourOddlyNamedMiceAndAFloodBreakNothing) {
  const Daemon daemon;
  permit();
  const std::array names{"<img src=x onerror=1>", "a\x1b[2J\x07\tb",
                         "\xff\xc3(\xed\xa0\x80\xef\xbf\xbf", "'; DROP TABLE devices; --",
                         "=1+1\"\\%s%n"};
  std::list<HidDevice> mice;
  for (std::size_t i = 0; i < 64; ++i) {
    mice.emplace_back(Model{.name = names.at(i % names.size()),
                            .port = "usb-test-" + std::to_string(i) + "/input0"});
  }
  const auto count_those = [&](const auto& is_so) {
    return std::ranges::count_if(daemon.get("/devices"), is_so);
  };
  wait_for("all of them", [&] {
    return count_those([](const Json& one) {
             return one["capture"] == "live" && one["identities"][0]["model"] == "1209:0001";
           }) == 64;
  });
  for (int i = 0; i < 100'000; ++i) mice.front().turn(-1);
  for (const HidDevice& mouse : mice) mouse.scroll(3);
  wait_for("all of their ticks", [&] {
    return count_those([](const Json& one) {
             return !one["health"].empty() && one["health"][0]["uses"] == 3;
           }) == 63;
  });
  EXPECT_EQ(daemon.get("/alerts"), Json::array());
  for (const char* command : {"status", "devices", "doctor", "export"}) {
    const Outcome outcome = run({"detent", command});
    EXPECT_EQ(outcome.status, 0) << command;
    EXPECT_EQ(outcome.output.find_first_of("\x1b\x07\xff"), std::string::npos) << command;
  }
}

}  // namespace
}  // namespace detent::test
