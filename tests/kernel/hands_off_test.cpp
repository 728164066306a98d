// The hands-off watch, with no page open.

#include <gmock/gmock.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/kernel/desktop.hpp"
#include "tests/kernel/devices.hpp"
#include "tests/kernel/rig.hpp"

namespace detent::test {
namespace {

TEST(HandsOff, AWheelThatScrollsByItselfEndsInOneNotification) {
  Desktop desktop;
  const Daemon daemon;
  const HidDevice mouse{{}};
  permit();
  daemon.await("Test mouse", "live");
  daemon.call("POST", "/hands-off-watch", {{"minutes", 1}});
  for (int i = 0; i < 5; ++i) {
    std::this_thread::sleep_for(std::chrono::seconds{11});
    mouse.turn(i % 2 == 0 ? 1 : -1);
  }
  wait_for("the notification", [&] { return !desktop.notifications().empty(); });

  EXPECT_EQ(daemon.get("/hands-off-watch")["finished"]["outcome"], "faults");
  EXPECT_EQ(daemon.get("/alerts").at(0)["fault"], "by_itself");
  EXPECT_THAT(desktop.notifications(),
              testing::ElementsAre(testing::Field(&platform::Notification::title,
                                                  "Test mouse: The wheel scrolls by itself")));
}

}  // namespace
}  // namespace detent::test
