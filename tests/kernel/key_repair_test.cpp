// Repair for keys, on a keyboard that is built in as a laptop's is.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/kernel/clones.hpp"
#include "tests/kernel/devices.hpp"
#include "tests/kernel/mishaps.hpp"
#include "tests/kernel/seat.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// By their numbers in a report.
constexpr std::uint8_t usage_a = 0x04;
constexpr std::uint8_t usage_e = 0x08;
constexpr std::uint8_t usage_h = 0x0b;
constexpr std::uint8_t usage_sysrq = 0x46;
constexpr std::uint8_t usage_mute = 0x7f;
constexpr std::uint8_t usage_ctrl = 0xe0;
constexpr std::uint8_t usage_alt = 0xe2;

class KeyRepair : public testing::Test {
 protected:
  // These keys are then down, for that long.
  void hold(Bytes keys, std::chrono::milliseconds length) const {
    keys.insert(keys.begin(), 2);
    keys.resize(4);
    keyboard.send(keys);
    std::this_thread::sleep_for(length);
  }
  void bounce(std::uint8_t key) const {
    hold({key}, 60ms);
    hold({}, 15ms);
    hold({key}, 55ms);
    hold({}, 200ms);
  }
  void await_state(const std::string& state) const {
    wait_for("repair be " + state, [&] { return daemon.get(route)["repair"]["state"] == state; });
  }
  void turn_on() {
    permit_model("1209:0002");
    permit({"--repair", "--yes"});
    route = "/devices/" + daemon.await("Keys", "live")["id"].dump();
    ASSERT_EQ(run({"detent", "repair", "on", "--key", "E"}).status, 0);
  }

  Daemon daemon;
  HidDevice keyboard{{.name = "Keys",
                      .product = 2,
                      .port = "i2c-test",
                      .descriptor = rollover_keyboard_descriptor(),
                      .bus = BUS_I2C}};
  std::string route;
};

TEST_F(KeyRepair, NeedsBothConsentsWhichOneCommandGives) {
  daemon.await("Keys", "no_access");
  EXPECT_THAT(run({"detent", "repair", "on", "Keys", "--key", "E"}).output,
              HasSubstr("Run: sudo detent permit 1209:0002"));
  const Outcome declined = try_to_permit({"1209:0002", "--repair"}, "n\n");
  EXPECT_THAT(declined.output,
              testing::AllOf(HasSubstr("passwords"), HasSubstr("virtual keyboard")));
  EXPECT_FALSE(can_open("Keys"));
  permit({"1209:0002", "--repair"}, "y\n");
  daemon.await("Keys", "live");
  EXPECT_THAT(run({"detent", "repair", "on", "Keys"}).output, HasSubstr("Name the keys"));
  EXPECT_THAT(run({"detent", "repair", "on", "--key", "E"}).output, HasSubstr("E: 0 dropped"));
  const Outcome exported = run({"detent", "export", "--events", "--device", "Keys"});
  EXPECT_EQ(exported.status, 1);
  EXPECT_THAT(exported.output, HasSubstr("never exported"));
}

TEST_F(KeyRepair, DropsOnlyThatKeysBouncesAndLeavesAllElseWorking) {
  permit_model("1209:0002");
  daemon.await("Keys", "live");
  turn_on();
  await_state("working");
  Delivered delivered;
  bounce(usage_e);
  bounce(usage_a);
  EXPECT_EQ(delivered.story(), "E press, E release, A press, A release, A press, A release");

  for (const Bytes& keys :
       {Bytes{usage_ctrl}, {usage_ctrl, usage_e}, {usage_ctrl}, {}, {usage_mute}, {}})
    hold(keys, 10ms);
  EXPECT_EQ(delivered.story(),
            "Ctrl press, E press, E release, Ctrl release, Mute press, Mute release");

  hold({usage_e}, 900ms);
  hold({}, 45ms);
  const int repeats = delivered.repeats;
  hold({usage_e}, 900ms);
  hold({}, 0ms);
  EXPECT_EQ(delivered.story(), "E press, E release");
  EXPECT_GT(delivered.repeats, repeats);
  wait_for("the count", [&] { return daemon.get(route)["repair"]["parts"][0]["dropped"] == 2; });

  std::ofstream{"/proc/sys/kernel/sysrq"} << 1;
  for (const Bytes& keys :
       {Bytes{usage_alt}, {usage_alt, usage_sysrq}, {usage_alt, usage_sysrq, usage_h}, {}})
    hold(keys, 50ms);
  EXPECT_THAT(run({"dmesg"}, root).output, HasSubstr("sysrq: HELP"));
}

TEST_F(KeyRepair, AKeyThatNeverComesUpDoesNotKeepItFromStarting) {
  Seat seat;
  for (const auto& [usage, stays_down] : {std::pair{usage_mute, false}, {usage_ctrl, true}}) {
    hold({usage}, 100ms);
    turn_on();
    await_state("working");
    std::this_thread::sleep_for(100ms);
    EXPECT_EQ(seat.seen().held_keys.size(), stays_down ? 1 : 0);
    ASSERT_EQ(run({"detent", "repair", "off"}).status, 0);
    EXPECT_EQ(seat.seen().held_keys.size(), stays_down ? 1 : 0);
    hold({}, 100ms);
    EXPECT_THAT(seat.seen().held_keys, testing::IsEmpty());
  }
}

TEST_F(KeyRepair, AKeyCanBeSwitchedOffWhileItIsDown) {
  Seat seat;
  permit_model("1209:0002");
  permit({"--repair", "--yes"});
  route = "/devices/" + daemon.await("Keys", "live")["id"].dump();
  // The first is down before repair starts, and the second goes down while it runs.
  for (const auto& [keys, name] :
       {std::pair{Bytes{usage_a}, "A"}, {{usage_a, usage_ctrl}, "Left Ctrl"}}) {
    hold(keys, 100ms);
    EXPECT_EQ(seat.seen().held_keys.size(), 1);
    ASSERT_EQ(run({"detent", "repair", "on", "Keys", "--off", name}).status, 0);
    wait_for("its release", [&] { return seat.seen().held_keys.empty(); });
  }
  const int before = seat.seen().key_presses;
  for (const Bytes& keys : {Bytes{}, {usage_a}, {usage_a, usage_h}, {}}) hold(keys, 50ms);
  EXPECT_EQ(seat.seen().key_presses, before + 1);
}

TEST_F(KeyRepair, TurningItOnAndOffWhileTypingLosesNoPress) {
  Seat seat;
  turn_on();
  int typed = 0;
  {
    // Far faster than a hand, so that many presses fall into the moment of the change.
    const std::jthread typing{[&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); ++typed) {
        hold({typed % 2 == 0 ? usage_a : usage_h}, 7ms);
        hold({}, 6ms);
      }
    }};
    for (int cycle = 0; cycle < 8; ++cycle) {
      daemon.call("PATCH", route + "/repair", {{"on", false}});
      daemon.call("PATCH", route + "/repair", {{"on", true}, {"keys", {"E"}}});
      await_state("working");
    }
  }
  std::this_thread::sleep_for(200ms);
  EXPECT_EQ(seat.seen().key_presses, typed);
  EXPECT_THAT(seat.seen().held_keys, testing::IsEmpty());
}

TEST_F(KeyRepair, NoMishapLeavesAKeyStuckOrTheKeyboardDead) {
  turn_on();
  const platform::Descriptor real{
      open(listed("Keys")["node"].get<std::string>().c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
  const auto is_free = [&] {
    std::array<input_event, 256> events{};
    while (read(real.get(), events.data(), sizeof events) > 0) {
    }
    hold({usage_e, usage_a}, 20ms);
    hold({usage_e}, 20ms);
    return read(real.get(), events.data(), sizeof events) > 0;
  };
  for (const Mishap& mishap : mishaps(daemon)) {
    SCOPED_TRACE(mishap.name);
    await_state("working");
    ASSERT_FALSE(is_free());
    mishap.begin();
    // The kernel lets go of a device's keys when it goes.
    wait_for("the keyboard be freed", [&] { return is_free() && clone_nodes().empty(); });
    hold({}, 0ms);
    mishap.end();
    std::this_thread::sleep_for(1s);
  }
}

}  // namespace
}  // namespace detent::test
