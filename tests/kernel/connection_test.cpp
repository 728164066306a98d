// Connections, batteries and resting sticks, with simulated devices on the real kernel.

#include <fcntl.h>
#include <gmock/gmock.h>
#include <termios.h>

#include <ctime>
#include <nlohmann/json.hpp>

#include "tests/kernel/hands.hpp"
#include "tests/kernel/mishaps.hpp"
#include "tests/kernel/usage.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using std::this_thread::sleep_for;
using testing::HasSubstr;

class Connection : public testing::Test {
 protected:
  Connection() { permit(); }

  void plug_and_use(const Model& model = {}) {
    mouse.emplace(model);
    daemon.await(model.name, "live");
    sleep_for(300ms);
    mouse->scroll(3);
  }
  void leave_for(std::chrono::milliseconds away, const Model& back_as = {}) {
    mouse.reset();
    sleep_for(away);
    plug_and_use(back_as);
  }
  Json part_of(const std::string& device, const std::string& name) {
    sleep_for(4s);
    const Json parts = daemon.devices(device).at(0)["health"];
    for (const Json& part : parts) {
      if (part["part"] == name) return part;
    }
    return {{"faults", 0}};
  }
  int interruptions(const std::string& device = "Test mouse") {
    return part_of(device, "connection")["faults"];
  }

  Daemon daemon;
  std::optional<HidDevice> mouse;
};

class QemuMonitor {
 public:
  // The port must not echo, or the monitor would take its own answers for commands.
  QemuMonitor() {
    termios settings{};
    tcgetattr(port_.get(), &settings);
    cfmakeraw(&settings);
    cfsetspeed(&settings, B115200);
    tcsetattr(port_.get(), TCSANOW, &settings);
  }
  void run(const std::string& commands) const {
    const std::string lines = "\n" + commands + "\n";
    if (write(port_.get(), lines.data(), lines.size()) < 0) platform::throw_errno("no monitor");
  }

 private:
  platform::Descriptor port_{open("/dev/ttyS3", O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)};
};

void shift_clock(std::chrono::seconds by) {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  now.tv_sec += by.count();
  clock_settime(CLOCK_REALTIME, &now);
}

TEST_F(Connection, TenDropOutsRaiseAnAlertHoweverBriefTheyAre) {
  plug_and_use();
  for (int i = 0; i < 10; ++i) leave_for(i % 2 == 0 ? 700ms : 0ms);
  EXPECT_EQ(interruptions(), 10);
  EXPECT_EQ(daemon.get("/alerts").at(0)["part"], "connection");
}

TEST_F(Connection, AHandASwitchAnotherModeAndSleepAreNoFaults) {
  plug_and_use();
  leave_for(5s);
  std::optional<HidDevice> keyboard{Model{.name = "Keys",
                                          .product = 2,
                                          .port = "usb-test-2/input0",
                                          .descriptor = keyboard_descriptor()}};
  daemon.await("Keys", "no_access");
  keyboard.reset();
  leave_for(1s);
  sleep_for(3s);
  leave_for(1s, {.descriptor = high_resolution_mouse_descriptor()});
  leave_for(500ms, {.name = "Other mode", .product = 9});
  leave_for(500ms, {.descriptor = high_resolution_mouse_descriptor()});
  EXPECT_EQ(interruptions(), 0);

  for (const Model& sleeper :
       {Model{.name = "Blue", .product = 5, .port = "aa:bb:cc:00:00:01", .bus = BUS_BLUETOOTH},
        Model{.name = "USB Receiver", .product = 6}}) {
    leave_for(10s, sleeper);
    sleep_for(30s);
    leave_for(500ms, sleeper);
    EXPECT_EQ(interruptions(sleeper.name), 0);
    leave_for(500ms, sleeper);
    EXPECT_EQ(interruptions(sleeper.name), 1);
  }
}

TEST_F(Connection, SuspendPermitAndRepairAreNoFaults) {
  plug_and_use();
  const std::string route = "/devices/" + daemon.await("Test mouse", "live")["id"].dump();
  permit({"--undo"});
  permit();
  permit({"--repair", "--yes"});
  daemon.await("Test mouse", "live");
  EXPECT_EQ(interruptions(), 0);
  for (const bool is_on : {true, false}) {
    mouse->scroll(3);
    daemon.call("PATCH", route + "/repair", {{"on", is_on}});
    sleep_for(1s);
  }
  EXPECT_EQ(interruptions(), 0);
  mouse->scroll(3);
  suspend();
  leave_for(500ms);
  EXPECT_EQ(interruptions(), 0);
}

TEST_F(Connection, AMouseThatDropsOffTheUsbBusIsCounted) {
  const Json before = daemon.await("QEMU USB Mouse", "live");
  EXPECT_EQ(before["connected_by"], "cable");
  const QemuMonitor qemu;
  qemu.run("mouse_move 0 0 1");
  daemon.await_notches(before, 1);
  qemu.run("device_del mouse\ndevice_add usb-mouse,id=mouse,port=1,serial=M0001");
  wait_for("the drop-out", [this] { return interruptions("QEMU USB Mouse") == 1; });
  EXPECT_EQ(daemon.await("QEMU USB Mouse", "live")["id"], before["id"]);
}

TEST_F(Connection, TheWatchThePollingTestAndPollCountFreezes) {
  plug_and_use();
  const auto stutter = [this] {
    for (int i = 0; i < 4; ++i) {
      send_steadily(500, 300ms, [this](int /*report*/) { mouse->send({1, 0, 20, 0, 0}); });
      sleep_for(120ms);
    }
  };
  daemon.call("POST", "/stutter-watch", {{"minutes", 1}});
  stutter();
  sleep_for(61s);
  EXPECT_THAT(daemon.get("/stutter-watch")["finished"].at(0)["summary"].get<std::string>(),
              HasSubstr("Your Test mouse froze or was lifted 3 times"));

  Trial trial{daemon, "polling", "mouse"};
  trial.during(stutter);
  const Json result = trial.finish();
  EXPECT_EQ(result["readings"]["device"]["freezes"], 3);
  EXPECT_THAT(result["answer"]["sentence"].get<std::string>(), HasSubstr("froze 3 times"));
  EXPECT_EQ(part_of("Test mouse", "connection")["question"], "open");

  Process poll{{"detent", "poll", "--seconds", "4"}};
  wait_for("poll listen", [&poll] { return !poll.output().empty(); });
  stutter();
  poll.wait();
  EXPECT_THAT(poll.output(), HasSubstr("3 freezes, the longest 12"));
}

TEST_F(Connection, ABatterysLevelIsShownAndItsIdleMouseWakesNobody) {
  // Report 4 is the battery's strength, from 0 to 100.
  Model model;
  const Bytes battery{0x85, 0x04, 0x05, 0x06, 0x09, 0x20, 0x15, 0x00,
                      0x25, 0x64, 0x75, 0x08, 0x95, 0x01, 0x81, 0x02};
  model.descriptor.insert(model.descriptor.end() - 1, battery.begin(), battery.end());
  // This mouse never answers the kernel's request, so the first reading blocks for seconds.
  plug_and_use(model);
  daemon.await_notches(daemon.await("Test mouse", "live"), 3);
  sleep_for(11min);
  mouse->send({4, 37});
  mouse->scroll(1);
  wait_for("the level", [this] { return !daemon.devices("Test mouse")[0]["battery"].is_null(); });
  EXPECT_EQ(daemon.devices("Test mouse")[0]["battery"]["percent"], 37);
  sleep_for(2min);
  const std::int64_t before = usage_of(daemon.process().pid()).wake_ups;
  sleep_for(10min);
  EXPECT_LE(usage_of(daemon.process().pid()).wake_ups - before, 2);
}

TEST_F(Connection, AStickThatRestsOffCentreOnThreeDaysBringsAQuestion) {
  const auto pad_on = [](const char* name, std::uint16_t product) {
    return Model{
        .name = name, .product = product, .port = name, .descriptor = gamepad_descriptor()};
  };
  std::optional<HidDevice> drifting;
  for (int day = 0; day < 3; ++day) {
    EXPECT_EQ(daemon.get("/alerts").size(), 0);
    shift_clock(24h);
    drifting.emplace(pad_on("Drifting pad", 7));
    const HidDevice sound{pad_on("Sound pad", 8)};
    const HidDevice played{pad_on("Played pad", 10)};
    daemon.await("Played pad", "ignored");
    drifting->send({3, 0, 26, 0});
    sound.send({3, 0, 3, 2});
    played.send({3, 0, 2, 0});
    sleep_for(1min);
    played.send({3, 0, 0, 60});
    sleep_for(270s);
  }
  EXPECT_EQ(part_of("Played pad", "left_stick")["state"], "healthy");
  shift_clock(-72h);
  EXPECT_EQ(part_of("Drifting pad", "left_stick")["question"], "open");
  EXPECT_EQ(part_of("Sound pad", "left_stick")["state"], "healthy");
  EXPECT_EQ(daemon.get("/alerts").size(), 0);

  // It lies still, so it is seldom looked at, and it is not held open.
  sleep_for(7min);
  const std::int64_t before = usage_of(daemon.process().pid()).wake_ups;
  sleep_for(10min);
  EXPECT_LE(usage_of(daemon.process().pid()).wake_ups - before, 2);
  EXPECT_THAT(
      run({"ls", "-l", "/proc/" + std::to_string(daemon.process().pid()) + "/fd"}, root).output,
      testing::AllOf(HasSubstr("/dev/input/"),
                     testing::Not(HasSubstr(listed("Drifting pad")["node"].get<std::string>()))));
}

}  // namespace
}  // namespace detent::test
