// Repair, as libinput sees it. relay_bench measures how soon the mouse works again after each
// fault.

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/kernel/clones.hpp"
#include "tests/kernel/desktop.hpp"
#include "tests/kernel/hands.hpp"
#include "tests/kernel/mishaps.hpp"
#include "tests/kernel/repaired.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Question, ASlowlyReversingWheelIsAskedAboutAndThenRepaired) {
  Desktop desktop;
  Daemon daemon;
  Seat seat;
  const HidDevice mouse{{}};
  permit_model("1209:0001");
  permit({"--repair", "--yes"});
  const std::string route = "/devices/" + daemon.await("Test mouse", "live")["id"].dump();
  const auto stroke = [&mouse] {
    mouse.scroll(2, 200ms);
    mouse.turn(1);
    std::this_thread::sleep_for(200ms);
    mouse.scroll(2, 200ms);
    std::this_thread::sleep_for(1s);
  };
  for (int i = 0; i < 8; ++i) stroke();
  wait_for("the notification", [&] { return !desktop.notifications().empty(); });
  EXPECT_EQ(desktop.notifications()[0].title, "Does your wheel sometimes scroll the wrong way?");

  daemon.call("POST", route + "/notes", {{"kind", "confirmed"}});
  ASSERT_EQ(run({"detent", "repair", "on", "--strength", "strong"}).status, 0);
  seat.await_motion(mouse, true);
  const Seat::Seen before = seat.seen();
  for (int i = 0; i < 3; ++i) stroke();
  wait_for("the ticks", [&] { return seat.seen().down == before.down + 12; });
  EXPECT_EQ(seat.seen().up, before.up);
  EXPECT_EQ(daemon.get("/alerts"), Json::array());
  EXPECT_EQ(desktop.notifications().size(), 1);
}

TEST_F(Repair, NeedsItsOwnConsentWhichCanBeTakenBack) {
  plug_in_worn();
  permit({"--undo", "--repair"});
  const Outcome refused = run({"detent", "repair", "on"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.output, HasSubstr("Run: sudo detent permit --repair\n"));
  const Outcome declined = try_to_permit({"--repair"}, "n\n");
  EXPECT_THAT(declined.output, HasSubstr("every program that you run can make a virtual keyboard"));
  EXPECT_NE(run({"sh", "-c", ": >/dev/uinput"}).status, 0);

  permit({"--repair"}, "y\n");
  turn_on();
  expect_freed_by([] { permit({"--undo", "--repair"}); });
  await_state("failed");
  EXPECT_NE(run({"sh", "-c", ": >/dev/uinput"}).status, 0);
  EXPECT_TRUE(can_open("Test mouse"));
}

TEST_F(Repair, FiltersTheWheelAndLeavesAllElseAsItWas) {
  std::filesystem::create_directories("/etc/udev/rules.d");
  std::ofstream{"/etc/udev/rules.d/61-test.rules"}
      << R"(ATTRS{phys}=="usb-test-1/*", ENV{MOUSE_DPI}="400@125 *3200@1000", ENV{MOUSE_WHEEL_CLICK_ANGLE}="20")"
      << '\n';
  run({"udevadm", "control", "--reload"}, root);
  plug_in_worn({.descriptor = typing_mouse_descriptor()});
  std::filesystem::remove("/etc/udev/rules.d/61-test.rules");
  const auto step_of_a_lone_move = [this] {
    const int before = seat.seen().moves;
    std::this_thread::sleep_for(1500ms);  // libinput then takes the speed for zero
    mouse->move();
    wait_for("the move", [&] { return seat.seen().moves > before; });
    return seat.seen().last_step;
  };
  const double step = step_of_a_lone_move();
  ASSERT_LT(step, 1);
  ASSERT_GT(seat.seen().up, 0);
  const std::size_t devices = daemon.get("/devices").size();
  std::this_thread::sleep_for(1500ms);
  const int faults = daemon.get(route)["health"][0]["faults"];

  turn_on();
  expect_clean_scrolling();
  EXPECT_EQ(seat.seen().last_angle, 20);
  EXPECT_NEAR(step_of_a_lone_move(), step, step / 10);
  for (const Bytes& report : {Bytes{1, 0x80, 0, 0, 0}, {1, 0, 0, 0, 0}, {2, 4}, {2, 0}})
    mouse->send(report);
  wait_for("the eighth button and the key", [&] {
    return std::ranges::includes(seat.seen().ever_pressed, std::set<unsigned>{KEY_A, BTN_TASK});
  });

  // Detent goes on seeing the wear, and does not see its own clone.
  wait_for("the raw glitches",
           [&] { return daemon.get(route)["health"][0]["faults"] == faults + 3; });
  EXPECT_EQ(daemon.get("/devices").size(), devices);
  EXPECT_EQ(daemon.get(route)["capture"], "live");
  wait_for("the count", [&] { return daemon.get(route)["repair"]["parts"][0]["dropped"] == 3; });
  EXPECT_THAT(run({"detent", "repair"}).output, HasSubstr("has stopped 3 jumps"));

  Trial wheel{daemon, "wheel", "free"};
  wheel.during([this] { expect_clean_scrolling(); });
  const Json readings = wheel.finish()["readings"];
  EXPECT_EQ(readings["device"]["reversed_events"], 3);
  EXPECT_EQ(readings["repaired"]["reversed_events"], 0);
  Trial polling{daemon, "polling", "mouse"};
  polling.during([this] { move_steadily(*mouse, 125, 1s); });
  EXPECT_GE(polling.finish()["readings"]["device"]["reports"], 120);
  Process poll{{"detent", "poll", "mouse", "--seconds", "2"}};
  move_steadily(*mouse, 125, 4s);
  EXPECT_EQ(poll.wait(), 0);
  EXPECT_THAT(poll.output(), testing::ContainsRegex("Overall, Test mouse: .*nominal 125"));
  EXPECT_EQ(daemon.get("/results?kind=polling")["results"].size(), 1);

  mouse.reset();
  await_state("waiting");
  mouse.emplace(Model{.descriptor = typing_mouse_descriptor()});
  seat.await_motion(*mouse, true);
  expect_clean_scrolling();
}

TEST_F(Repair, FiltersAHighResolutionWheelAndABouncingButton) {
  mouse.emplace(Model{.descriptor = high_resolution_mouse_descriptor()});
  permit();
  permit({"--repair", "--yes"});
  route = "/devices/" + daemon.await("Test mouse", "live")["id"].dump();
  const auto send_after = [this](auto pause, std::uint8_t buttons, int steps) {
    std::this_thread::sleep_for(pause);
    mouse->send({1, buttons, 0, 0, static_cast<std::uint8_t>(steps)});
  };
  // This break is longer than libinput's own debouncing hides, and shorter than repair's hold.
  // The guest's clock is simulated, so its length does not depend on the host.
  const auto misbehave = [&] {
    for (int i = 0; i < 9; ++i) send_after(15ms, 0, i == 4 ? 8 : -8);
    send_after(100ms, 1, 0);
    send_after(550ms, 0, 0);
    send_after(40ms, 1, 0);
    send_after(320ms, 0, 0);
  };
  wait_for("both alerts", [&] {
    punctually(misbehave);
    return daemon.get("/alerts").size() == 2;
  });
  turn_on();
  const Seat::Seen before = seat.seen();
  punctually(misbehave);
  wait_for("the release", [&] { return seat.seen().held.empty(); });
  EXPECT_EQ(seat.seen().presses, before.presses + 1);
  EXPECT_EQ(seat.seen().down, before.down + 8);
  EXPECT_EQ(seat.seen().up, before.up);
}

TEST_F(Repair, TurningItOnOrOffInMidDragLeavesNoButtonDown) {
  plug_in_worn();
  seat.hold(*mouse, true);
  EXPECT_THAT(run({"detent", "repair", "on"}).output, HasSubstr("once you let go of the mouse"));
  seat.await_motion(*mouse, false);
  seat.hold(*mouse, false);
  seat.await_motion(*mouse, true);
  expect_freed_by([] { run({"detent", "repair", "off"}); });
  EXPECT_EQ(daemon.get(route)["repair"]["on"], false);
}

TEST_F(Repair, NoMishapLeavesTheUserWithoutAMouse) {
  plug_in_worn();
  turn_on();
  for (const Mishap& mishap : mishaps(daemon)) {
    SCOPED_TRACE(mishap.name);
    expect_freed_by(mishap.begin);
    mishap.end();
    seat.await_motion(*mouse, true);
  }
  expect_clean_scrolling();
  const std::string log = read_file(std::string{data_folder} + "/detent.log");
  for (const char* line : {"has taken hold of", "has let go of", "its guard has freed"})
    EXPECT_THAT(log, HasSubstr(line));
}

TEST_F(Repair, AHungRelayDoesNotHangTheDaemon) {
  plug_in_worn();
  turn_on();
  const HungThread relay{
      task_named("repair", "/proc/" + std::to_string(daemon.process().pid()) + "/task")};
  give_seat_to(1001);
  await_state("waiting");
  seat.await_motion(*mouse, false);
  give_seat_to(user);
}

TEST_F(Repair, EndsUnlessTheOwnerKeepsItWithThatMouse) {
  plug_in_worn();
  const auto ask_to_confirm = [this] {
    daemon.call("PATCH", route + "/repair", {{"on", true}, {"confirm", true}});
    seat.await_motion(*mouse, true);
  };
  ask_to_confirm();
  EXPECT_ANY_THROW(daemon.call("POST", route + "/repair/keep", {}));
  await_state("off");
  seat.await_motion(*mouse, false);

  ask_to_confirm();
  seat.hold(*mouse, true);
  seat.hold(*mouse, false);
  daemon.call("POST", route + "/repair/keep", {});
  std::this_thread::sleep_for(20s);
  expect_clean_scrolling();
}

TEST_F(Repair, AMouseThatIsAlsoAKeyboardKeepsItsLights) {
  plug_in_worn({.descriptor = mouse_and_keyboard_descriptor()});
  const platform::Descriptor real{
      open(listed("Test mouse")["node"].get<std::string>().c_str(), O_RDONLY | O_CLOEXEC)};
  const auto is_lit = [&real] {
    unsigned lights = 0;
    ioctl(real.get(), EVIOCGLED(sizeof lights), &lights);
    return (lights >> LED_CAPSL & 1U) != 0;
  };
  turn_on();
  const platform::Descriptor clone{open(node_of_clone().c_str(), O_WRONLY | O_CLOEXEC)};
  for (const int lit : {1, 0, 1}) {
    const input_event light{{}, EV_LED, LED_CAPSL, lit};
    ASSERT_GT(write(clone.get(), &light, sizeof light), 0);
    wait_for("the light follow", [&] { return is_lit() == (lit == 1); });
  }
  run({"detent", "repair", "off"});
  EXPECT_TRUE(is_lit());

  turn_on();
  EXPECT_TRUE(is_lit()) << "after the start";
  kill(daemon.process().pid(), SIGKILL);
  seat.await_motion(*mouse, false);
  wait_for("the clone go", [] { return clone_nodes().empty(); });
  EXPECT_TRUE(is_lit()) << "after a kill";
}

TEST_F(Repair, GoesOnThroughAHungLoopASuspendAndAnUnplug) {
  plug_in_worn();
  turn_on();
  {
    const HungThread loop{daemon.process().pid()};
    expect_clean_scrolling();
    seat.hold(*mouse, true);
    seat.hold(*mouse, false);
  }
  seat.hold(*mouse, true);
  suspend();
  seat.hold(*mouse, false);
  seat.await_motion(*mouse, true);
  expect_clean_scrolling();

  seat.hold(*mouse, true);
  mouse.reset();
  wait_for("the release", [&] { return seat.seen().held.empty(); });
  await_state("waiting");
}

TEST_F(Repair, SaysSoWhenARemapperHasTheMouseAndShowsItNoClone) {
  plug_in_worn();
  {
    const Remapper remapper{listed("Test mouse")["node"], "Some remapper"};
    const Process arrivals{{"udevadm", "monitor", "--kernel", "--subsystem-match=input"}, root};
    wait_for("the monitor", [&] { return !arrivals.output().empty(); });
    run({"detent", "repair", "on", "1209:0001"});
    await_state("failed");
    EXPECT_THAT(arrivals.output(), testing::Not(HasSubstr(" add ")));
    for (const char* command : {"repair", "status", "doctor"})
      EXPECT_THAT(run({"detent", command}).output,
                  HasSubstr("another program, such as a remapper"));
  }
  wait_for("a new try", [&] {
    mouse->scroll(1);
    return daemon.get(route)["repair"]["state"] == "working";
  });
}

TEST_F(Repair, OneNodeThatFailsIsNamedAndLeavesTheOtherAlone) {
  const HidDevice second{{.port = "usb-test-1/input1"}};
  plug_in_worn();
  const Json nodes = listed("Test mouse")["roles"][0]["nodes"];
  ASSERT_EQ(nodes.size(), 2);
  EXPECT_EQ(run({"detent", "doctor"}).status, 0);
  const platform::Descriptor taken{open(nodes[1].get<std::string>().c_str(), O_RDONLY | O_CLOEXEC)};
  ASSERT_EQ(ioctl(taken.get(), EVIOCGRAB, 1), 0);
  EXPECT_EQ(run({"detent", "repair", "on"}).status, 1);
  seat.await_motion(*mouse, true);
  const Outcome doctor = run({"detent", "doctor"});
  EXPECT_EQ(doctor.status, 1);
  EXPECT_THAT(doctor.output, HasSubstr("only a part of this mouse"));
  EXPECT_THAT(doctor.output, HasSubstr(nodes[1].get<std::string>() + ": failed"));

  seat.hold(*mouse, true);
  ioctl(taken.get(), EVIOCGRAB, 0);
  wait_for("a new try", [&] {
    mouse->send({1, 1, 0, 0, 0xff});
    return daemon.get(route)["repair"]["state"] == "working";
  });
  EXPECT_THAT(seat.seen().held, testing::ElementsAre(BTN_LEFT));
  seat.hold(*mouse, false);
}

}  // namespace
}  // namespace detent::test
