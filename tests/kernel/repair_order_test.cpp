// Repair delivers what came in, in the same order, less the false events.

#include <utility>

#include "recordings/dice.hpp"
#include "tests/kernel/clones.hpp"
#include "tests/kernel/mishaps.hpp"
#include "tests/kernel/repaired.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using std::this_thread::sleep_for;

constexpr std::uint8_t ctrl = 0xe0;

// The mouse has keys on its own node. Its wheel is worn, and its left button bounces for 38 ms.
class RepairOrder : public Repair {
 protected:
  void SetUp() override {
    plug_in_worn({.descriptor = mouse_and_keyboard_descriptor()});
    wait_for("the button's alert", [this] {
      for (const auto pause : {36ms, 38ms, 36ms, 1200ms}) set_buttons(buttons ^ 1U, pause);
      return daemon.get("/alerts").size() == 2;
    });
    turn_on();
    ASSERT_GE(daemon.get(route)["repair"]["parts"][1]["click_hold_ms"], 46);
    mouse->scroll(300, 20ms);  // the wheel is trusted again
    delivered.emplace();
  }

  // Each of these then waits.
  void set_buttons(unsigned down, std::chrono::milliseconds pause) {
    mouse->send({1, buttons = static_cast<std::uint8_t>(down), 0, 0, 0});
    sleep_for(pause);
  }
  void turn(int steps, std::chrono::milliseconds pause) {
    mouse->send({1, buttons, 0, 0, static_cast<std::uint8_t>(steps)});
    sleep_for(pause);
  }
  static void set_key(const HidDevice& on, std::uint8_t key, std::chrono::milliseconds pause) {
    on.send({2, key});
    sleep_for(pause);
  }
  // One count each millisecond.
  void move(int counts) {
    for (int i = 0; i < counts; ++i) {
      mouse->send({1, buttons, 1, 0, 0});
      sleep_for(1ms);
    }
  }
  void scroll_down_and_one_back(std::chrono::milliseconds pause) {
    for (int i = 0; i < 3; ++i) turn(-1, 90ms);
    turn(1, pause);
  }

  std::uint8_t buttons = 0;
  std::optional<Delivered> delivered;
};

TEST_F(RepairOrder, WhatIsHeldKeepsItsPlace) {
  set_buttons(1, 80ms);
  set_buttons(0, 16ms);
  move(60);
  EXPECT_EQ(delivered->story(), "press, release, move 60");

  set_buttons(1, 0ms);
  move(600);
  set_buttons(0, 0ms);
  move(30);
  set_buttons(1, 0ms);
  move(400);
  set_buttons(0, 0ms);
  move(80);
  EXPECT_EQ(delivered->story(), "press, move 1030, release, move 80");

  scroll_down_and_one_back(70ms);
  set_buttons(1, 80ms);
  set_buttons(0, 1s);
  EXPECT_EQ(delivered->story(), "down, down, down, up, press, release");

  scroll_down_and_one_back(60ms);
  set_key(*mouse, ctrl, 200ms);
  set_buttons(1, 0ms);
  move(600);
  set_buttons(0, 20ms);
  set_key(*mouse, 0, 0ms);
  EXPECT_EQ(delivered->story(),
            "down, down, down, up, Ctrl press, press, move 600, release, Ctrl release");
}

TEST_F(RepairOrder, AnyUseComesOutAsItWentInLessItsBounces) {
  recordings::Dice dice{28};
  Story meant;
  const auto wander = [&](int least, int most) {
    const int counts = dice.whole(least, most);
    const bool moves = dice.chance(0.7);
    moves ? move(counts) : sleep_for(counts * 1ms);
    if (moves) meant.move(counts);
  };
  const auto change_button = [&](unsigned button) {
    set_buttons(buttons ^ button, 0ms);
    meant.add(std::string{button == 2 ? "right " : ""} + (buttons != 0 ? "press" : "release"));
  };
  bool is_ctrl_down = false;
  bool has_scrolled = false;  // two ticks so close together would be a notch that counts twice
  const auto maybe_scroll_or_change_ctrl = [&] {
    if (dice.chance(0.3) && !std::exchange(has_scrolled, true)) {
      turn(-1, 0ms);
      meant.add("down");
    } else if (dice.chance(0.3)) {
      set_key(*mouse, (is_ctrl_down = !is_ctrl_down) ? ctrl : 0, 0ms);
      meant.add(is_ctrl_down ? "Ctrl press" : "Ctrl release");
    }
  };
  for (int i = 0; i < 120; ++i) {
    const unsigned button = dice.whole(1, 2);
    change_button(button);
    wander(40, 120);
    if (button == 1 && dice.chance(0.5)) {
      set_buttons(0, 0ms);
      wander(22, 24);
      set_buttons(1, 0ms);
      wander(1, 20);
    }
    change_button(button);
    for (int more = dice.whole(3, 5); more > 0; --more) {
      wander(0, 15);
      maybe_scroll_or_change_ctrl();
    }
    sleep_for(200ms);
    has_scrolled = false;
  }
  const auto in_lines = [](std::string story) {
    std::ranges::replace(story, ',', '\n');
    return story;
  };
  EXPECT_EQ(in_lines(delivered->story()), in_lines(meant.take()));
}

TEST_F(RepairOrder, NothingIsHeldAcrossAModifierOfAKeyboardThatIsHeard) {
  const HidDevice keyboard{{.name = "Test keyboard",
                            .product = 2,
                            .port = "usb-test-2/input0",
                            .descriptor = keyboard_descriptor()}};
  permit_model("1209:0002");
  daemon.await("Test keyboard", "live");

  set_key(keyboard, ctrl, 100ms);
  seat.hold(*mouse, true);
  sleep_for(600ms);
  set_buttons(0, 20ms);
  EXPECT_THAT(seat.seen().held, testing::IsEmpty());
  sleep_for(1s);
  for (const auto pause : {90ms, 38ms, 10ms, 100ms}) set_buttons(buttons ^ 1U, pause);
  set_key(keyboard, 0, 0ms);
  EXPECT_EQ(delivered->story(), "press, release, press, release");

  scroll_down_and_one_back(60ms);
  set_key(keyboard, ctrl, 200ms);
  EXPECT_EQ(delivered->story(), "down, down, down") << "it would have zoomed";
}

TEST_F(RepairOrder, AStallLosesNothingAndAFreezeReplaysNothing) {
  const pid_t process = daemon.process().pid();
  const auto click_in_fast_motion = [this] {
    move(70);
    set_buttons(1, 0ms);
    move(60);
    set_buttons(0, 0ms);
    move(70);
  };
  kill(process, SIGSTOP);
  click_in_fast_motion();
  kill(process, SIGCONT);
  EXPECT_EQ(delivered->story(), "move 70, press, move 60, release, move 70");
  move(50);
  {
    const HungThread relay{task_named("repair", "/proc/" + std::to_string(process) + "/task")};
    click_in_fast_motion();
  }
  move(50);
  EXPECT_EQ(delivered->story(), "move 120, press, move 60, release, move 120");

  const Outcome mounted = run({"sh", "-c",
                               "mount -t cgroup2 none /sys/fs/cgroup; cd /sys/fs/cgroup && "
                               "mkdir -p detent && for p in $(pidof detent mouse-guard); do "
                               "echo $p >detent/cgroup.procs; done"},
                              root);
  ASSERT_EQ(mounted.status, 0) << mounted.output;
  set_buttons(2, 100ms);
  std::ofstream{"/sys/fs/cgroup/detent/cgroup.freeze"} << 1;
  sleep_for(100ms);
  set_buttons(1, 80ms);
  set_buttons(0, 3s);
  std::ofstream{"/sys/fs/cgroup/detent/cgroup.freeze"} << 0;
  sleep_for(100ms);
  move(5);
  EXPECT_EQ(delivered->story(), "right press, right release, move 5");
}

}  // namespace
}  // namespace detent::test
