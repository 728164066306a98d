#include "input/remappers.hpp"

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "input/roles.hpp"
#include "service/devices/diagnosis.hpp"

namespace detent::test {
namespace {

using input::Access;
using input::DeviceKind;
using input::Grabbed;
using service::Capture;
using testing::ElementsAre;
using testing::HasSubstr;

// Each device has one node, with the device's name for a path.
class Routing : public testing::Test {
 protected:
  input::AttachedDevice& add(const std::string& name, DeviceKind kind, const std::string& model,
                             Grabbed state = Grabbed::no, Access access = Access::readable) {
    grabbed[name] = state;
    return devices.emplace_back(
        input::AttachedDevice{.identity = {model, "", "usb"},
                              .description = {.name = name, .kind = kind},
                              .access = access,
                              .node = name,
                              .roles = {{kind, access, kind == DeviceKind::keyboard, {name}}},
                              .system_path = name});
  }
  void add_virtual(const std::string& name, DeviceKind kind, const std::string& model = "0fac",
                   Grabbed state = Grabbed::no) {
    const bool needs_consent = kind == DeviceKind::keyboard && model == "0fac";
    add(name, kind, model, state, needs_consent ? Access::not_wanted : Access::readable)
        .description.is_virtual = true;
  }
  void route() {
    input::route_through_remappers(
        devices, {[this](const std::string& node) { return grabbed.at(node); },
                  [this](const auto& /*model*/, const auto& /*remapper*/) { return has_consent; },
                  [](const input::Remapper& /*remapper*/) { return false; }});
  }
  [[nodiscard]] service::CaptureStatus status_of(std::size_t device) const {
    return service::diagnose(devices.at(device), "permit");
  }

  std::vector<input::AttachedDevice> devices;
  std::map<std::string, Grabbed> grabbed;
  bool has_consent = true;
};

TEST_F(Routing, AGrabbedKeyboardIsOneDeviceWithTheRemappersNode) {
  add("Keys", DeviceKind::keyboard, "1", Grabbed::yes);
  add_virtual("keyd virtual keyboard", DeviceKind::keyboard);
  add_virtual("keyd virtual pointer", DeviceKind::mouse);
  route();
  ASSERT_EQ(devices.size(), 1);
  EXPECT_THAT(devices[0].roles[0].nodes, ElementsAre("keyd virtual keyboard"));
  EXPECT_EQ(status_of(0).capture, Capture::live);
  EXPECT_EQ(status_of(0).remapping, "Detent reads this keyboard through keyd.");
}

TEST_F(Routing, AnIdleRemapperCastsNoDoubtOnADeviceThatIsFree) {
  add("Mouse", DeviceKind::mouse, "046d:1");
  add_virtual("keyd virtual pointer", DeviceKind::mouse);
  add_virtual("Mouse forwarded", DeviceKind::mouse, "046d:1");
  add("LogiOps Virtual Input", DeviceKind::mouse, "0", Grabbed::unknown, Access::needs_consent)
      .description.is_virtual = true;
  route();
  EXPECT_THAT(devices[0].roles[0].nodes, ElementsAre("Mouse"));
  EXPECT_EQ(status_of(0).capture, Capture::live);
  EXPECT_THAT(service::diagnose_all(devices, "permit"), testing::IsEmpty());
  EXPECT_EQ(service::silent_wheel_problem(devices[0], "permit").command, "permit 046d:1");
}

TEST_F(Routing, WithNoMouseItIsStillSaidThatAnEarlierConsentIsNotEnough) {
  has_consent = false;
  add("Keys", DeviceKind::keyboard, "1", Grabbed::yes);
  add_virtual("keyd virtual keyboard", DeviceKind::keyboard);
  route();
  EXPECT_EQ(status_of(0).capture, Capture::no_access);
  const std::vector<service::Problem> problems = service::diagnose_all(devices, "permit");
  ASSERT_EQ(problems.size(), 2);
  EXPECT_THAT(problems[1].message, HasSubstr("keyd has taken it over"));
  EXPECT_EQ(problems[1].command, "permit 1");
}

TEST_F(Routing, AKeyboardThatIsNotOptedInIsNotReadThroughAnothersConsent) {
  add("Keys", DeviceKind::keyboard, "1", Grabbed::unknown, Access::needs_consent);
  add_virtual("keyd virtual keyboard", DeviceKind::keyboard);
  route();
  EXPECT_THAT(devices[0].roles[0].nodes, ElementsAre("Keys"));
  EXPECT_EQ(status_of(0).problem, std::nullopt);
  EXPECT_THAT(input::consents_to_detours(devices[0]), ElementsAre(HasSubstr("keyd virtual")));
}

TEST_F(Routing, AMousesMacroKeysDoNotOpenTheVirtualKeyboard) {
  input::AttachedDevice& mouse = add("Mouse", DeviceKind::mouse, "1", Grabbed::yes);
  mouse.roles.push_back({DeviceKind::keyboard, Access::readable, true, {"Mouse"}});
  mouse.description.unjudged.keys = true;
  add_virtual("keyd virtual keyboard", DeviceKind::keyboard);
  add_virtual("keyd virtual pointer", DeviceKind::mouse);
  route();
  ASSERT_EQ(devices[0].roles.size(), 1);
  EXPECT_EQ(devices[0].node, "keyd virtual pointer");
  EXPECT_THAT(input::consents_to_detours(devices[0]), testing::IsEmpty());
}

TEST_F(Routing, ACopyGoesBeforeAGathererUnlessThatHasTakenTheCopy) {
  add("One", DeviceKind::keyboard, "1", Grabbed::yes);
  add("Two", DeviceKind::keyboard, "2", Grabbed::yes);
  add_virtual("keyd virtual keyboard", DeviceKind::keyboard);
  add_virtual("input-remapper One forwarded", DeviceKind::keyboard, "1");
  add_virtual("input-remapper Two forwarded", DeviceKind::keyboard, "2", Grabbed::yes);
  route();
  EXPECT_EQ(devices[0].node, "input-remapper One forwarded");
  EXPECT_EQ(devices[1].node, "keyd virtual keyboard");
  EXPECT_EQ(input::pace_at(devices[0], devices[0].node), input::Pace{});
  EXPECT_EQ(input::pace_at(devices[1], devices[1].node), input::keyd_pace);
}

TEST_F(Routing, ASharedNodeIsCountedForTheKeyboardThatIsPluggedIn) {
  add("Built in", DeviceKind::keyboard, "1", Grabbed::yes).identity.port = "isa0060";
  add("Plugged in", DeviceKind::keyboard, "2", Grabbed::yes);
  add_virtual("keyd virtual keyboard", DeviceKind::keyboard);
  route();
  EXPECT_EQ(status_of(0).capture, Capture::ignored);
  EXPECT_EQ(status_of(1).capture, Capture::live);
  EXPECT_THAT(status_of(0).remapping.value_or(""), HasSubstr("shown under \"Plugged in\""));
  EXPECT_THAT(status_of(1).remapping.value_or(""), HasSubstr("\"Built in\", so they are judged"));
}

TEST_F(Routing, AnUnknownProgramsDeviceIsNotTakenForTheGrabbedOne) {
  add("Mouse", DeviceKind::mouse, "1", Grabbed::yes);
  add_virtual("Remote desktop", DeviceKind::mouse, "2");
  route();
  EXPECT_EQ(devices.size(), 2);
  EXPECT_EQ(status_of(0).capture, Capture::silent);
}

}  // namespace
}  // namespace detent::test
