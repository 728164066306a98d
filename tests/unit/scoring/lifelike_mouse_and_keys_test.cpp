// A perfect mouse or keyboard passes every test whatever the hand does, and one with a fault never
// passes. Where a hand does just what a fault would, the test asks to be repeated, and never fails.
// Hands and devices are simulated.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "recordings/dice.hpp"
#include "tests/support/taken.hpp"

namespace detent::test {
namespace {

using scoring::Kind;
using scoring::SampleType;

// Gives a hand's input to a test, as the device sends it or as a page sees it.
class Bench {
 public:
  Bench(std::uint64_t seed, Seen how) : dice{seed}, seen{how} {}

  void say(SampleType type, double value) { gathered.samples.push_back({type, ms, value}); }

  void tick(int way) {
    if (seen == Seen::by_browser) return say(SampleType::wheel, 120.0 * way);
    gathered.events[1].push_back({polled(ms), input::EventType::wheel, input::notch * way});
  }

  void hold(int code, bool is_key, double from, double length) {
    for (const bool is_down : {true, false}) {
      const double at = is_down ? from : from + length;
      const auto button =
          static_cast<input::EventType>(static_cast<int>(input::EventType::left) + code);
      if (seen == Seen::by_browser) {
        gathered.samples.push_back(
            {is_down ? SampleType::press : SampleType::release, at, 1.0 * code});
      } else if (is_key) {
        gathered.keystrokes[1].push_back({polled(at), static_cast<input::KeyCode>(code), is_down});
      } else {
        gathered.events[1].push_back({polled(at), button, is_down ? 1 : 0});
      }
    }
  }

  void pause(double least, double most) {
    ms += dice.chance(0.05) ? dice.between(1000, 15'000) : dice.between(least, most);
  }

  Told finish(Kind kind, std::string_view variant) {
    for (auto& [device, keys] : gathered.keystrokes)
      std::ranges::stable_sort(keys, {}, &input::Keystroke::at);
    gathered.now = time_at(ms + 700);
    return take(kind, variant, gathered);
  }

  recordings::Dice dice;
  Seen seen;
  double ms = 1000;
  scoring::Gathered gathered;

 private:
  [[nodiscard]] input::MonotonicTime polled(double at) const {
    return time_at(period_ * std::ceil(at / period_));
  }

  double period_ = dice.chance(0.5) ? 1 : 8;
};

struct WheelTrouble {
  std::string_view kind;
  double reverses = 0;  // each is a share of the notches, or of the flicks
  double starts_wrong = 0;
  int skips_one_in = 0;
  int doubles_one_in = 0;
  bool scrolls_up = true;
};

// `notches` counts all that the wheel has been turned.
void flick_wheel(Bench& desk, const WheelTrouble& fault, int& notches, int way, int length,
                 double pace) {
  recordings::Dice& dice = desk.dice;
  for (int i = 0; i < length; ++i) {
    desk.ms += pace * dice.between(0.7, 1.4);
    ++notches;
    if ((fault.skips_one_in > 0 && notches % fault.skips_one_in == 0) ||
        (way > 0 && !fault.scrolls_up))
      continue;
    const bool is_wrong =
        dice.chance(fault.reverses) || (i == 0 && pace < 150 && dice.chance(fault.starts_wrong));
    desk.tick(is_wrong ? -way : way);
    if (fault.doubles_one_in == 0 || notches % fault.doubles_one_in != 0) continue;
    desk.ms += 3;
    desk.tick(way);
  }
}

int notches_in_stage(recordings::Dice& dice, int stage) {
  if (stage < 2) return dice.whole(20, 35);
  return stage < 4 ? dice.whole(10, 14) : 24 + dice.whole(-2, 2);
}

// A hand that `slips` turns the wheel the wrong way for a moment, or loses count, up to twice.
Told wheel_test(Bench desk, int stages, const WheelTrouble& fault, bool slips = false) {
  recordings::Dice& dice = desk.dice;
  int notches = 0;
  const auto flick = [&](int way, int length, double pace) {
    flick_wheel(desk, fault, notches, way, length, pace);
  };
  const int natural = dice.chance(0.2) && fault.scrolls_up ? -1 : 1;
  const std::array slips_in{dice.whole(0, stages - 1), dice.whole(0, stages - 1)};
  for (int stage = 0; stage < stages; ++stage) {
    const int way = natural * (stage % 2 == 0 ? -1 : 1);
    desk.say(SampleType::stage, stage);
    desk.pause(200, 3000);
    if (stage > 0 && fault.kind.empty() && dice.chance(0.2)) {  // it has not read the page yet
      flick(-way, dice.whole(5, 9), dice.between(25, 60));
      desk.pause(400, 2000);
    }
    int left = notches_in_stage(dice, stage);
    if (slips && stage == slips_in[0] && stage >= 4) left += dice.whole(-8, 8);
    while (left > 0) {
      const int length = std::min(left, dice.whole(3, 9));
      flick(way, length, stage < 2 ? dice.between(25, 110) : dice.between(200, 700));
      left -= length;
      desk.pause(250, 900);
    }
    if (slips && std::ranges::count(slips_in, stage) > 0)
      flick(-way, dice.whole(1, 3), dice.between(120, 400));
    desk.pause(1200, 1500);
  }
  return desk.finish(Kind::wheel, stages == 2 ? "both_ways" : "guided");
}

// How one press comes out: a second press follows it after `gap`, or another key comes with it.
struct PressTrouble {
  std::string_view kind;
  double first = 0;
  double gap = 0;
  double second = 0;
  int ghost = 0;
};

class Presser {
 public:
  Presser(Bench& desk, bool is_keys) : desk_{desk}, is_keys_{is_keys} {}

  void press(int code, const PressTrouble& fault = {}) {
    recordings::Dice& dice = desk_.dice;
    double length = dice.chance(0.03) ? dice.between(300, 2500) : hold_ * dice.between(0.7, 1.4);
    if (fault.first > 0) length = fault.first;
    desk_.hold(code, is_keys_, desk_.ms, length);
    if (fault.ghost != 0) desk_.hold(fault.ghost, is_keys_, desk_.ms + 1, length);
    if (is_keys_ && fault.kind.empty() && dice.chance(0.03))  // the finger catches the next key too
      desk_.hold(code + 1, true, desk_.ms + dice.between(17, 40), dice.between(40, 70));
    desk_.ms += length;
    if (fault.gap > 0) {
      desk_.hold(code, is_keys_, desk_.ms + fault.gap, fault.second);
      desk_.ms += fault.gap + fault.second;
    }
    desk_.pause(gap_, 2 * gap_);
  }

 private:
  Bench& desk_;
  bool is_keys_;
  double hold_ = desk_.dice.between(70, 150);
  double gap_ = desk_.dice.between(200, 600);
};

Told every_key(Bench desk, const PressTrouble& fault, int dead_key = 0) {
  Presser finger{desk, true};
  const int worn = desk.dice.whole(16, 25);
  for (int key = 2; key <= 53; ++key) {
    desk.say(SampleType::declare, key);
    if (key == dead_key) continue;
    finger.press(key, key == worn ? fault : PressTrouble{});
    if (key != worn && desk.dice.chance(0.1)) finger.press(key);
  }
  desk.say(SampleType::declare, 127);
  if (dead_key != 127) finger.press(127);
  return desk.finish(Kind::buttons, "keyboard");
}

Told many_presses(Bench desk, Kind kind, std::string_view variant, const PressTrouble& fault) {
  const bool is_keys = kind == Kind::keys;
  Presser finger{desk, is_keys};
  for (int i = 0; i < (variant == "clicks" ? 20 : 60); ++i)
    finger.press(is_keys ? 18 : 0, i % 5 == 2 ? fault : PressTrouble{});
  return desk.finish(kind, variant);
}

Told every_button(Bench desk, const PressTrouble& fault) {
  Presser finger{desk, false};
  for (int button = 0; button < 5; ++button)
    finger.press(button, button == 2 ? fault : PressTrouble{});
  return desk.finish(Kind::buttons, "mouse");
}

// The button lets go for `gap` at each of its `breaks`.
Told drag(Bench desk, int breaks, double gap) {
  for (int part = 0; part <= breaks; ++part) {
    const double length =
        part == breaks ? desk.dice.between(2100, 9000) : desk.dice.between(600, 1500);
    desk.hold(0, false, desk.ms, length);
    desk.ms += length + gap;
  }
  return desk.finish(Kind::switches, "drag");
}

// Sweeps that begin and end slowly. At full speed, each has a `silence` of up to so many ms.
Told circles(Bench desk, double least_silence, double most_silence) {
  for (int sweep = 0; sweep < 5; ++sweep) {
    const int length = desk.dice.whole(300, 700);
    const double fastest = desk.dice.between(10, 40);
    for (int i = 0; i < length; ++i, ++desk.ms) {
      if (i == length / 2) desk.ms += std::round(desk.dice.between(least_silence, most_silence));
      const auto travel =
          static_cast<std::uint16_t>(fastest * std::sin(std::numbers::pi * i / length));
      if (travel > 0)
        desk.gathered.reports[1].push_back({time_at(desk.ms), input::ReportKind::moved, travel});
    }
    desk.ms += desk.dice.whole(0, 800);
  }
  return desk.finish(Kind::polling, "mouse");
}

void expect_pass(const Told& told) { EXPECT_TRUE(told.has_passed) << told.words; }
void expect_no_fault(const Told& told) { EXPECT_FALSE(told.has_failed) << told.words; }
void expect_no_pass(const Told& told) { EXPECT_FALSE(told.has_passed) << told.words; }
void expect_named(const Told& told, std::string_view kind) {
  EXPECT_TRUE(told.names(kind) && told.has_failed) << kind << ": " << told.words;
}

class DeskHands : public WithHands {};
INSTANTIATE_TEST_SUITE_P(Few, DeskHands, testing::Values(12));
INSTANTIATE_TEST_SUITE_P(Slowly, DeskHands, testing::Values(600));

TEST_P(DeskHands, APerfectWheelPassesAndASlipNeverFailsIt) {
  for_each_hand([](std::uint64_t seed, Seen seen) {
    for (const int stages : {2, scoring::guided_stages}) {
      expect_pass(wheel_test({seed, seen}, stages, {}));
      expect_no_fault(wheel_test({seed, seen}, stages, {}, true));
    }
  });
}

TEST_P(DeskHands, AWheelWithAFaultNeverPassesAndTheGuidedTestNamesIt) {
  for_each_hand([](std::uint64_t seed, Seen seen) {
    for (const WheelTrouble& fault : {WheelTrouble{.kind = "jumps", .reverses = 0.2},
                                      {.kind = "starts_wrong", .starts_wrong = 1},
                                      {.kind = "one_way", .scrolls_up = false}}) {
      expect_no_pass(wheel_test({seed, seen}, 2, fault));
      expect_named(wheel_test({seed, seen}, scoring::guided_stages, fault), fault.kind);
    }
    for (const WheelTrouble& fault : {WheelTrouble{.kind = "skips", .skips_one_in = 4},
                                      {.kind = "counts_twice", .doubles_one_in = 4}})
      expect_named(wheel_test({seed, seen}, scoring::guided_stages, fault), fault.kind);
    expect_no_pass(
        wheel_test({seed, Seen::by_device}, 2, {.kind = "counts_twice", .doubles_one_in = 3}));
  });
}

TEST_P(DeskHands, PerfectButtonsAndKeysPass) {
  for_each_hand([](std::uint64_t seed, Seen seen) {
    expect_pass(every_key({seed, seen}, {}));
    expect_pass(every_button({seed, seen}, {}));
    expect_pass(many_presses({seed, seen}, Kind::keys, "free", {}));
    // A browser cannot show that a switch is healthy.
    const auto expect = seen == Seen::by_device ? expect_pass : expect_no_fault;
    expect(many_presses({seed, seen}, Kind::switches, "free", {}));
    expect(many_presses({seed, seen}, Kind::switches, "clicks", {}));
    expect(drag({seed, seen}, 2, 400));
    expect_no_fault(drag({seed, seen}, 1, 110));
  });
}

TEST_P(DeskHands, AKeyWithAFaultNeverPassesAndTheKeyTestNamesIt) {
  for_each_hand([](std::uint64_t seed, Seen seen) {
    for (const PressTrouble& fault : {PressTrouble{"counts_twice", 85, 10, 17},
                                      {"counts_twice", 70, 30, 45},
                                      {"counts_twice", 70, 30, 70},
                                      {"late_echo", 90, 95, 25},
                                      {.kind = "brings_another", .ghost = 43}}) {
      const Told once = every_key({seed, seen}, fault);
      fault.kind == "counts_twice" ? expect_named(once, fault.kind) : expect_no_pass(once);
      expect_named(many_presses({seed, seen}, Kind::keys, "free", fault), fault.kind);
    }
    expect_named(every_key({seed, seen}, {}, 2), "dead");
    EXPECT_THAT(every_key({seed, seen}, {}, 127).words, testing::HasSubstr("the Menu key"));
    expect_no_pass(every_key({seed, seen}, {}, 127));
  });
}

TEST_P(DeskHands, AButtonWithAFaultIsNamed) {
  for_each_hand([](std::uint64_t seed, Seen seen) {
    const PressTrouble bounce{"counts_twice", 85, 10, 17};
    expect_named(every_button({seed, seen}, bounce), bounce.kind);
    for (const char* variant : {"free", "clicks"})
      expect_named(many_presses({seed, seen}, Kind::switches, variant, bounce), bounce.kind);
    expect_named(drag({seed, seen}, 1, 30), "counts_twice");
    expect_named(drag({seed, seen}, 3, 110), "lets_go");
    expect_no_pass(drag({seed, seen}, 1, 110));
  });
}

TEST_P(DeskHands, AMouseThatIsLiftedAtFullSpeedDoesNotFailAndOneThatFreezesDoesNotPass) {
  for_each_hand([](std::uint64_t seed, Seen /*seen*/) {
    expect_pass(circles({seed, Seen::by_device}, 0, 0));
    const Told lifted = circles({seed, Seen::by_device}, 60, 400);
    expect_no_fault(lifted);
    expect_no_pass(lifted);
    expect_named(circles({seed, Seen::by_device}, 26, 45), "drops_out");
  });
}

}  // namespace
}  // namespace detent::test
