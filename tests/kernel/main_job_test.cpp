#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/kernel/desktop.hpp"
#include "tests/kernel/devices.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;

TEST(MainJob, AWornWheelEndsInAnAlertThatOutlivesARestart) {
  const std::string name = "Worn <b>mouse</b> & co";
  Desktop desktop;
  Daemon daemon;
  const HidDevice mouse{{.name = name}};
  const HidDevice keyboard{{.name = "Test keyboard",
                            .product = 2,
                            .port = "usb-test-2/input0",
                            .descriptor = keyboard_descriptor()}};

  // With no access the daemon runs, and says why and what to do.
  const Json device = daemon.await(name, "no_access");
  EXPECT_EQ(device["problem"]["command"], "sudo detent permit");
  EXPECT_THAT(daemon.process().output(),
              HasSubstr(name + "\": you have no access to it yet.\nRun: sudo detent permit\n"));
  const Outcome doctor = run({"detent", "doctor"});
  EXPECT_EQ(doctor.status, 1);
  EXPECT_THAT(doctor.output, HasSubstr("Run: sudo detent permit\n"));

  // One command gives it the mouse and not the keyboard, with no restart.
  permit();
  daemon.await(name, "live");
  EXPECT_EQ(daemon.await("Test keyboard", "no_access")["kind"], "keyboard");
  EXPECT_TRUE(can_open(name));
  EXPECT_FALSE(can_open("Test keyboard"));
  EXPECT_EQ(run({"detent", "doctor"}).status, 0);

  // Clean scrolling raises nothing.
  mouse.scroll(520);
  const Json clean = daemon.await_notches(device, 520);
  EXPECT_EQ(clean["state"], "healthy");
  EXPECT_EQ(clean["faults"], 0);
  EXPECT_EQ(daemon.get("/alerts"), Json::array());
  EXPECT_TRUE(desktop.notifications().empty());
  EXPECT_THAT(daemon.process().output(), HasSubstr(name + "\" answered"));

  // Glitches raise one alert and one notification, and more of them escalate that alert.
  int notches = 520;
  const auto glitch_until = [&](const std::string& state) {
    wait_for("an alert for " + state, [&] {
      mouse.glitch();
      notches += 11;
      const Json alerts = daemon.get("/alerts");
      return !alerts.empty() && alerts[0]["state"] == state;
    });
  };
  glitch_until("noisy");
  const Json raised = daemon.get("/alerts")[0];
  EXPECT_EQ(raised["device_id"], device["id"]);
  EXPECT_EQ(raised["part"], "wheel");
  EXPECT_EQ(raised["status"], "open");
  wait_for("the notification", [&] { return !desktop.notifications().empty(); });
  EXPECT_EQ(desktop.notifications()[0].title, name + ": The wheel is starting to wear");
  glitch_until("failing");
  daemon.await_notches(device, notches);

  // After a restart all of it is still there, and nothing is said again.
  ASSERT_EQ(daemon.stop(), 0);
  daemon.start();
  EXPECT_EQ(daemon.await(name, "live")["id"], device["id"]);
  mouse.glitch();
  const Json worn = daemon.await_notches(device, notches + 11);
  EXPECT_EQ(worn["state"], "failing");
  const Json alerts = daemon.get("/alerts");
  ASSERT_EQ(alerts.size(), 1);
  EXPECT_EQ(alerts[0]["id"], raised["id"]);
  EXPECT_EQ(alerts[0]["raised_at"], raised["raised_at"]);
  EXPECT_GE(daemon.get("/alerts/" + raised["id"].dump() + "/evidence").size(), 4);
  const Json trend = daemon.get("/devices/" + device["id"].dump() + "/trend?range=week");
  EXPECT_EQ(trend["total"]["uses"], notches + 11);
  EXPECT_LT(trend["points"].back()["score"], 80);
  ASSERT_EQ(daemon.stop(), 0);
  EXPECT_EQ(desktop.notifications().size(), 1);
}

}  // namespace
}  // namespace detent::test
