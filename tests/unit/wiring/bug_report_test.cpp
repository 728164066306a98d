#include "recordings/chatter_faults.hpp"
#include "recordings/wheel_faults.hpp"
#include "tests/support/requests.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class BugReports : public testing::Test, public ApiComputer {
 protected:
  Json analysed(const std::string& report) { return call("POST", "/analyze", report); }

  // "wheel worn The wheel is worn", for each part.
  static std::vector<std::string> verdicts_in(const Json& device) {
    std::vector<std::string> all;
    for (const Json& part : device["health"]) {
      all.push_back(part["part"].get<std::string>() + " " + part["state"].get<std::string>() + " " +
                    part["verdict"]["headline"].get<std::string>());
    }
    std::ranges::sort(all);
    return all;
  }

  void expect_same_verdicts(const std::string& report) {
    EXPECT_EQ(verdicts_in(analysed(report)["devices"][0]), verdicts_in(get("/devices/1")))
        << report.substr(0, 3000);
  }
};

TEST_F(BugReports, TheEventsAloneReachAWornWheelsVerdictAgain) {
  scroll(Timeline{}.clean(600).glitches(40));
  ASSERT_TRUE(wear::is_faulty(wheel().state));
  const std::string report = text_from("/devices/1/bug-report");
  EXPECT_THAT(report, HasSubstr("Version: " DETENT_VERSION));
  EXPECT_THAT(report, HasSubstr("Mouse (1209:0001), mouse"));
  EXPECT_THAT(report, HasSubstr("Alert of"));
  EXPECT_THAT(report, HasSubstr("Evidence, with false events in brackets: "));
  EXPECT_THAT(report, HasSubstr("Repair is off."));
  expect_same_verdicts(report);
}

TEST_F(BugReports, WhatTheReportSaysStandsBesideWhatItsEventsShow) {
  scroll(Timeline{}.clean(600).glitches(40));
  db().run("DELETE FROM events");
  scroll(Timeline{}.clean(20));
  find(1, {wear::Part::left, wear::FaultKind::dead, wear::State::failing, 0});
  const Json analysis = analysed(text_from("/devices/1/bug-report"));
  EXPECT_THAT(verdicts_in(analysis["devices"][0]),
              testing::ElementsAre("wheel learning Still learning this wheel"));
  EXPECT_THAT(analysis["text"].get<std::string>(),
              testing::AllOf(HasSubstr("The report says: Scroll wheel: failing"),
                             HasSubstr("The left button does not answer.")));
}

TEST_F(BugReports, AModelThatIsNotJudgedIsKnownAgainByItsId) {
  scroll(Timeline{}.clean(600).glitches(40));
  std::string report = text_from("/bug-report");
  report.replace(report.rfind("1209:0001"), 9, "0b33:2000");
  EXPECT_EQ(analysed(report)["devices"][0]["health"][0]["state"], "not_applicable");
}

TEST_F(BugReports, HoldNothingThatTellsWhoTheOwnerIsOrWhatTheyTyped) {
  input::AttachedDevice keyboard{
      .handle = 2,
      .identity = {"1209:0002", "D1:B2:C3:D4:E5:F6", "port 2"},
      .description = {.name = "Zofia’s Keyboard", .kind = input::DeviceKind::keyboard},
      .roles = {
          {.kind = input::DeviceKind::keyboard, .nodes = {"HID#REV&0003_d1b2c3d4e5f6&Col01"}}}};
  plug({mouse(1, {"1209:0001", "SN-77Q", "port 1"}), keyboard});
  recordings::Dice dice{1};
  constexpr input::KeyCode space = 57;
  const auto typed = recordings::simulate_typing(loop.now(), 3000, dice, space, 0.5);
  loop.advance(typed.back().at - loop.now());
  services->monitoring.on_keys(2, typed);
  loop.advance(10s);
  ASSERT_THAT(get("/alerts").dump(), HasSubstr("Space"));
  call("PATCH", "/devices/1", R"({"name": "Gift from Bruno"})");
  call("POST", "/devices/1/notes", R"({"kind": "note", "text": "Ask Carmen"})");
  services->environment.system_details = [&] {
    return service::SystemDetails{
        {"Linux", "GNOME", "zwk", "/srv/people/k"},
        plugged,
        {R"(info: Repair is turned on for "Old "name" of Dmitri")",
         "warn: cannot write /srv/people/k/detent.db or /media/ZWK/disk for sn-77q",
         "device: a line of the log is no line of the recording"}};
  };

  const std::string report = text_from("/bug-report");
  for (const char* secret : {"Space", "key_", "Zofia", "D1:B2", "d1b2c3", "77Q", "77q", "Bruno",
                             "Carmen", "Dmitri", "/srv/people", "ZWK"})
    EXPECT_THAT(report, Not(HasSubstr(secret)));
  EXPECT_THAT(report, HasSubstr("cannot write ~/detent.db or /media/(user)/disk for (serial)"));
  const Json devices = analysed(report)["devices"];
  ASSERT_EQ(devices.size(), get("/devices").size());
  EXPECT_THAT(devices.back()["notes"].dump(), HasSubstr("The report says: Keys: failing"));
}

}  // namespace
}  // namespace detent::test
