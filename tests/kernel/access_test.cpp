#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/kernel/devices.hpp"
#include "tests/kernel/rig.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

void reapply_udev_rules() {
  ASSERT_EQ(run({"udevadm", "trigger", "--subsystem-match=input", "--settle"}, root).status, 0);
}

// A tag that udev still remembers would give the access back some time.
bool is_tagged(const std::string& name) {
  return run({"udevadm", "info", listed(name)["node"]}).output.find("uaccess") != std::string::npos;
}

TEST(Access, AMouseThatCanTypeNeedsConsentWhichCanBeTakenBack) {
  const Daemon daemon;
  const HidDevice mouse{
      {.name = "Macro mouse", .product = 3, .descriptor = typing_mouse_descriptor()}};
  daemon.await("Macro mouse", "no_access");

  EXPECT_THAT(permit().output, HasSubstr("Run: sudo detent permit 1209:0003"));
  daemon.await("QEMU USB Mouse", "live");
  const Json problem = daemon.await("Macro mouse", "no_access")["problem"];
  EXPECT_EQ(problem["cause"], "can_type");
  EXPECT_EQ(problem["command"], "sudo detent permit 1209:0003");
  EXPECT_THAT(run({"detent", "doctor"}).output, HasSubstr("can also type"));

  const Outcome refused = try_to_permit({"1209:0003"}, "n\n");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.output, HasSubstr("can read the keys"));
  EXPECT_FALSE(can_open("Macro mouse"));

  permit({"1209:0003"}, "y\n");
  const Json device = daemon.await("Macro mouse", "live");
  mouse.scroll(3);
  daemon.await_notches(device, 3);
  EXPECT_FALSE(can_open("QEMU USB Keyboard"));

  permit({"--undo", "1209:0003"});
  daemon.await("Macro mouse", "no_access");
  reapply_udev_rules();
  EXPECT_FALSE(can_open("Macro mouse"));
  EXPECT_FALSE(is_tagged("Macro mouse"));
  EXPECT_TRUE(is_tagged("QEMU USB Mouse"));
  EXPECT_TRUE(can_open("QEMU USB Mouse"));

  permit({"--undo"});
  daemon.await("QEMU USB Mouse", "no_access");
  reapply_udev_rules();
  EXPECT_FALSE(can_open("QEMU USB Mouse"));
  EXPECT_EQ(run({"ls", "/etc/udev/rules.d", "-A"}).output, "");
}

TEST(Access, UndoReachesADeviceThatIsBeingPluggedIn) {
  const std::string slow_rule = "/etc/udev/rules.d/50-slow.rules";
  std::ofstream{slow_rule} << R"(KERNEL=="event*", ATTRS{name}=="Slow mouse", )"
                           << R"(PROGRAM="/bin/sh -c 'touch /tmp/adding; sleep 2'")" << '\n';
  permit();
  const HidDevice mouse{{.name = "Slow mouse"}};
  wait_for("udev to begin with it", [] { return std::filesystem::exists("/tmp/adding"); });
  permit({"--undo"});
  ASSERT_EQ(run({"udevadm", "settle"}, root).status, 0);
  std::filesystem::remove(slow_rule);
  EXPECT_FALSE(can_open("Slow mouse"));
  EXPECT_FALSE(is_tagged("Slow mouse"));
}

TEST(Access, UndoReachesADeviceThatUdevHasSeenAgainWithoutTheRule) {
  permit();
  std::filesystem::remove("/etc/udev/rules.d/70-detent.rules");
  for (int request = 0; request < 2; ++request) run({"udevadm", "control", "--reload"}, root);
  reapply_udev_rules();
  ASSERT_TRUE(is_tagged("QEMU USB Mouse"));
  permit({"--undo"});
  EXPECT_FALSE(can_open("QEMU USB Mouse"));
  EXPECT_FALSE(is_tagged("QEMU USB Mouse"));
}

TEST(Access, OnlyANodeWhoseAccessChangesIsAnnounced) {
  permit({"--undo"});
  const auto announced_by = [](const std::vector<std::string>& arguments) {
    const Process monitor{{"udevadm", "monitor", "--kernel", "--subsystem-match=input"}, root};
    wait_for("the monitor", [&] { return !monitor.output().empty(); });
    permit(arguments);
    const std::string lines = monitor.output();
    std::vector<std::string> names;
    for (const char* name : {"QEMU USB Mouse", "QEMU USB Keyboard"}) {
      const std::filesystem::path node = listed(name)["node"].get<std::string>();
      if (lines.find(node.filename().string() + " ") != std::string::npos) names.emplace_back(name);
    }
    return names;
  };
  EXPECT_THAT(announced_by({}), testing::ElementsAre("QEMU USB Mouse"));
  for (const auto& arguments : std::vector<std::vector<std::string>>{
           {}, {"--refresh"}, {"--repair", "--yes"}, {"--undo", "--repair"}})
    EXPECT_THAT(announced_by(arguments), testing::IsEmpty());
}

TEST(Access, PermitNeedsRootAndADeviceThatIsThere) {
  const Outcome as_user = run({"detent", "permit"});
  EXPECT_EQ(as_user.status, 1);
  EXPECT_THAT(as_user.output, HasSubstr("Run: sudo detent permit"));
  EXPECT_THAT(try_to_permit({"1209:ffff", "--yes"}).output,
              HasSubstr("no device 1209:ffff is plugged in"));
}

TEST(Access, PermitWorksAlthoughUdevDropsARequestToReloadItsRules) {
  std::filesystem::create_directory("/tmp/lossy");
  std::ofstream{"/tmp/lossy/udevadm"} << R"(#!/bin/sh
[ "$2" = --reload ] && mkdir /tmp/lossy/dropped || exec /usr/bin/udevadm "$@"
)";
  std::filesystem::permissions("/tmp/lossy/udevadm", std::filesystem::perms::owner_all);
  permit({"--undo"});
  // For three seconds after this, udev does not look at its rules unless it is asked to.
  ASSERT_EQ(run({"udevadm", "control", "--reload"}, root).status, 0);

  EXPECT_EQ(run({"env", "PATH=/tmp/lossy:/usr/bin:/bin", "detent", "permit"}, root).status, 0);
  EXPECT_TRUE(std::filesystem::remove("/tmp/lossy/dropped"));
  EXPECT_TRUE(can_open("QEMU USB Mouse"));
}

TEST(Access, WhileAnotherUserHasTheSeatNothingIsHeard) {
  const Daemon daemon;
  permit();
  daemon.await("QEMU USB Mouse", "live");

  std::ofstream{"/run/systemd/seats/seat0"} << "ACTIVE_UID=1001\n";
  reapply_udev_rules();
  EXPECT_EQ(daemon.await("QEMU USB Mouse", "no_access")["problem"]["cause"], "not_seated");

  std::ofstream{"/run/systemd/seats/seat0"} << "ACTIVE_UID=1000\n";
  reapply_udev_rules();
  daemon.await("QEMU USB Mouse", "live");
}

TEST(Access, AGrabbedMouseIsSilentAndNotHealthy) {
  const Daemon daemon;
  permit();
  const HidDevice mouse{{}};
  const Json device = daemon.await("Test mouse", "live");
  mouse.scroll(500, 10ms);
  ASSERT_EQ(daemon.await_notches(device, 500)["state"], "healthy");
  {
    const Remapper remapper{listed("Test mouse")["node"], "Some remapper"};
    const Json clone = daemon.await("Some remapper", "live");
    mouse.scroll(12);
    remapper.scroll(12);
    EXPECT_EQ(daemon.await_notches(clone, 12)["state"], "not_applicable");

    const Json silent = daemon.await("Test mouse", "silent");
    EXPECT_EQ(silent["health"][0]["uses"], 500);
    EXPECT_EQ(silent["health"][0]["state"], "not_applicable");
    EXPECT_EQ(silent["health"][0]["last_known"]["state"], "healthy");
    EXPECT_THAT(run({"detent", "doctor"}).output,
                HasSubstr("a remapper seems to have taken it over"));
  }
  EXPECT_EQ(daemon.await("Test mouse", "live")["health"][0]["state"], "healthy");
}

TEST(Access, AnUnwritableDataFolderIsNamed) {
  const Outcome outcome = run({"detent", "run", "--data-dir", "/etc"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.output, "detent: cannot write to the data folder /etc: Permission denied\n");
}

}  // namespace
}  // namespace detent::test
