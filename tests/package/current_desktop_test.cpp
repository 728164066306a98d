// The .deb on Debian testing, whose systemd and libinput treat devices differently, with Xorg.

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/kernel/hands.hpp"
#include "tests/kernel/mishaps.hpp"
#include "tests/kernel/seat.hpp"
#include "tests/package/debian.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

std::string xinput(const std::string& words) { return shell("DISPLAY=:0 xinput " + words, user); }

void switch_to(const std::string& terminal) {
  shell("chvt " + terminal);
  wait_for("the session on terminal " + terminal, [&] {
    return shell("loginctl show-session $(loginctl show-seat seat0 -P ActiveSession) -P VTNr") ==
           terminal + "\n";
  });
  shell("udevadm settle");
}

// How often Xorg has dropped a device of this name.
int times_dropped(const std::string& name) {
  return std::stoi(
      shell("sleep 2; grep -c 'removing device " + name + "' /var/log/Xorg.0.log || true"));
}

class CurrentDesktop : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    shell("mkdir -p /etc/X11");
    std::ofstream{"/etc/X11/xorg.conf"}
        << "Section \"Device\"\nIdentifier \"none\"\nDriver \"dummy\"\nEndSection\n";
    log_in("other", "2");
    shell("chvt 1");
    log_in("user", "1");
    // Without a graphics card, an Xorg in a session never gets its devices back after a switch.
    shell("systemd-run /usr/lib/xorg/Xorg :0 vt7 -sharevts -novtswitch -noreset -extension GLX");
    wait_for("Xorg", [] { return run({"env", "DISPLAY=:0", "xinput"}).status == 0; });
  }

  HidDevice mouse{{.descriptor = high_resolution_mouse_descriptor()}};
  HidDevice keyboard{{.name = "Test keyboard",
                      .product = 2,
                      .port = "usb-test-2/input0",
                      .descriptor = keyboard_descriptor()}};
};

TEST_F(CurrentDesktop, XorgKeepsItsDevicesThroughInstallingPermittingAndSwitchingUser) {
  wait_for("the devices", [] { return xinput("").find("Test keyboard") != std::string::npos; });
  shell("dpkg --install /detent.deb");
  permit({"--repair", "--yes"});
  EXPECT_TRUE(can_open("Test mouse"));
  EXPECT_EQ(times_dropped("Test keyboard"), 0);
  permit_model("1209:0002");
  const int dropped = times_dropped("Test ");
  xinput("set-prop 'Test mouse' 'libinput Accel Speed' 0.5");

  shell("dpkg --install /detent.deb");
  permit();
  switch_to("2");
  for (const char* name : {"Test mouse", "Test keyboard"}) {
    EXPECT_FALSE(can_open(name)) << name;
    EXPECT_EQ(run({"head", "-c", "0", listed(name)["node"]}, 1001).status, 0) << name;
  }
  switch_to("1");
  EXPECT_TRUE(can_open("Test mouse"));
  EXPECT_TRUE(can_open("Test keyboard"));
  EXPECT_FALSE(can_open("QEMU USB Keyboard"));
  EXPECT_EQ(times_dropped("Test "), dropped);
  EXPECT_THAT(xinput("list-props 'Test mouse'"), HasSubstr("0.500000"));
  const std::string pointer = xinput("query-state 'Test mouse'");
  wait_for("the pointer move", [&] {
    mouse.move();
    return xinput("query-state 'Test mouse'") != pointer;
  });

  permit({"--undo", "1209:0002"});
  switch_to("2");
  switch_to("1");
  EXPECT_FALSE(can_open("Test keyboard"));

  // With the tag alone, the mouse is dropped at each switch.
  shell("ln -sf /dev/null /etc/udev/rules.d/74-detent-seat.rules && udevadm control --reload");
  shell("udevadm trigger --settle " + listed("Test mouse")["node"].get<std::string>());
  const int with_tag = times_dropped("Test mouse");
  switch_to("2");
  switch_to("1");
  EXPECT_GT(times_dropped("Test mouse"), with_tag);
  shell("rm /etc/udev/rules.d/74-detent-seat.rules && udevadm control --reload");
}

TEST_F(CurrentDesktop, ARepairedMouseIsNoWorseThanItWasAndRunsInRealTime) {
  shell("dpkg --install /detent.deb");
  permit({"--repair", "--yes"});
  shell("detent start --no-browser", user);
  const Client daemon;
  const std::string route = "/devices/" + daemon.await("Test mouse", "live")["id"].dump();
  Seat seat;
  const auto send_after = [this](auto pause, std::uint8_t buttons, int steps) {
    std::this_thread::sleep_for(pause);
    mouse.send({1, buttons, 0, 0, static_cast<std::uint8_t>(steps)});
  };
  // Buttons that bounce as they close, and a wheel that stirs by an eighth of a notch.
  const auto use_roughly = [&] {
    const Seat::Seen before = seat.seen();
    punctually([&] {
      for (const std::uint8_t button : {0x01, 0x02, 0x80}) {
        send_after(700ms, button, 0);
        send_after(1ms, 0, 0);
        send_after(1ms, button, 0);
        send_after(100ms, 0, 0);
      }
      for (const int step : {1, -1, 1, -1}) send_after(700ms, 0, step);
    });
    std::this_thread::sleep_for(1s);
    const Seat::Seen now = seat.seen();
    return std::pair{now.presses - before.presses, now.up + now.down - before.up - before.down};
  };
  seat.await_motion(mouse, false);
  ASSERT_EQ(use_roughly(), std::pair(3, 0));

  daemon.call("POST", route + "/notes", {{"kind", "confirmed"}});
  shell("detent repair on", user);
  seat.await_motion(mouse, true);
  EXPECT_EQ(use_roughly(), std::pair(3, 0));
  const int ticks = seat.seen().down;
  for (int i = 0; i < 8; ++i) send_after(10ms, 0, -1);
  wait_for("a real turn", [&] { return seat.seen().down > ticks; });

  wait_for("rtkit's answer",
           [&] { return daemon.get(route)["repair"]["nodes"][0]["raised_priority"] == true; });
  const std::string threads = "/proc/" + std::to_string(task_named("detent")) + "/task";
  for (const pid_t task : {task_named("repair", threads), task_named("mouse-guard")})
    EXPECT_EQ(sched_getscheduler(task) & ~SCHED_RESET_ON_FORK, SCHED_RR);
}

TEST_F(CurrentDesktop, ListeningGetsAHigherPriorityOnceItHasFallenBehind) {
  shell("dpkg --install /detent.deb");
  permit();
  shell("detent start --no-browser", user);
  const Client daemon;
  daemon.await("Test mouse", "live");
  const pid_t process = task_named("detent");
  const pid_t capture = task_named("capture", "/proc/" + std::to_string(process) + "/task");
  EXPECT_EQ(getpriority(PRIO_PROCESS, capture), 0);
  kill(process, SIGSTOP);
  for (int i = 0; i < 500; ++i) mouse.send({1, 0, 0, 0, 1});
  kill(process, SIGCONT);
  wait_for("rtkit's answer", [&] { return getpriority(PRIO_PROCESS, capture) < 0; });
}

}  // namespace
}  // namespace detent::test
