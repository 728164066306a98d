// Remappers that Debian does not have, or that need their maker's hardware. Their virtual devices
// and their grabs are simulated.

#include <gmock/gmock.h>
#include <sys/inotify.h>

#include <list>
#include <nlohmann/json.hpp>
#include <optional>

#include "tests/kernel/clones.hpp"
#include "tests/kernel/desktop.hpp"
#include "tests/kernel/typist.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// One virtual device that is both a keyboard and a mouse.
class VirtualDesk {
 public:
  explicit VirtualDesk(const char* name) {
    const platform::Owned<libevdev, libevdev_free> plan{libevdev_new()};
    libevdev_set_name(plan.get(), name);
    for (unsigned key = KEY_ESC; key <= BTN_TASK; ++key)
      libevdev_enable_event_code(plan.get(), EV_KEY, key, nullptr);
    for (const unsigned axis : {REL_X, REL_Y, REL_WHEEL})
      libevdev_enable_event_code(plan.get(), EV_REL, axis, nullptr);
    libevdev_uinput* made = nullptr;
    if (libevdev_uinput_create_from_device(plan.get(), LIBEVDEV_UINPUT_OPEN_MANAGED, &made) != 0)
      throw std::runtime_error{"cannot make a virtual device"};
    device_.reset(made);
  }

  bool grab(const std::string& node) {
    return ioctl(grabbed_.emplace_back(open(node.c_str(), O_RDONLY | O_CLOEXEC)).get(), EVIOCGRAB,
                 1) == 0;
  }
  void send(unsigned type, unsigned code, int value, std::chrono::milliseconds then) const {
    libevdev_uinput_write_event(device_.get(), type, code, value);
    libevdev_uinput_write_event(device_.get(), EV_SYN, SYN_REPORT, 0);
    std::this_thread::sleep_for(then);
  }
  void press(unsigned key, std::chrono::milliseconds held, std::chrono::milliseconds then) const {
    send(EV_KEY, key, 1, held);
    send(EV_KEY, key, 0, then);
  }
  void scroll(int ticks) const {
    for (int i = 0; i < ticks; ++i) send(EV_REL, REL_WHEEL, -1, 30ms);
  }

 private:
  platform::Owned<libevdev_uinput, libevdev_uinput_destroy> device_;
  std::list<platform::Descriptor> grabbed_;
};

class Remappers : public testing::Test {
 protected:
  std::string own_node_of(const std::string& name) const {
    wait_for(name, [&] { return !daemon.devices(name).empty(); });
    return listed(name)["node"];
  }
  void await_repair(const std::string& name, const std::string& state) const {
    wait_for("repair be " + state,
             [&] { return daemon.devices(name).at(0)["repair"]["state"] == state; });
  }
  [[nodiscard]] bool is_read_through_remapper(const std::string& name) const {
    return !daemon.await(name, "live")["remapping"].is_null();
  }

  Desktop desktop;
  Daemon daemon;
  Seat seat;
  Typist keys;
};

TEST_F(Remappers, KanatasOneNodeServesAMouseAndAKeyboardWithAHistoryAndARepairEach) {
  const HidDevice mouse{{}};
  const std::array nodes{own_node_of("Keys"), own_node_of("Test mouse")};
  VirtualDesk kanata{"kanata"};
  for (const std::string& node : nodes) ASSERT_TRUE(kanata.grab(node));
  permit({"--repair", "--yes"});
  EXPECT_THAT(daemon.await("Test mouse", "no_access")["problem"].dump(), HasSubstr("kanata"));
  permit_model("1209:0001");
  permit_model("1209:0002");
  const Json wheel = daemon.await("Test mouse", "live");
  daemon.await("Keys", "live");
  ASSERT_EQ(run({"detent", "repair", "on", "Keys", "--key", "L"}).status, 0);
  ASSERT_EQ(run({"detent", "repair", "on", "Test mouse", "--part", "left"}).status, 0);
  await_repair("Keys", "working");

  const auto bounce_and_macro = [&] {
    kanata.press(KEY_L, 80ms, 8ms);
    kanata.press(KEY_L, 12ms, 300ms);
    for (const unsigned key : {KEY_H, KEY_E, KEY_L, KEY_L, KEY_O}) kanata.press(key, 1ms, 1ms);
  };
  EXPECT_EQ(typed_on(seat, bounce_and_macro), "lhello");
  const int clicks = seat.seen().presses;
  kanata.press(BTN_LEFT, 90ms, 20ms);
  kanata.press(BTN_LEFT, 30ms, 300ms);
  EXPECT_EQ(seat.seen().presses, clicks + 1);
  kanata.scroll(7);
  daemon.await_notches(wheel, 7);
  wait_for("the keys", [&] { return daemon.devices("Keys").at(0)["health"][0]["uses"] == 2; });
  EXPECT_THAT(daemon.devices("kanata"), testing::IsEmpty());
}

TEST_F(Remappers, KanataGetsAMouseThatRepairHeldAndIsWokenToTakeIt) {
  const HidDevice mouse{{}};
  const std::string node = own_node_of("Test mouse");
  permit({"--repair", "--yes"});
  daemon.await("Test mouse", "live");
  ASSERT_EQ(run({"detent", "repair", "on", "Test mouse"}).status, 0);
  const std::string clone = node_of_clone();
  VirtualDesk kanata{"kanata"};
  const platform::Descriptor new_nodes{inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
  inotify_add_watch(new_nodes.get(), "/dev/input", IN_CREATE);
  ASSERT_FALSE(kanata.grab(node));
  ASSERT_TRUE(kanata.grab(clone));
  wait_for("a new node", [&] {
    std::array<char, 512> event{};
    return read(new_nodes.get(), event.data(), event.size()) > 0;
  });
  EXPECT_TRUE(kanata.grab(node));
  daemon.await("Test mouse", "no_access");
  permit_model("1209:0001");
  await_repair("Test mouse", "working");
  EXPECT_TRUE(is_read_through_remapper("Test mouse"));
}

TEST_F(Remappers, TheOwnerIsToldWhenAnUnknownOneLosesRepairsCopy) {
  permit_model("1209:0002");
  permit({"--repair", "--yes"});
  daemon.await("Keys", "live");
  ASSERT_EQ(run({"detent", "repair", "on", "Keys", "--key", "L"}).status, 0);
  const std::string clone = node_of_clone();
  VirtualDesk unknown{"Some remapper"};
  ASSERT_TRUE(unknown.grab(clone));
  std::this_thread::sleep_for(15s);
  await_repair("Keys", "working");
  EXPECT_THAT(desktop.notifications(), testing::IsEmpty());
  daemon.call("PATCH", "/repair", {{"paused", true}});
  wait_for("a notification", [&] { return !desktop.notifications().empty(); });
  EXPECT_THAT(desktop.notifications().front().body, HasSubstr("Restart the remapper"));
}

TEST_F(Remappers, TwoKeyboardsOnOneNodeAreJudgedTogetherAndEithersRepairWorks) {
  const Typist built_in{"Laptop keys", 3, "isa0060/serio0/input0"};
  const std::array nodes{own_node_of("Keys"), own_node_of("Laptop keys")};
  VirtualDesk kanata{"kanata"};
  for (const std::string& node : nodes) ASSERT_TRUE(kanata.grab(node));
  for (const char* model : {"1209:0002", "1209:0003"}) permit_model(model);
  permit({"--repair", "--yes"});
  EXPECT_THAT(daemon.await("Laptop keys", "ignored")["remapping"].get<std::string>(),
              HasSubstr("shown under \"Keys\""));
  EXPECT_THAT(run({"detent", "status"}).output,
              HasSubstr("cannot be told from \"Laptop keys\", so they are judged together"));
  ASSERT_EQ(run({"detent", "repair", "on", "Laptop keys", "--key", "L"}).status, 0);
  const auto bounce = [&] {
    kanata.press(KEY_L, 80ms, 8ms);
    kanata.press(KEY_L, 12ms, 300ms);
  };
  EXPECT_EQ(typed_on(seat, bounce), "l");
}

TEST_F(Remappers, LogiopsLeavesAMouseHeardAndAWheelThatItDivertsIsReadWithConsent) {
  const HidDevice mouse{{.name = "MX mouse", .vendor = 0x046d}};
  permit();
  const Json device = daemon.await("MX mouse", "live");
  const VirtualDesk logiops{"LogiOps Virtual Input"};
  std::this_thread::sleep_for(2s);
  EXPECT_FALSE(is_read_through_remapper("MX mouse"));
  EXPECT_THAT(daemon.get("/status")["problems"], testing::IsEmpty());
  EXPECT_THAT(permit({"046d:0001"}, "y\n").output, HasSubstr("LogiOps Virtual Input"));
  wait_for("the detour", [&] { return is_read_through_remapper("MX mouse"); });
  mouse.scroll(3);
  logiops.scroll(4);
  daemon.await_notches(device, 7);
}

TEST_F(Remappers, AKeyboardThatAnUnknownOneHasIsExplainedAndNoRepairIsBegun) {
  permit_model("1209:0002");
  permit({"--repair", "--yes"});
  VirtualDesk unknown{"Some remapper"};
  ASSERT_TRUE(unknown.grab(own_node_of("Keys")));
  const Json silent = daemon.await("Keys", "silent");
  for (const char* command : {"status", "doctor"})
    EXPECT_THAT(run({"detent", command}).output, HasSubstr("Cannot read \"Keys\": a remapper"));
  EXPECT_THROW(daemon.call("PATCH", "/devices/" + silent["id"].dump() + "/repair",
                           {{"on", true}, {"confirm", true}, {"parts", {"key_38"}}}),
               std::runtime_error);
  EXPECT_EQ(daemon.devices("Keys").at(0)["repair"]["state"], "off");
}

// Linux keeps the time that a virtual device gives an event only from version 6.5 on.
TEST_F(Remappers, AReleaseThatWasHeldBackHasTheTimeOfItsDelivery) {
  permit_model("1209:0002");
  permit({"--repair", "--yes"});
  daemon.await("Keys", "live");
  ASSERT_EQ(run({"detent", "repair", "on", "Keys", "--key", "L"}).status, 0);
  const platform::Descriptor clone{open(node_of_clone().c_str(), O_RDONLY | O_CLOEXEC)};
  keys.press('l', 20, 300);
  std::vector<std::chrono::microseconds> times;
  for (input_event raw{}; times.size() < 2 && read(clone.get(), &raw, sizeof raw) > 0;) {
    if (raw.type == EV_KEY) times.push_back(1s * raw.input_event_sec + 1us * raw.input_event_usec);
  }
  // It is held until 95 ms after the press.
  EXPECT_GE(times.at(1) - times.at(0), 80ms);
}

}  // namespace
}  // namespace detent::test
