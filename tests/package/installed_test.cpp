// The .deb on a fresh Debian, with the real systemd, logind and udev.

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/kernel/devices.hpp"
#include "tests/kernel/seat.hpp"
#include "tests/package/debian.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;

// As a desktop does when it locks the screen.
void set_locked(const std::string& value) {
  shell(
      "id=$(loginctl show-user user -p Display --value)\n"
      "path=$(busctl call org.freedesktop.login1 /org/freedesktop/login1 "
      "org.freedesktop.login1.Manager GetSession s $id | cut -d'\"' -f2)\n"
      "busctl call org.freedesktop.login1 $path org.freedesktop.login1.Session SetLockedHint b " +
      value);
}

std::string main_pid() { return shell("systemctl --user show detent -p MainPID --value", user); }

// The browser that a click on the icon opens must not inherit the unit's sandbox.
void expect_free_browser() {
  std::ofstream{"/usr/local/bin/xdg-open"}
      << "#!/bin/sh\n{ echo $1; cat /proc/self/status; } >/tmp/opened\n";
  shell("chmod 755 /usr/local/bin/xdg-open");
  shell(
      "for name in $(busctl --user list | awk '$3 == \"detent\" { print $1 }'); do\n"
      "  busctl --user call $name /StatusNotifierItem org.kde.StatusNotifierItem Activate ii 0 0 "
      "|| true\n"
      "done",
      user);
  wait_for("the browser",
           [] { return read_file("/tmp/opened").find("Seccomp:") != std::string::npos; });
  EXPECT_THAT(read_file("/tmp/opened"), testing::StartsWith("http://127.0.0.1:7417/#code="));
  EXPECT_THAT(read_file("/tmp/opened"), HasSubstr("NoNewPrivs:\t0\nSeccomp:\t0"));
  EXPECT_THAT(shell("cat /proc/$(echo " + main_pid() + ")/status"),
              HasSubstr("NoNewPrivs:\t1\nSeccomp:\t2"));
  EXPECT_THAT(shell("journalctl"), testing::Not(HasSubstr("#code=")));
}

class Package : public testing::Test {
 protected:
  static void SetUpTestSuite() { log_in("user", "1"); }

  // Returns the notches that it took.
  int glitch_until_alert(const Client& client) {
    int notches = 0;
    wait_for("an alert", [&] {
      mouse.glitch();
      notches += 11;
      return !client.get("/alerts").empty();
    });
    return notches;
  }

  HidDevice mouse{{}};
  HidDevice keyboard{{.name = "Test keyboard",
                      .product = 2,
                      .port = "usb-test-2/input0",
                      .descriptor = keyboard_descriptor()}};
};

TEST_F(Package, UpgradesTheLastReleaseWithItsHistoryAndConsents) {
  ASSERT_TRUE(std::filesystem::exists("/earlier.deb")) << "the last release's package is missing";
  shell("dpkg --install /earlier.deb && udevadm settle");
  permit_model("1209:0002");
  shell("detent start --no-browser", user);
  const Client daemon;
  const Json device = daemon.await("Test mouse", "live");
  const std::string route = "/devices/" + device["id"].dump();
  const int notches = glitch_until_alert(daemon);
  daemon.await_notches(device, notches);
  daemon.call("POST", route + "/notes", {{"kind", "note"}, {"text", "Bought used"}});
  daemon.call("PATCH", "/settings", {{"sensitivity", "low"}});
  const Json alert = daemon.get("/alerts").at(0);
  const Json old_format = daemon.get("/export")["version"];

  shell("dpkg --install /detent.deb && udevadm settle");
  EXPECT_THAT(shell("detent status", user), HasSubstr("Test mouse")) << "the old daemon still runs";
  shell("systemctl --user stop detent && detent start --no-browser", user);
  EXPECT_GT(daemon.get("/export")["version"], old_format);
  daemon.await("Test keyboard", "live");
  EXPECT_EQ(daemon.await("Test mouse", "live")["id"], device["id"]);
  mouse.scroll(7);
  daemon.await_notches(device, notches + 7);
  EXPECT_EQ(daemon.get("/alerts").at(0)["raised_at"], alert["raised_at"]);
  EXPECT_EQ(daemon.get(route + "/notes").at(0)["text"], "Bought used");
  EXPECT_EQ(daemon.get("/settings")["sensitivity"], "low");
  EXPECT_NE(run({"detent", "repair", "on"}).status, 0) << "repair needs a consent of its own";

  shell("systemctl --user stop detent && rm -r ~/.local/share/detent ~/.config/autostart", user);
  shell("dpkg --purge detent");
}

TEST_F(Package, InstallsDoesTheMainJobAndKeepsTheData) {
  shell("dpkg --install /detent.deb && udevadm settle");

  // What the desktop entry runs. An ordinary mouse works at once, and a keyboard does not.
  shell("detent start --no-browser", user);
  const Client daemon;
  const Json device = daemon.await("Test mouse", "live");
  EXPECT_FALSE(can_open("Test keyboard"));
  EXPECT_EQ(daemon.get("/settings")["start_at_login"], true);
  EXPECT_THAT(read_file("/home/user/.config/autostart/org.detent.Detent.desktop"),
              HasSubstr("\nExec=/usr/bin/detent start --no-browser\n"));
  int notches = glitch_until_alert(daemon);
  daemon.await_notches(device, notches);
  expect_free_browser();

  // Repair works from the sandboxed unit, goes on while the screen is locked, and lets go of the
  // mouse for another user.
  Seat seat;
  permit({"--repair", "--yes"});
  shell("detent repair on", user);
  const auto expect_deaf_while = [&](const char* pause, const auto& begin, const auto& end) {
    seat.await_motion(mouse, true);
    seat.hold(mouse, true);
    begin();
    wait_for(pause, [&] { return daemon.get("/status")["paused"] == pause; });
    seat.await_motion(mouse, std::string_view{pause} == "locked");
    seat.hold(mouse, false);
    mouse.scroll(30);
    end();
    daemon.await("Test mouse", "live");
    mouse.scroll(7);
    daemon.await_notches(device, notches += 7);
  };
  expect_deaf_while(
      "locked", [] { set_locked("true"); }, [] { set_locked("false"); });
  log_in("other", "2");
  expect_deaf_while(
      "other_user", [] { shell("chvt 2"); }, [] { shell("chvt 1"); });

  // It comes back after a crash, and does not tick again what the user has unticked.
  daemon.call("PATCH", "/settings", {{"start_at_login", false}});
  const std::string crashed = main_pid();
  shell("kill -SEGV " + crashed);
  wait_for("a new daemon", [&] {
    return main_pid() != crashed && run({"detent", "status"}).status == 0;
  });
  EXPECT_EQ(daemon.get("/settings")["start_at_login"], false);

  // An upgrade keeps consent and history. Removal takes back the first and keeps the second.
  permit_model("1209:0002");
  shell("dpkg --install /detent.deb");
  EXPECT_TRUE(can_open("Test keyboard"));
  shell("systemctl --user stop detent", user);
  shell("dpkg --purge detent");
  EXPECT_FALSE(std::filesystem::exists("/usr/bin/detent"));
  shell("dpkg --install /detent.deb");
  EXPECT_FALSE(can_open("Test keyboard"));
  shell("detent start --no-browser", user);
  daemon.await_notches(device, notches);
  EXPECT_EQ(daemon.get("/alerts").size(), 1);
}

}  // namespace
}  // namespace detent::test
