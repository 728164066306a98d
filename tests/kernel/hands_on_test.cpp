#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "tests/kernel/hands.hpp"
#include "tests/kernel/usage.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

class HandsOn : public testing::Test {
 protected:
  HandsOn() { permit(); }

  // A lease opens a node of its own, beside the quiet capture's.
  [[nodiscard]] int open_nodes() const {
    int count = 0;
    const std::string folder = "/proc/" + std::to_string(daemon.process().pid()) + "/fd";
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
      std::error_code closed;
      const std::string path = std::filesystem::read_symlink(entry, closed);
      if (path.starts_with("/dev/input/") || path.starts_with("/dev/hidraw")) ++count;
    }
    return count;
  }

  // In quiet mode, the kernel keeps motion from the daemon.
  [[nodiscard]] bool is_woken_by_motion(const HidDevice& mouse) const {
    const std::int64_t before = usage_of(daemon.process().pid()).wake_ups;
    const Sent sent = move_steadily(mouse, 125, 400ms);
    return usage_of(daemon.process().pid()).wake_ups - before > sent.reports / 2;
  }

  Daemon daemon;
};

TEST_F(HandsOn, TheMouseThatMovesIsTheOneMeasured) {
  const HidDevice mouse{{}};
  const Json device = daemon.await("Test mouse", "live");
  const int quiet = open_nodes();
  Trial trial{daemon, "polling", "mouse"};
  EXPECT_EQ(open_nodes(), quiet) << "a node is opened only once";
  Sent sent;
  trial.during([&] { sent = move_steadily(mouse, 250, 3s); });

  const Json result = trial.finish();
  EXPECT_EQ(result["device_id"], device["id"]);
  EXPECT_EQ(result["source"], "device");
  EXPECT_EQ(result["readings"]["device"]["nominal_hz"], 250);
  EXPECT_EQ(result["readings"]["device"]["reports"], sent.reports);
  EXPECT_EQ(daemon.await("Test mouse", "live")["polling_hz"], 250);
  wait_for("quiet mode", [&] { return !is_woken_by_motion(mouse); });
}

TEST_F(HandsOn, AnUnpluggedDeviceOrASilentPageEndsTheTestAndItsLease) {
  daemon.await("QEMU USB Mouse", "live");
  const int quiet = open_nodes();
  std::optional<HidDevice> mouse{Model{}};
  daemon.await("Test mouse", "live");
  Trial unplugged{daemon, "polling", "mouse"};
  unplugged.during([&] { move_steadily(*mouse, 125, 300ms); });
  mouse.reset();
  daemon.await("Test mouse", "unplugged");
  EXPECT_THAT([&] { unplugged.finish(); },
              ThrowsMessage<std::runtime_error>(HasSubstr("was unplugged")));
  wait_for("the lease end", [&] { return open_nodes() == quiet; });

  mouse.emplace(Model{});
  daemon.await("Test mouse", "live");
  Trial abandoned{daemon, "polling", "mouse"};
  EXPECT_TRUE(is_woken_by_motion(*mouse));
  wait_for("quiet mode", [&] { return !is_woken_by_motion(*mouse); });
  EXPECT_THAT([&] { abandoned.finish(); },
              ThrowsMessage<std::runtime_error>(HasSubstr("stopped answering")));
}

TEST_F(HandsOn, AKeyboardsPollingTestGivesItsRateAndLeavesNoTimes) {
  const HidDevice keyboard{{.name = "Keys", .product = 2, .descriptor = keyboard_descriptor()}};
  daemon.await("Keys", "no_access");
  EXPECT_THAT(run({"detent", "poll", "keyboard"}).output, HasSubstr("needs your consent"));
  permit_model("1209:0002");
  daemon.await("Keys", "live");
  const int quiet = open_nodes();

  Trial trial{daemon, "polling", "keyboard"};
  trial.during([&] { type_on(keyboard, 125, 10s); });
  const Json result = trial.finish();
  EXPECT_EQ(result["readings"]["device"]["nominal_hz"], 125);
  EXPECT_EQ(result["plot"], Json::array());
  EXPECT_THAT(trial.report_times, testing::IsEmpty());
  wait_for("the lease end", [&] { return open_nodes() == quiet; });
}

TEST_F(HandsOn, AControllersUnchangedRawReportsCountOnceItIsPermitted) {
  const HidDevice pad{{.name = "Pad", .product = 0xab, .descriptor = gamepad_descriptor()}};
  daemon.await("Pad", "ignored");
  const auto measure = [&] {
    Trial trial{daemon, "polling", "controller"};
    trial.during([&] {
      send_steadily(250, 3s, [&](int number) {
        pad.send({3, 0, static_cast<std::uint8_t>(number / 2 % 2 * 90), 0});
      });
    });
    return trial.finish()["readings"];
  };
  const Json changes = measure();
  EXPECT_EQ(changes["raw_reports"], false);
  EXPECT_EQ(changes["device"]["nominal_hz"], 125);

  permit();
  wait_for("raw access", [&] {
    return daemon
        .call("POST", "/tests", {{"kind", "polling"}, {"variant", "controller"}})["problems"]
        .empty();
  });
  const Json raw = measure();
  EXPECT_EQ(raw["raw_reports"], true);
  EXPECT_EQ(raw["device"]["nominal_hz"], 250);

  const auto readable_raw_nodes = [] {
    return run({"sh", "-c",
                "for n in /dev/hidraw*; do head -c 0 $n 2>/dev/null && echo -n x; done"})
        .output;
  };
  EXPECT_EQ(readable_raw_nodes(), "x")
      << "the controller's, and neither the mouse's nor the keyboard's";
  permit({"--undo"});
  EXPECT_EQ(readable_raw_nodes(), "");
}

TEST_F(HandsOn, TheWheelTestReadsTheDeviceAndLandsOnItsTrend) {
  const HidDevice mouse{{}};
  const Json device = daemon.await("Test mouse", "live");
  Trial trial{daemon, "wheel", "free"};
  trial.during([&] {
    for (int i = 0; i < 3; ++i) {
      if (i > 0) std::this_thread::sleep_for(4s);  // a shorter test has no verdict
      mouse.glitch();
    }
  });
  daemon.await_notches(device, 33);
  const Json reading = trial.finish()["readings"]["device"];
  EXPECT_EQ(reading["events"], 33);
  EXPECT_EQ(reading["reversed_events"], 3);
  const Json marks = daemon.get("/devices/" + device["id"].dump() + "/trend")["marks"];
  EXPECT_EQ(marks.back()["kind"], "test");
  EXPECT_EQ(marks.back()["score"], reading["score"]);
}

TEST_F(HandsOn, TheClickTestCountsTheDevicesClicksFromTheOneThatStartedIt) {
  const HidDevice mouse{{}};
  const Json device = daemon.await("Test mouse", "live");
  Json samples = Json::array();
  const auto click = [&] {
    mouse.click();
    samples.push_back({{"type", "press"}, {"ms", now_ms()}});
    std::this_thread::sleep_for(200ms);
  };
  click();
  Trial trial{daemon, "clicks", "5s"};
  trial.during([&] {
    for (int i = 0; i < 4; ++i) click();
  });
  samples.push_back({{"type", "end"}, {"ms", samples[0]["ms"].get<double>() + 5000}});
  trial.send(samples);

  const Json result = trial.finish();
  EXPECT_EQ(result["device_id"], device["id"]);
  EXPECT_EQ(result["readings"]["device"]["clicks"], 5);
  EXPECT_EQ(result["verified"], true);
}

TEST_F(HandsOn, PollGivesTheFigureInATerminalWithoutTheDaemon) {
  const HidDevice mouse{{}};
  daemon.await("Test mouse", "live");
  daemon.stop();
  Process poll{{"detent", "poll", "--seconds", "3"}};
  wait_for("the prompt", [&] { return !poll.output().empty(); });
  move_steadily(mouse, 125, 3s);
  EXPECT_EQ(poll.wait(), 0);
  EXPECT_THAT(
      poll.output(),
      testing::ContainsRegex("\nTest mouse: .*Overall, Test mouse: [0-9.]+ Hz \\(nominal 125\\)"));
  EXPECT_EQ(listed("QEMU USB Mouse")["advertised_hz"], 125);
}

}  // namespace
}  // namespace detent::test
