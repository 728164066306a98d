// What Analyze says of freezes, kernel logs, triggers and logs that show too little.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "service/analysis/analysis.hpp"
#include "service/runtime/refusal.hpp"
#include "tests/support/cases.hpp"

namespace detent::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

std::vector<service::AnalysedDevice> devices_in_log(const std::string& text) {
  std::istringstream stream{text};
  return service::analyse(stream, "unnamed").devices;
}

std::string case_text(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream{case_path(name)}.rdbuf();
  return text.str();
}

service::AnalysedDevice device_in_case(const std::string& name) {
  return devices_in_log(case_text(name)).at(0);
}

std::string sentences_on(const service::AnalysedDevice& device) {
  std::string text;
  for (const service::AnalysedPart& part : device.parts) {
    if (wear::is_faulty(part.health.state)) text += wear::verdict_for(part.health).sentence;
  }
  return text;
}

struct KernelLog {
  KernelLog& say(double at, const std::string& message) {
    text += stamp(at) + message + "\n";
    return *this;
  }
  KernelLog& leave(double at, const std::string& port = "1-2") {
    return say(at, "usb " + port + ": USB disconnect, device number 4");
  }
  KernelLog& arrive(double at, const std::string& product = "Gamer", int model = 1) {
    say(at, "usb 1-2: new full-speed USB device number 5 using xhci_hcd");
    say(at, fmt::format("usb 1-2: New USB device found, idVendor=1234, idProduct={:04}", model));
    say(at, "usb 1-2: Product: " + product);
    if (product == "Disk") return *this;
    return say(at, "input: " + product + " as /devices/pci0000:00/usb1/1-2/1-2:1.0/input/input9");
  }
  [[nodiscard]] std::int64_t drop_outs() const {
    std::int64_t count = 0;
    for (const auto& device : devices_in_log(text))
      count += device.parts.at(0).health.lifetime.faults;
    return count;
  }

  std::function<std::string(double)> stamp = [](double at) {
    return fmt::format("[{:12.6f}] ", at);
  };
  std::string text;
};

TEST(ConnectionCases, ThreeFreezesAreFoundAmongTheRests) {
  const service::AnalysedDevice mouse = device_in_case("freezes.csv");
  std::vector<long> lengths;
  for (const scoring::Freeze& one : mouse.polling->freezes->first)
    lengths.push_back(std::lround(input::to_ms(one.length)));
  EXPECT_THAT(lengths, testing::ElementsAre(122, 32, 62));
  EXPECT_EQ(sentences_on(mouse), "The connection drops out: it froze 3 times, for up to 122 ms.");
  EXPECT_EQ(device_in_case("mouseplotter.csv").polling->freezes->count, 0);
}

TEST(ConnectionCases, AKernelLogShowsSixDropOuts) {
  const service::AnalysedDevice mouse = device_in_case("reconnects.dmesg");
  EXPECT_EQ(mouse.name, "Test Mouse");
  EXPECT_EQ(sentences_on(mouse),
            "The connection drops out: it dropped off 6 times, about 2.2 s apart.");
}

TEST(ConnectionCases, AMouseThatComesBackLikeClockworkNeedsABootOption) {
  const service::AnalysedDevice mouse = device_in_case("every-minute.dmesg");
  EXPECT_EQ(sentences_on(mouse), "");
  EXPECT_THAT(mouse.notes, Contains(HasSubstr("usbhid.quirks=0x1234:0x5678:0x400")));

  KernelLog uneven;
  uneven.arrive(1);
  for (const double at : {60, 121, 190, 245, 310, 372}) uneven.leave(at).arrive(at + 0.3);
  EXPECT_THAT(sentences_on(devices_in_log(uneven.text).at(0)), HasSubstr("drops out"));
}

TEST(ConnectionCases, ABluetoothAdapterIsBlamedOnlyForReturnsAfterItsErrors) {
  const service::AnalysedDevice mouse = device_in_case("bluetooth-drops.dmesg");
  EXPECT_EQ(sentences_on(mouse), "");
  EXPECT_EQ(mouse.parts.at(0).health.lifetime.faults, 6);
  EXPECT_THAT(mouse.notes, Contains(HasSubstr("The adapter is to blame")));

  KernelLog sleepy;
  sleepy.say(2, "Bluetooth: hci0: Failed to read the codecs");
  for (int i = 1; i <= 6; ++i) {
    sleepy.say(900 * i,
               fmt::format("input: Mouse as /devices/pci0000:00/usb1/1-9/1-9:1.0/bluetooth/"
                           "hci0/hci0:256/0005:1234:5678.000{0}/input/input{0}",
                           i));
  }
  EXPECT_EQ(sleepy.drop_outs(), 0);
}

TEST(ConnectionCases, ReturnsThatAHandCouldMakeAreAskedAbout) {
  KernelLog log;
  log.arrive(1);
  for (const double at : {60, 100, 190, 245, 410, 432}) log.leave(at).arrive(at + 2);
  const service::AnalysedDevice mouse = devices_in_log(log.text).at(0);
  EXPECT_EQ(sentences_on(mouse), "");
  EXPECT_THAT(mouse.notes, Contains(HasSubstr("Did you plug it in again yourself?")));
}

TEST(ConnectionCases, EachWayOfWritingTheTimeIsRead) {
  for (const char* pattern :
       {"Jan 05 09:{:02}:{:02} desk kernel: ", "[Mo Mär  2 09:{:02}:{:02} 2026] ",
        "2026-01-05T09:{:02}:{:02}.250000+01:00 desk kernel: "}) {
    KernelLog log{[pattern](double at) {
      return fmt::format(fmt::runtime(pattern), static_cast<int>(at) / 60,
                         static_cast<int>(at) % 60);
    }};
    log.arrive(0).leave(59).arrive(60).leave(200).arrive(200).leave(300).arrive(320);
    EXPECT_EQ(log.drop_outs(), 2) << pattern;
  }
  KernelLog untimed{[](double /*at*/) { return ""; }};
  EXPECT_THAT([&] { return untimed.leave(1).drop_outs(); },
              testing::ThrowsMessage<service::Unreadable>(HasSubstr("no times")));
}

TEST(ConnectionCases, AHandASwitchSuspendAndAnotherModeAreNoDropOutsInALog) {
  KernelLog log;
  log.arrive(1).leave(100).arrive(106);
  log.leave(200).leave(200.1, "1-3").arrive(201);
  log.say(300, "PM: suspend exit").leave(301).arrive(302);
  log.leave(400)
      .arrive(401, "Gamer", 2)
      .leave(500)
      .arrive(501, "Disk", 3)
      .leave(600)
      .arrive(601, "Disk", 3);
  EXPECT_EQ(log.drop_outs(), 0);
  EXPECT_THAT(devices_in_log(log.text).at(0).notes, Contains(HasSubstr("never dropped off")));
}

TEST(ConnectionCases, KernelLinesAroundARecordingAreProse) {
  const std::string around = KernelLog{}.arrive(1).text;
  const auto devices = devices_in_log(around + case_text("trigger-spikes.evtest") + around);
  ASSERT_EQ(devices.size(), 1);
  EXPECT_EQ(devices[0].name, "Test Gamepad");
}

TEST(TriggerCases, AJumpIsAFaultAndNoPull) {
  const service::AnalysedDevice pad = device_in_case("trigger-spikes.evtest");
  EXPECT_THAT(sentences_on(pad), HasSubstr("The left trigger jumps by itself"));
  EXPECT_THAT(sentences_on(pad), HasSubstr("The right trigger jumps by itself"));
  EXPECT_THAT(pad.notes, Contains("Left trigger: it rests at 0%, and was not pulled."));
  EXPECT_FALSE(pad.controller->triggers.at(0).is_pulled_fully);
}

TEST(TriggerCases, RestingHighIsAFault) {
  EXPECT_EQ(sentences_on(device_in_case("trigger-rests-high.evtest")),
            "The left trigger does not come back: it rests at 12%."
            "The right trigger does not come back: it rests at 14%.");
}

TEST(TriggerCases, AQuickTapAndALongHoldAreNoFaults) {
  std::string log = case_text("header-only.evtest");
  for (const auto& [at, value] : {std::pair{1.0, 0}, {1.5, 255}, {1.53, 0}, {2.0, 90}, {30.0, 0}})
    log +=
        fmt::format("Event: time {:.6f}, type 3 (EV_ABS), code 2 (ABS_Z), value {}\n", at, value);
  EXPECT_EQ(sentences_on(devices_in_log(log).at(0)), "");
}

TEST(ShortLogs, AHeaderTellsWhereTheSticksRestAndHowToRecordMore) {
  const service::AnalysedDevice pad = device_in_case("header-only.evtest");
  EXPECT_THAT(pad.notes, Contains(HasSubstr("Left stick: it rests 3% off centre")));
  EXPECT_THAT(pad.notes, Contains(HasSubstr("Right stick: it rests 4% off centre")));
  EXPECT_THAT(pad.notes, Contains(HasSubstr("sudo evtest")));
}

TEST(ShortLogs, OneOfAnUnknownKindIsRefusedWithTheCommandToUseInstead) {
  for (const char* log : {"12:01 wheel moved\n12:02 wheel moved\n", "{\"events\": [1, 2]}\n"}) {
    EXPECT_THAT([log] { return devices_in_log(log); },
                testing::ThrowsMessage<service::Unreadable>(HasSubstr("sudo evtest | tee")));
  }
}

TEST(ShortLogs, JstestIsNamedWithTheCommandToUseInstead) {
  EXPECT_THAT([] { return device_in_case("stick.jstest"); },
              testing::ThrowsMessage<service::Unreadable>(
                  testing::AllOf(HasSubstr("jstest"), HasSubstr("sudo evtest"))));
}

}  // namespace
}  // namespace detent::test
