#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/kernel/desktop.hpp"
#include "tests/kernel/hands.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

Bytes touchpad_descriptor() {
  // clang-format off
  return {0x05, 0x0d, 0x09, 0x05, 0xa1, 0x01, 0x85, 0x04,  // a touchpad, report 4
          0x09, 0x32, 0x09, 0x42, 0x15, 0x00, 0x25, 0x01, 0x75, 0x04, 0x95, 0x02, 0x81, 0x02,  // near, touching
          0x05, 0x01, 0x09, 0x30, 0x09, 0x31, 0x25, 0x7f, 0x75, 0x08, 0x95, 0x02, 0x81, 0x02, 0xc0};  // X, Y
  // clang-format on
}

Bytes both(Bytes first, const Bytes& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// One node that is a mouse and a whole keyboard, as Logitech's own driver makes it.
Bytes mouse_and_keyboard_in_one() {
  Bytes mouse = mouse_descriptor();
  mouse.pop_back();
  const Bytes keyboard = keyboard_descriptor();
  constexpr int opening = 6;
  return both(mouse, {keyboard.begin() + opening, keyboard.end()});
}

// One of the interfaces of the device 1209:0005.
Model interface(const std::string& name, int number, Bytes descriptor) {
  return {.name = name,
          .product = 5,
          .port = "usb-test-5/input" + std::to_string(number),
          .descriptor = std::move(descriptor)};
}

void press(const HidDevice& keyboard, std::chrono::milliseconds length = 70ms,
           std::chrono::milliseconds gap = 200ms) {
  keyboard.send({2, 8});  // E
  std::this_thread::sleep_for(length);
  keyboard.send({2, 0});
  std::this_thread::sleep_for(gap);
}

class Desk : public testing::Test {
 protected:
  // The device, once the daemon has this access to that role of it.
  Json await_role(const std::string& name, const std::string& kind, const std::string& access) {
    Json found;
    wait_for(name + " be a " + kind + " that is " + access, [&] {
      const auto named = daemon.devices(name);
      if (named.size() != 1) return false;
      found = named[0];
      return std::ranges::any_of(found["roles"], [&](const Json& role) {
        return role["kind"] == kind && role["access"] == access;
      });
    });
    return found;
  }

  Json part(const std::string& name, const std::string& wanted) {
    const Json device = daemon.devices(name).at(0);
    for (const Json& health : device["health"]) {
      if (health["part"] == wanted) return health;
    }
    return {{"uses", 0}};
  }

  void await_presses(const std::string& name, int presses) {
    wait_for("the presses", [&] { return part(name, "keys")["uses"] == presses; });
  }

  Desktop desktop;
  Daemon daemon;
};

TEST_F(Desk, AReceiversWornWheelAndChatteringKeyBothRaiseTheirAlert) {
  const std::string name = "USB Receiver";
  const HidDevice keyboard{interface(name, 0, keyboard_descriptor())};
  const HidDevice mouse{interface(name, 1, mouse_descriptor())};
  const HidDevice touchpad{interface(name, 3, touchpad_descriptor())};
  await_role(name, "mouse", "denied");
  await_role(name, "keyboard", "needs_consent");
  const Json device = await_role(name, "touchpad", "denied");
  EXPECT_EQ(device["kind"], "mouse");
  ASSERT_EQ(device["roles"].size(), 3);

  const Outcome permitted = permit({"1209:0005"}, "y\n");
  for (const Json& role : device["roles"]) {
    EXPECT_THAT(permitted.output, HasSubstr(role["nodes"][0].get<std::string>() + " (" +
                                            role["kind"].get<std::string>() + ")"));
  }
  await_role(name, "keyboard", "readable");
  await_role(name, "mouse", "readable");
  EXPECT_EQ(part(name, "wheel")["state"], "not_applicable");

  wait_for("the wheel's alert", [&] {
    mouse.glitch();
    return daemon.get("/alerts").size() == 1;
  });
  wait_for("the key's alert", [&] {
    press(keyboard, 70ms, 11ms);
    press(keyboard, 4ms, 250ms);
    return daemon.get("/alerts").size() == 2;
  });
  std::vector<std::string> parts;
  for (const Json& alert : daemon.get("/alerts")) {
    EXPECT_EQ(alert["device_id"], device["id"]);
    parts.push_back(alert["part"]);
  }
  EXPECT_THAT(parts, testing::UnorderedElementsAre("wheel", "keys"));
  wait_for("both notifications", [&] { return desktop.notifications().size() >= 2; });
  EXPECT_THAT(desktop.notifications().front().title, HasSubstr(name + ": The wheel"));
  EXPECT_THAT(desktop.notifications().back().title, HasSubstr(name + ": A key"));
}

TEST_F(Desk, AKeyboardThatDeclaresAMouseIsHeardAndTimedOnItsSecondNode) {
  const HidDevice boot{interface("Q1", 0, keyboard_descriptor())};
  const HidDevice shared{interface("Q1", 2, both(mouse_descriptor(), keyboard_descriptor()))};
  EXPECT_EQ(await_role("Q1", "mouse", "denied")["kind"], "keyboard");
  permit_model("1209:0005");
  await_role("Q1", "keyboard", "readable");
  await_role("Q1", "mouse", "readable");
  for (int i = 0; i < 3; ++i) press(shared);
  await_presses("Q1", 3);
  EXPECT_EQ(part("Q1", "wheel")["state"], "not_applicable");

  Trial trial{daemon, "polling", "keyboard"};
  trial.during([&] {
    for (int i = 0; i < 5; ++i) press(shared);
  });
  EXPECT_EQ(trial.finish()["readings"]["device"]["presses"], 5);
}

TEST_F(Desk, ConsentToAnEarlierReleaseForAMouseDoesNotCoverItsKeys) {
  const HidDevice device{interface("G304", 0, mouse_and_keyboard_in_one())};
  await_role("G304", "mouse", "needs_consent");
  permit();
  std::ofstream{"/etc/udev/rules.d/70-detent-1209-0005.rules"}
      << R"(ACTION!="remove", SUBSYSTEM=="input", KERNEL=="event*", ENV{ID_INPUT_MOUSE}=="1", )"
      << R"(ATTRS{id/vendor}=="1209", ATTRS{id/product}=="0005", TAG+="uaccess", )"
      << R"(ENV{DETENT_ACCESS}="1")" << '\n';
  permit();
  // As that release did with every node.
  run({"udevadm", "trigger", "--action=change", "--settle", "--subsystem-match=input"}, root);
  const Json mouse = await_role("G304", "mouse", "readable");
  await_role("G304", "keyboard", "needs_consent");
  press(device);
  device.scroll(3);
  daemon.await_notches(mouse, 3);
  EXPECT_THAT(run({"detent", "poll", "keyboard"}).output, HasSubstr("needs your consent"));
  EXPECT_EQ(try_to_permit({"1209:0005"}, "n\n").status, 1);

  permit({"1209:0005"}, "y\n");
  await_role("G304", "keyboard", "readable");
  EXPECT_EQ(part("G304", "keys")["uses"], 0);
  for (int i = 0; i < 2; ++i) press(device);
  await_presses("G304", 2);
}

TEST_F(Desk, ControllersTouchpadsAndTouchSurfacesGetNoVerdict) {
  const HidDevice pad{interface("Ultimate 2C", 0, gamepad_descriptor())};
  const HidDevice extras{
      interface("Ultimate 2C", 1, both(keyboard_descriptor(), mouse_descriptor()))};
  const HidDevice touchpad{{.name = "ELAN0678",
                            .product = 6,
                            .port = "i2c-1",
                            .descriptor = both(mouse_descriptor(), touchpad_descriptor()),
                            .bus = BUS_I2C}};
  const HidDevice surface{{.name = "Magic Mouse", .product = 7}};
  permit();
  const Json magic = daemon.await("Magic Mouse", "live");
  for (int i = 0; i < 8; ++i) surface.glitch();
  EXPECT_EQ(daemon.await_notches(magic, 88)["state"], "not_applicable");
  EXPECT_EQ(daemon.get("/alerts"), Json::array());

  const Json controller = daemon.await("Ultimate 2C", "ignored");
  EXPECT_EQ(controller["kind"], "controller");
  EXPECT_EQ(controller["health"], Json::array());
  const Json laptop = daemon.devices("ELAN0678").at(0);
  EXPECT_EQ(laptop["kind"], "touchpad");
  EXPECT_EQ(laptop["health"], Json::array());
}

TEST_F(Desk, ABluetoothMouseThatWakesScrollingStaysOneDeviceWithNoFault) {
  permit();
  const Model model{.name = "Sleeper",
                    .port = "aa:bb:cc:00:00:01",
                    .serial = "aa:bb:cc:00:00:02",
                    .bus = BUS_BLUETOOTH};
  for (int wake = 0; wake < 5; ++wake) {
    {
      const HidDevice mouse{model};
      const std::jthread hand{[&mouse](const std::stop_token& stop) {
        while (!stop.stop_requested()) mouse.scroll(1, 25ms);
      }};
      const Json before = daemon.await("Sleeper", "live")["health"][0]["uses"];
      wait_for("more notches", [&] { return part("Sleeper", "wheel")["uses"] > before; });
    }
    daemon.await("Sleeper", "unplugged");
  }
  EXPECT_EQ(part("Sleeper", "wheel")["faults"], 0);
}

TEST_F(Desk, ABluetoothRateIsFoundByTheSampler) {
  permit();
  const HidDevice mouse{{.port = "aa:bb:cc:00:00:01", .bus = BUS_BLUETOOTH}};
  const std::string route = "/devices/" + daemon.await("Test mouse", "live")["id"].dump();
  wait_for("a rate", [&] {
    mouse.click();
    move_steadily(mouse, 89, 2500ms);
    return !daemon.get(route)["polling_hz"].is_null();
  });
  EXPECT_EQ(daemon.get(route)["polling_hz"], 89);
}

}  // namespace
}  // namespace detent::test
