// The check-up's steps on simulated devices, asked for as its page does.

#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "tests/kernel/hands.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;

// Report 3: two buttons, then X, Y, Z, Rx, Ry and Rz in 16 bits each.
Bytes pad_descriptor(std::int16_t least, std::int16_t most) {
  const auto low = [](int value) { return static_cast<std::uint8_t>(value); };
  const auto high = [](int value) { return static_cast<std::uint8_t>(value >> 8); };
  // clang-format off
  return {0x05, 0x01, 0x09, 0x05, 0xa1, 0x01, 0x85, 0x03,
          0x05, 0x09, 0x19, 0x01, 0x29, 0x02, 0x15, 0x00, 0x25, 0x01, 0x75, 0x01, 0x95, 0x02, 0x81, 0x02,
          0x75, 0x06, 0x95, 0x01, 0x81, 0x03,
          0x05, 0x01, 0x19, 0x30, 0x29, 0x35, 0x16, low(least), high(least), 0x26, low(most), high(most),
          0x75, 0x10, 0x95, 0x06, 0x81, 0x02, 0xc0};
  // clang-format on
}

class TestPad {
 public:
  TestPad(const std::string& name, std::uint16_t product, std::int16_t least, std::int16_t most,
          double drift)
      : device_{{.name = name,
                 .product = product,
                 .port = name,
                 .descriptor = pad_descriptor(least, most)}},
        least_{least},
        most_{most},
        drift_{drift} {
    send(0, 0, 0ms);
  }

  void take_the_test() const {
    for (int release = 0; release < 4; ++release) {
      send(1, release / 4.0, 200ms);
      send(0, 0, 900ms);
    }
    for (int step = 0; step < 100; ++step) send(1, step / 40.0, 10ms);
    for (int button = 1; button <= 2; ++button) {
      send(0, 0, 300ms, button, 1);
      send(0, 0, 300ms);
    }
  }

 private:
  // The kernel smooths small changes, so each place is sent several times.
  void send(double out, double turns, std::chrono::milliseconds wait, int buttons = 0,
            double pulled = -1) const {
    const double across = out * std::cos(2 * std::numbers::pi * turns);
    const double down = out * std::sin(2 * std::numbers::pi * turns);
    Bytes report{3, static_cast<std::uint8_t>(buttons)};
    for (const double place : {across + (1 - out) * drift_, down, pulled, across, down, pulled}) {
      const auto value = std::lround(std::lerp(least_, most_, (place + 1) / 2));
      report.insert(report.end(),
                    {static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(value >> 8)});
    }
    for (int i = 0; i < 3; ++i) device_.send(report);
    std::this_thread::sleep_for(wait);
  }

  HidDevice device_;
  int least_;
  int most_;
  double drift_;
};

class Checkup : public testing::Test {
 protected:
  Checkup() { permit(); }

  Json step(const std::string& kind, const std::string& variant, const std::function<void()>& hand,
            const Json& said = Json::array()) {
    Trial trial{daemon, kind, variant};
    trial.send(said);
    trial.during(hand, 100ms);
    Json result = trial.finish();
    steps.push_back({{"result", result["id"]}});
    return result;
  }

  // The overall mark, and each line's, by name.
  Json sheet(const std::string& kind, const Json& device_id) {
    const Json body{{"kind", kind},
                    {"device_id", device_id},
                    {"batch", batch},
                    {"steps", std::exchange(steps, Json::array())}};
    const Json made = daemon.call("POST", "/checkups", body)["readings"]["sheet"];
    Json marks{{"overall", made["mark"]}};
    for (const Json& line : made["lines"]) marks[line["line"].get<std::string>()] = line["mark"];
    return marks;
  }

  static void press(const HidDevice& mouse, int button, std::chrono::milliseconds length = 90ms) {
    mouse.send({1, static_cast<std::uint8_t>(1U << static_cast<unsigned>(button)), 0, 0, 0});
    std::this_thread::sleep_for(length);
    mouse.send({1, 0, 0, 0, 0});
    std::this_thread::sleep_for(150ms);
  }

  Json press_buttons(const HidDevice& mouse, const std::vector<int>& working) {
    return step("buttons", "mouse", [&] {
      for (const int button : working) press(mouse, button);
    })["device_id"];
  }

  Daemon daemon;
  Json steps = Json::array();
  std::int64_t batch = 1;
};

TEST_F(Checkup, ASoundMousePassesAndItsTwinWithADeadButtonGetsItsOwnEntry) {
  std::optional<HidDevice> mouse{Model{}};
  const Json first = daemon.await("Test mouse", "live")["id"];
  EXPECT_EQ(press_buttons(*mouse, {0, 1, 2, 3, 4}), first);
  step("switches", "clicks", [&] {
    for (int i = 0; i < 20; ++i) press(*mouse, i % 2);
  });
  step("switches", "drag", [&] { press(*mouse, 0, 2200ms); });
  Trial wheel{daemon, "wheel", "both_ways"};
  for (const int way : {-1, 1}) {
    wheel.send({{{"type", "stage"}, {"ms", now_ms()}, {"value", (way + 1) / 2}}});
    wheel.during([&] {
      std::this_thread::sleep_for(700ms);
      for (int i = 0; i < 15; ++i, std::this_thread::sleep_for(40ms)) mouse->turn(way);
    });
  }
  steps.push_back({{"result", wheel.finish()["id"]}});
  step("polling", "mouse", [&] { move_steadily(*mouse, 125, 2s); });
  const Json sound = sheet("mouse", first);
  EXPECT_EQ(sound["overall"], "pass") << sound;
  EXPECT_EQ(sound["tilt"], "not_tested");

  mouse.reset();
  daemon.await("Test mouse", "unplugged");
  mouse.emplace(Model{});
  EXPECT_EQ(daemon.await("Test mouse", "live")["id"], first) << "nothing tells the twins apart";
  const Json second = daemon.call("POST", "/devices/" + first.dump() + "/next",
                                  {{"batch", batch}, {"label", "Shelf 2"}})["device_id"];
  EXPECT_NE(second, first);
  EXPECT_EQ(daemon.await("Shelf 2", "live")["id"], second);
  EXPECT_EQ(press_buttons(*mouse, {0, 1, 3, 4}), second);
  const Json faulty = sheet("mouse", second);
  EXPECT_EQ(faulty["overall"], "fail");
  EXPECT_EQ(faulty["middle"], "fail");
  EXPECT_EQ(faulty["left"], "pass");
  EXPECT_EQ(faulty["wheel"], "not_tested");
  const Json stored = daemon.get("/checkups");
  ASSERT_EQ(stored.size(), 2);
  EXPECT_EQ(stored[1]["device_id"], first);
}

TEST_F(Checkup, TheRulerGivesTheTrueCpiAlsoOfASlantedMouse) {
  const HidDevice mouse{{}};
  daemon.await("Test mouse", "live");
  Trial trial{daemon, "cpi", "ruler"};
  trial.send({{{"type", "distance"}, {"ms", now_ms()}, {"value", 50.8}},
              {{"type", "press"}, {"ms", now_ms()}}});
  trial.during([&] {
    std::this_thread::sleep_for(300ms);
    for (int i = 0; i < 40; ++i, std::this_thread::sleep_for(8ms)) mouse.send({1, 1, 32, 24, 0});
  });
  trial.send({{{"type", "release"}, {"ms", now_ms()}}});
  EXPECT_EQ(trial.finish()["readings"]["device"]["cpi"], 800);
}

TEST_F(Checkup, AControllerThatDisconnectsLeavesNoResult) {
  std::optional<TestPad> pad{std::in_place, "Loose pad", 0xa3, 0, 255, 0.0};
  daemon.await("Loose pad", "ignored");
  wait_for("access", [] { return can_open("Loose pad"); });
  Trial trial{daemon, "controller", "full"};
  pad.reset();
  daemon.await("Loose pad", "unplugged");
  EXPECT_THAT([&] { trial.finish(); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("was disconnected")));
}

TEST_F(Checkup, ASoundControllerPassesAndADriftingOneRaisesAnAlert) {
  const TestPad sound{"Sound pad", 0xa1, -32767, 32767, 0.02};
  const TestPad drifting{"Drifting pad", 0xa2, 0, 255, 0.2};
  const Json first = daemon.await("Sound pad", "ignored")["id"];
  const Json second = daemon.await("Drifting pad", "ignored")["id"];
  wait_for("access", [] { return can_open("Sound pad") && can_open("Drifting pad"); });

  const Json good = step("controller", "full", [&] { sound.take_the_test(); });
  EXPECT_EQ(good["device_id"], first) << "the one that drifts on the desk is not picked";
  EXPECT_EQ(sheet("controller", first)["overall"], "pass") << good;
  EXPECT_THAT(daemon.get("/alerts"), testing::IsEmpty());

  const Json bad = step("controller", "full", [&] { drifting.take_the_test(); });
  const Json stick = bad["readings"]["device"]["sticks"][0];
  EXPECT_EQ(stick["state"], "worn");
  EXPECT_NEAR(stick["offset"].get<double>(), 20, 1);
  const Json marks = sheet("controller", second);
  EXPECT_EQ(marks["left_stick"], "fail");
  EXPECT_EQ(marks["right_stick"], "pass");
  EXPECT_EQ(daemon.get("/alerts").at(0)["part"], "left_stick");
  const Json trend = daemon.get("/devices/" + second.dump() + "/trend?part=left_stick");
  EXPECT_THAT(trend["marks"].dump(), testing::HasSubstr("\"score\":" + stick["score"].dump()));
  EXPECT_EQ(daemon.await("Drifting pad", "ignored")["health"][0]["state"], "worn");
}

}  // namespace
}  // namespace detent::test
