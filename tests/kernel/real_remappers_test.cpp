// Debian 13's keyd, input-remapper and rtkit. These need `tests/kernel/boot --debian13`.

#include <gmock/gmock.h>
#include <sched.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <optional>

#include "platform/linux/bus.hpp"
#include "platform/linux/node_codes.hpp"
#include "tests/kernel/clones.hpp"
#include "tests/kernel/mishaps.hpp"
#include "tests/kernel/typist.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

void put_file(const std::filesystem::path& path, const std::string& text) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream{path} << text;
}

std::vector<std::string> in_debian13(std::vector<std::string> command) {
  command.insert(command.begin(), {"env", "HOME=/root", "USER=root", "chroot", "/debian13"});
  return command;
}

// So that udev's rules find it.
void put_on_path(const std::string& name, const std::string& program) {
  put_file("/bin/" + name,
           "#!/bin/sh\nHOME=/root USER=root exec /bin/chroot /debian13 " + program + " \"$@\"\n");
  std::filesystem::permissions("/bin/" + name, std::filesystem::perms::owner_all);
}

// Each remapper is set up so that A types B, and H types "hello". The L key bounces.
class Debian13 : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists("/debian13")) GTEST_SKIP() << "This needs `boot --debian13`.";
    static const Outcome prepared = run({"sh", "-ec", R"(
      for folder in dev proc sys run tmp; do
        mkdir -p /debian13/$folder && mount --bind /$folder /debian13/$folder
      done
      mkdir -p /run/dbus /debian13/var && ln -s ../run /debian13/var/run
      echo polkitd:x:990:990::/:/bin/sh >>/etc/passwd && echo polkitd:x:990: >>/etc/group
      cp /etc/passwd /etc/group /debian13/etc
      cp /bin/busybox /debian13/usr/bin/who
      sed 's|/tmp/bus|/run/dbus/system_bus_socket|' /session.conf >/system.conf)"},
                                        root);
    ASSERT_EQ(prepared.status, 0) << prepared.output;
    bus.emplace(
        std::vector<std::string>{"dbus-daemon", "--config-file=/system.conf", "--print-address"},
        root);
    wait_for("the system bus", [this] { return !bus->output().empty(); });
    keys.emplace();
    daemon.emplace();
  }
  void TearDown() override {
    if (HasFailure()) std::cout << read_file(std::string{data_folder} + "/detent.log");
    std::filesystem::remove_all("/etc/keyd");
  }

  void install_keyd(const std::string& ids = "*") const {
    put_on_path("keyd", "/usr/bin/keyd.rvaiya");
    put_file("/debian13/etc/keyd/default.conf",
             "[ids]\n" + ids + "\n[main]\na = b\nh = macro(hello)\no = overload(shift, x)\n" +
                 "x = C-e\nrightmouse = macro(leftmouse leftmouse)\n");
    std::filesystem::create_directories("/etc/keyd");
  }
  void start_keyd() {
    remapper.emplace(in_debian13({"/usr/bin/keyd.rvaiya"}), root);
    wait_for("keyd", [this] { return remapper->output().find("match") != std::string::npos; });
  }

  [[nodiscard]] Json device() const { return daemon->devices("Keys").at(0); }
  void turn_on() const {
    permit_model("1209:0002");
    permit({"--repair", "--yes"});
    daemon->await("Keys", "live");
    const Outcome outcome = run({"detent", "repair", "on", "Keys", "--key", "L"});
    ASSERT_EQ(outcome.status, 0) << outcome.output;
  }
  void set_paused(bool is_paused) const {
    daemon->call("PATCH", "/repair", {{"paused", is_paused}});
  }

  // It waits for the desktop to get this, and then expects it to stay so.
  void expect_typed(const std::string& expected, const std::string& after) {
    std::string typed;
    const auto is_right = [&] {
      typed = typed_on(seat, [this] {
        keys->type("ah");
        std::this_thread::sleep_for(500ms);
        keys->bounce('l');
      });
      return typed == expected;
    };
    int in_a_row = 0;
    for (int tries = 0; tries < 40 && in_a_row < 4; ++tries)
      in_a_row = is_right() ? in_a_row + 1 : 0;
    EXPECT_EQ(in_a_row, 4) << typed << " after " << after << "\n" << remapper->output();
    EXPECT_THAT(seat.seen().held_keys, testing::IsEmpty()) << after;
  }
  void expect_both(const std::string& after) { expect_typed("bhellol", after); }
  void expect_remaps(const std::string& after) { expect_typed("bhelloll", after); }

  void expect_both_through_thick_and_thin() {
    set_paused(true);
    expect_remaps("a pause");
    set_paused(false);
    expect_both("the end of the pause");
    kill(daemon->process().pid(), SIGKILL);
    expect_remaps("a crash");
    daemon->start();
    expect_both("a restart");
    keys.emplace();
    expect_both("replugging");
    EXPECT_EQ(daemon->devices("Keys").size(), 1);
    for (const Json& one : daemon->get("/devices")) EXPECT_FALSE(one["virtual"]) << one["name"];
    daemon->stop();
    expect_remaps("quitting");
  }

  std::optional<Process> bus;
  Seat seat;
  std::optional<Typist> keys;
  std::optional<Process> remapper;
  std::optional<Daemon> daemon;
};

TEST_F(Debian13, OneConsentListsKeydsKeyboardAndIsTakenBackWithIt) {
  install_keyd();
  start_keyd();
  const Json before = daemon->await("Keys", "no_access");
  const std::string route = "/devices/" + before["id"].dump() + "/permission?role=keyboard";
  wait_for("keyd's keyboard in the consent", [&] {
    return daemon->get(route)["consents"].dump().find("keyd virtual keyboard") != std::string::npos;
  });
  const Outcome asked = permit({"1209:0002"}, "y\n");
  EXPECT_THAT(asked.output,
              HasSubstr(R"(("keyd virtual keyboard", its keyboard after remapping))"));
  const Json after = daemon->await("Keys", "live");
  EXPECT_EQ(after["id"], before["id"]);
  EXPECT_THAT(after["remapping"].get<std::string>(), HasSubstr("also handles \"QEMU USB Keyboard"));
  const std::string node = after["roles"][0]["nodes"][0];
  EXPECT_EQ(run({"head", "-c", "0", node}).status, 0);
  permit({"--undo", "1209:0002"});
  EXPECT_NE(run({"head", "-c", "0", node}).status, 0);
}

TEST_F(Debian13, KeydsMacrosAreNoFaultAndBouncesBehindItAreFound) {
  install_keyd();
  start_keyd();
  permit_model("1209:0002");
  const std::string route = "/devices/" + daemon->await("Keys", "live")["id"].dump();
  for (int i = 0; i < 20; ++i) {
    keys->type("ehxel");
    std::this_thread::sleep_for(2s);
    keys->type("o");
    std::this_thread::sleep_for(2s);
  }
  Json health;
  wait_for("the presses", [&] { return (health = device()["health"][0])["uses"] >= 100; });
  EXPECT_EQ(health["faults"], 0);
  EXPECT_EQ(health["question"], "none") << health;
  EXPECT_THAT(daemon->get("/alerts"), testing::IsEmpty());

  // The first is a plain key, and the second one that keyd taps as X.
  for (int i = 0; i < 12; ++i) {
    keys->bounce('l');
    keys->type("eee");
    keys->bounce('o');
    std::this_thread::sleep_for(1500ms);
    keys->type("o");
    std::this_thread::sleep_for(1500ms);
    keys->type("o");
    std::this_thread::sleep_for(1500ms);
  }
  wait_for("an alert", [&] { return !daemon->get("/alerts").empty(); });
  EXPECT_THAT(daemon->get(route + "/keys").dump(),
              testing::AllOf(HasSubstr("\"L\""), HasSubstr("\"X\"")));
}

TEST_F(Debian13, KeydStartsFirst) {
  install_keyd();
  start_keyd();
  turn_on();
  expect_both("turning repair on");
  start_keyd();
  expect_both("restarting keyd");
  remapper->stop();
  expect_typed("ahl", "stopping keyd");
  start_keyd();
  expect_both("starting it again");
  expect_both_through_thick_and_thin();
}

TEST_F(Debian13, RepairStartsBeforeKeyd) {
  install_keyd();
  turn_on();
  start_keyd();
  expect_both("starting keyd");
  expect_both_through_thick_and_thin();
}

TEST_F(Debian13, KeydTakesTheKeyboardOnlyWhenItsSettingsChange) {
  install_keyd("0627:0001");
  turn_on();
  start_keyd();
  expect_typed("ahl", "starting keyd for another keyboard");
  install_keyd();
  ASSERT_EQ(run({"keyd", "reload"}, root).status, 0);
  expect_both("changing its settings");
  daemon->stop();
  expect_remaps("quitting");
}

TEST_F(Debian13, AConsentFromBeforeKeydIsNotWidenedAndTheRemapsOutliveRepair) {
  turn_on();
  install_keyd();
  for (const int end : {SIGKILL, SIGTERM}) {
    start_keyd();
    expect_both("starting keyd");
    kill(daemon->process().pid(), end);
    expect_remaps("Detent's end");
    remapper->stop();
    daemon->start();
    expect_typed("ahl", "stopping keyd");
  }
  start_keyd();
  expect_both("starting keyd");
  set_paused(true);
  expect_remaps("a pause");
  set_paused(false);
  EXPECT_EQ(daemon->await("Keys", "no_access")["repair"]["state"], "failed");
  for (const char* command : {"status", "doctor"}) {
    EXPECT_THAT(run({"detent", command}).output,
                testing::AllOf(HasSubstr("keyd has taken it over"), HasSubstr("permit 1209:0002")));
  }
  permit_model("1209:0002");
  expect_both("a new consent");
}

TEST_F(Debian13, AMouseIsWatchedAndRepairedThroughKeyd) {
  const HidDevice mouse{{}};
  install_keyd("1209:0001");
  start_keyd();
  permit({"--repair", "--yes"});
  wait_for("the detour",
           [&] { return !daemon->await("Test mouse", "live")["remapping"].is_null(); });
  wear_out(mouse, *daemon);
  EXPECT_EQ(daemon->get("/alerts")[0]["device_id"], daemon->devices("Test mouse").at(0)["id"]);
  ASSERT_EQ(
      run({"detent", "repair", "on", "1209:0001", "--part", "wheel", "--part", "left"}).status, 0);
  const Seat::Seen before = seat.seen();
  for (int i = 0; i < 3; ++i) mouse.glitch();
  wait_for("the ticks", [&] { return seat.seen().down == before.down + 30; });
  EXPECT_EQ(seat.seen().up, before.up);
  seat.await_motion(mouse, true);
}

TEST_F(Debian13, CapsLockStillLightsThroughKeydAndRepair) {
  const HidDevice lit{{.name = "Lit keyboard",
                       .product = 3,
                       .port = "usb-test-3/input0",
                       .descriptor = mouse_and_keyboard_descriptor()}};
  const std::string own_node = [] {
    permit_model("1209:0003");
    return listed("Lit keyboard")["node"];
  }();
  install_keyd();
  start_keyd();
  turn_on();
  expect_both("turning repair on");
  for (const std::string& node : clone_nodes()) {
    const platform::Descriptor desktop{open(node.c_str(), O_WRONLY | O_CLOEXEC)};
    const std::array<input_event, 2> frame{{{{}, EV_LED, LED_CAPSL, 1}, {}}};
    ASSERT_GT(write(desktop.get(), frame.data(), sizeof frame), 0);
  }
  const platform::Descriptor own{open(own_node.c_str(), O_RDONLY | O_CLOEXEC)};
  wait_for("the light", [&] {
    return std::ranges::count(platform::codes_in(own.get(), EVIOCGLED(platform::bitmap_bytes)),
                              LED_CAPSL) > 0;
  });
}

class Debian13InputRemapper : public Debian13 {
 protected:
  void TearDown() override {
    Debian13::TearDown();
    if (!std::filesystem::remove(rules)) return;
    run({"udevadm", "control", "--reload"}, root);
    // Its injectors are processes of their own.
    kill(-remapper->pid(), SIGKILL);
  }

  // As at a login.
  void start_input_remapper() {
    const std::filesystem::path settings = "/debian13/root/.config/input-remapper-2";
    put_file(settings / "config.json", R"({"version": "2.1.1", "autoload": {"Keys": "mine"}})");
    put_file(settings / "presets/Keys/mine.json", R"json([
      {"input_combination": [{"type": 1, "code": 30}], "target_uinput": "keyboard",
       "output_symbol": "KEY_B"},
      {"input_combination": [{"type": 1, "code": 35}], "target_uinput": "keyboard",
       "output_symbol": "key(KEY_H).key(KEY_E).key(KEY_L).key(KEY_L).key(KEY_O)"}])json");
    put_on_path("input-remapper-control",
                "/usr/bin/input-remapper-control --config-dir /root/.config/input-remapper-2");
    remapper.emplace(in_debian13({"/usr/bin/input-remapper-service"}), root);
    const platform::Connection system_bus = platform::connect(sd_bus_open_system);
    wait_for("input-remapper", [&] {
      std::this_thread::sleep_for(500ms);
      return platform::has_owner(system_bus.get(), "inputremapper.Control");
    });
    const Outcome loaded = run({"input-remapper-control", "--command", "autoload"}, root);
    ASSERT_EQ(loaded.status, 0) << loaded.output << remapper->output();
    std::filesystem::create_directories("/etc/udev/rules.d");
    std::filesystem::copy("/debian13/usr/lib/udev/rules.d/60-input-remapper-daemon.rules", rules);
    run({"udevadm", "control", "--reload"}, root);
  }

  static constexpr const char* rules = "/etc/udev/rules.d/60-input-remapper-daemon.rules";
};

TEST_F(Debian13InputRemapper, StartsFirst) {
  start_input_remapper();
  expect_remaps("starting input-remapper");
  turn_on();
  expect_both("turning repair on");
  EXPECT_EQ(device()["remapping"], "Detent reads this keyboard through input-remapper.");
  expect_both_through_thick_and_thin();
}

TEST_F(Debian13InputRemapper, StartsAfterRepair) {
  turn_on();
  start_input_remapper();
  expect_both("starting input-remapper");
  daemon->stop();
  expect_remaps("quitting");
}

TEST_F(Debian13, RepairAsksRtkitAgainForThePriorityThatItTookAway) {
  put_file("/debian13/etc/polkit-1/rules.d/10-test.rules",
           "polkit.addRule(function() { return polkit.Result.YES; });\n");
  const Process polkit{in_debian13({"/usr/lib/polkit-1/polkitd"}), root};
  wait_for("polkit", [&] { return polkit.output().find("Acquired") != std::string::npos; });
  remapper.emplace(
      in_debian13({"/usr/libexec/rtkit-daemon", "--stderr", "--no-chroot", "--no-drop-privileges",
                   "--no-limit-resources", "--canary-refuse-sec=15"}),
      root);
  const auto await_rtkit = [this](const std::string& words) {
    wait_for(words, [&] { return remapper->output().find(words) != std::string::npos; });
  };
  await_rtkit("Watchdog thread running");
  turn_on();
  const std::string threads = "/proc/" + std::to_string(daemon->process().pid()) + "/task";
  const auto has_priority = [&](bool is_so) {
    keys->type("e");
    const auto is_raised = [](pid_t task) {
      return (sched_getscheduler(task) & ~SCHED_RESET_ON_FORK) == SCHED_RR;
    };
    return device()["repair"]["nodes"][0]["raised_priority"] == is_so &&
           is_raised(task_named("repair", threads)) == is_so &&
           is_raised(task_named("mouse-guard")) == is_so;
  };
  wait_for("the priority", [&] { return has_priority(true); });

  // Its canary, which is its second thread, is late, as it is after a suspend.
  {
    const auto its_threads = "/proc/" + std::to_string(remapper->pid()) + "/task";
    const HungThread canary{
        std::stoi(std::next(std::filesystem::directory_iterator{its_threads})->path().filename())};
    await_rtkit("Demoted 2 threads");
  }
  wait_for("the loss", [&] { return has_priority(false); });
  await_rtkit("not allowing further RT threads");
  wait_for("the priority again", [&] { return has_priority(true); });
}

}  // namespace
}  // namespace detent::test
