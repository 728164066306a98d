#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "store/events.hpp"
#include "tests/kernel/hands.hpp"
#include "tests/kernel/mishaps.hpp"
#include "tests/kernel/rig.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using input::EventType;
using testing::ElementsAre;

class Capture : public testing::Test {
 protected:
  Capture() { permit(); }

  // The daemon's threads have gone to sleep this often.
  long sleeps() const {
    long total = 0;
    const std::string tasks = "/proc/" + std::to_string(daemon.process().pid()) + "/task";
    for (const auto& task : std::filesystem::directory_iterator{tasks}) {
      const std::string status = read_file(task.path() / "status");
      const std::string label = "\nvoluntary_ctxt_switches:";
      total += std::stol(status.substr(status.find(label) + label.size()));
    }
    return total;
  }

  void wait_until_idle() const {
    wait_for("the daemon idle", [this] {
      const long before = sleeps();
      std::this_thread::sleep_for(2200ms);  // longer than it waits to give memory back
      return sleeps() == before;
    });
  }

  std::vector<EventType> stored_events(const Json& device) {
    daemon.stop();
    store::Database db{std::string{data_folder} + "/detent.db"};
    std::vector<EventType> types;
    store::replay_events(db, device["id"], {}, [&types](auto events) {
      for (const input::Event& event : events) types.push_back(event.type);
    });
    return types;
  }

  Daemon daemon;
};

TEST_F(Capture, NamesComeFromTheDeviceAndKeyboardsAndControllersAreListed) {
  const HidDevice pad{{.name = "Pad Ü", .product = 4, .descriptor = gamepad_descriptor()}};
  EXPECT_EQ(daemon.await("Pad Ü", "ignored")["kind"], "controller");
  EXPECT_EQ(daemon.await("QEMU USB Keyboard", "no_access")["kind"], "keyboard");
  const Json mouse = daemon.await("QEMU USB Mouse", "live");
  EXPECT_EQ(mouse["maker"], "QEMU");
  EXPECT_EQ(mouse["identities"][0]["model"], "0627:0001");
  EXPECT_EQ(mouse["identities"][0]["serial"], "M0001");
  EXPECT_EQ(daemon.get("/devices").size(), 3);
}

TEST_F(Capture, ADeviceOfSeveralNodesIsOneEntryThatFollowsItToAnotherPort) {
  Json device;
  {
    const HidDevice keys{{.port = "usb-test-1/input1", .descriptor = keyboard_descriptor()}};
    daemon.await("Test mouse", "no_access");
    const HidDevice mouse{{.port = "usb-test-1/input0"}};
    device = daemon.await("Test mouse", "live");
    EXPECT_EQ(device["kind"], "mouse");
    mouse.scroll(4);
    daemon.await_notches(device, 4);
  }
  daemon.await("Test mouse", "unplugged");
  const HidDevice moved{{.port = "usb-test-7/input0"}};
  EXPECT_EQ(daemon.await("Test mouse", "live")["id"], device["id"]);
  moved.scroll(3);
  daemon.await_notches(device, 7);
}

TEST_F(Capture, TwoIdenticalMiceStayApartAcrossARestart) {
  const HidDevice first{{.port = "usb-test-1/input0"}};
  const Json one = daemon.await("Test mouse", "live");
  const HidDevice second{{.port = "usb-test-2/input0"}};
  wait_for("the twin", [this] { return daemon.devices("Test mouse").size() == 2; });
  const Json two = daemon.devices("Test mouse")[1];
  first.scroll(2);
  second.scroll(5);
  daemon.await_notches(two, 5);

  daemon.stop();
  daemon.start();
  second.scroll(1);
  daemon.await_notches(one, 2);
  daemon.await_notches(two, 6);
  EXPECT_EQ(daemon.devices("Test mouse").size(), 2);
}

TEST_F(Capture, AHighResolutionBluetoothWheelIsRealAndCountsOnce) {
  const HidDevice mouse{{.port = "aa:bb:cc:00:00:01",
                         .serial = "aa:bb:cc:00:00:02",
                         .descriptor = high_resolution_mouse_descriptor(),
                         .bus = BUS_BLUETOOTH}};
  const Json device = daemon.await("Test mouse", "live");
  mouse.scroll(5 * 8, 4ms);
  EXPECT_EQ(daemon.await_notches(device, 5)["state"], "learning");
  EXPECT_EQ(stored_events(device).size(), 5 * 8);
}

TEST_F(Capture, MotionAndKeysWakeNobodyAndLeaveNothing) {
  const HidDevice mouse{{.product = 3, .descriptor = typing_mouse_descriptor()}};
  permit_model("1209:0003");
  const Json device = daemon.await("Test mouse", "live");
  wait_until_idle();

  const long before = sleeps();
  for (std::uint8_t letter = 4; letter < 30; ++letter) {
    for (int i = 0; i < 10; ++i) mouse.move();
    mouse.send({2, letter});
    mouse.send({2, 0});
    std::this_thread::sleep_for(10ms);
  }
  EXPECT_EQ(sleeps(), before);

  mouse.click();
  mouse.turn(-1);
  wait_for("a wake-up", [&] { return sleeps() > before; });
  daemon.await_notches(device, 1);
  EXPECT_THAT(stored_events(device),
              ElementsAre(EventType::left, EventType::left, EventType::wheel));
}

TEST_F(Capture, AClickBringsABriefRateSampleAndThenQuietAgain) {
  const HidDevice mouse{{}};
  const std::string route = "/devices/" + daemon.await("Test mouse", "live")["id"].dump();
  // A stall of this machine can spoil one sample, and a later click then brings another.
  wait_for("a rate", [&] {
    mouse.click();
    move_steadily(mouse, 125, 2500ms);
    return !daemon.get(route)["polling_hz"].is_null();
  });
  EXPECT_EQ(daemon.get(route)["polling_hz"], 125);

  wait_until_idle();
  const long before = sleeps();
  move_steadily(mouse, 125, 500ms);
  EXPECT_EQ(sleeps(), before);
}

TEST_F(Capture, AnOverflowIsOurLossAndNoFault) {
  const HidDevice mouse{{}};
  const std::string route = "/devices/" + daemon.await("Test mouse", "live")["id"].dump();
  kill(daemon.process().pid(), SIGSTOP);
  std::this_thread::sleep_for(200ms);
  mouse.scroll(300, 0ms);
  kill(daemon.process().pid(), SIGCONT);
  wait_for("the overflow", [&] { return daemon.get(route)["overflows"] == 1; });

  const Json wheel = daemon.get(route)["health"][0];
  EXPECT_LT(wheel["uses"], 300);
  mouse.scroll(3);
  EXPECT_EQ(daemon.await_notches(daemon.get(route), wheel["uses"].get<int>() + 3)["faults"], 0);
}

TEST_F(Capture, SuspendLeavesAGapAndCaptureGoesOn) {
  const HidDevice mouse{{}};
  const Json device = daemon.await("Test mouse", "live");
  mouse.turn(-1);
  daemon.await_notches(device, 1);
  suspend();
  mouse.turn(1);
  daemon.await_notches(device, 2);
  EXPECT_THAT(stored_events(device),
              ElementsAre(EventType::wheel, EventType::gap, EventType::wheel));
}

}  // namespace
}  // namespace detent::test
