// A perfect controller passes its test whatever the hand does, and one with a fault never passes.
// Hands and controllers are simulated.

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <numbers>

#include "recordings/dice.hpp"
#include "tests/support/taken.hpp"

namespace detent::test {
namespace {

namespace control = input::control;
using scoring::Point;
using scoring::SampleType;

constexpr std::array<input::ControlCode, 4> pad_keys{0x130, 0x131, 0x13b, 0x13c};

struct PadFault {
  std::string_view kind;
  Point rest;
  double tremble = 0;  // from one report to the next
  double wander = 0;   // a few times a second
  double reach_right = 1;
  double swing = 0;  // past the centre, where it is more than a sound spring's
  double jumps_a_second = 0;
  double trigger_rest = 0;
  double trigger_reach = 1;
  int dead_button = 0;
  int bouncing_button = 0;
};

// Takes the controller test with one stick, two triggers and four buttons.
class PadPlayer {
 public:
  PadPlayer(std::uint64_t seed, Seen seen, const PadFault& fault = {})
      : dice_{seed}, seen_{seen}, fault_{fault} {
    declare();
    wait(dice_.between(100, 2000));
    push_and_release();
    turn();
    for (const std::size_t trigger : {0U, 1U}) pull(trigger);
    for (const input::ControlCode key : pad_keys) press(key);
    wait(700);
    gathered_.now = time_at(ms_);
  }

  [[nodiscard]] Told told() const { return take(scoring::Kind::controller, "full", gathered_); }

 private:
  void declare() {
    for (const input::ControlCode code : {control::x, control::y, control::z, control::rz}) {
      const bool is_stick = code <= control::y;
      if (seen_ == Seen::by_device)
        gathered_.controls[1].declared.axes.push_back({code, is_stick ? -steps_ : 0, steps_});
      else
        gathered_.samples.push_back({SampleType::declare, 0, 1.0 * code, is_stick ? -1.0 : 0.0});
    }
    for (const input::ControlCode code : pad_keys) {
      if (seen_ == Seen::by_device)
        gathered_.controls[1].declared.buttons.push_back(code);
      else
        gathered_.samples.push_back({SampleType::declare, 0, 1.0 * code});
    }
  }

  void send(input::ControlCode code, double value) {
    const bool is_axis = input::is_axis(code);
    const auto raw = static_cast<std::int32_t>(
        std::lround(std::clamp(value, -1.0, 1.0) * (is_axis ? steps_ : 1)));
    if (const auto [known, is_new] = sent_.try_emplace(code, raw);
        !is_new && std::exchange(known->second, raw) == raw)
      return;
    if (seen_ == Seen::by_device)
      return gathered_.controls[1].changes.push_back({time_at(ms_), code, raw});
    const SampleType button = raw != 0 ? SampleType::press : SampleType::release;
    gathered_.samples.push_back(
        {is_axis ? SampleType::axis : button, ms_, 1.0 * code, 1.0 * raw / steps_});
  }

  // The nearer the stick is to its centre, the more a drift shows.
  void report() {
    const double loose = std::max(0.0, 1 - distance(stick_));
    const auto noise = [this] { return (noise_ + fault_.tremble) * dice_.between(-1, 1); };
    const double wander = fault_.wander * std::sin(ms_ / 70);
    Point place{stick_.x + loose * (fault_.rest.x + wander) + noise(),
                stick_.y + loose * fault_.rest.y + noise()};
    if (place.x > 0) place.x *= fault_.reach_right;
    if (dice_.chance(fault_.jumps_a_second * period_ / 1000)) place = {-1, -1};
    send(control::x, place.x);
    send(control::y, place.y);
    send(control::z, std::lerp(fault_.trigger_rest, fault_.trigger_reach, triggers_[0]));
    send(control::rz, triggers_[1]);
  }

  // `move` gets the milliseconds since the start.
  void during(double ms, const auto& move) {
    for (const double start = ms_; ms_ - start < ms;) {
      ms_ += period_;
      move(std::min(ms_ - start, ms));
      report();
    }
  }
  void wait(double ms) {
    during(ms, [](double /*since*/) {});
  }
  static double eased(double share) { return (1 - std::cos(std::numbers::pi * share)) / 2; }
  double any_time() { return 80 * std::pow(25, dice_.between(0, 1)); }
  static Point towards(double turns, double out) {
    return {out * std::cos(2 * std::numbers::pi * turns),
            out * std::sin(2 * std::numbers::pi * turns)};
  }

  void lead_to(Point to) {
    const double ms = any_time();
    during(ms, [this, from = stick_, to, ms](double since) {
      stick_ = {std::lerp(from.x, to.x, eased(since / ms)),
                std::lerp(from.y, to.y, eased(since / ms))};
    });
  }

  // A spring that swings to the other side within 24 ms, and dies away.
  void let_go() {
    const double swing = std::max(fault_.swing, dice_.between(0.01, 0.2));
    during(150, [this, from = stick_, swing](double since) {
      const double share =
          since < 150 ? std::pow(swing, since / 24) * std::cos(std::numbers::pi * since / 24) : 0;
      stick_ = {share * from.x, share * from.y};
    });
  }

  // Returns whether it was a push to the edge, a release and a wait, as the page asks for.
  bool push(double turns) {
    if (dice_.chance(0.25)) {
      lead_to(towards(turns, dice_.between(0.1, 0.7)));
      wait(dice_.between(100, 1500));
    }
    const bool stops_short = dice_.chance(0.25);
    const double out = stops_short ? dice_.between(0.2, 0.9) : 1;
    lead_to(towards(turns, out));
    wait(any_time());
    const bool is_led_back = dice_.chance(0.2);
    if (is_led_back) {
      lead_to(towards(turns, dice_.between(0, 0.6 * out)));
      wait(dice_.between(0, 1000));
    }
    let_go();
    const double pause = dice_.chance(0.25) ? dice_.between(0, 600) : dice_.between(600, 3000);
    wait(pause);
    return !stops_short && !is_led_back && pause >= 600;
  }

  void push_and_release() {
    for (int done = 0, side = 0; done < 4; ++side) {
      if (push(side / 4.0 + dice_.between(-0.03, 0.03))) ++done;
    }
  }

  // The thumb leaves the rim now and then, pauses, and slips off.
  void turn() {
    double turns = dice_.between(0, 1);
    for (const double end = turns + 3.3; turns < end;) {
      if (distance(stick_) < 0.9) lead_to(towards(turns, 1));
      const double arc = dice_.between(0.3, 1);
      const double ms = arc * dice_.between(700, 3000);
      const double dip = dice_.chance(0.2) ? dice_.between(0, 0.35) : 0;
      during(ms, [&](double since) {
        stick_ =
            towards(turns + arc * since / ms, 1 - dip * std::sin(std::numbers::pi * since / ms));
      });
      turns += arc;
      if (dice_.chance(0.3)) {
        dice_.chance(0.5) ? let_go() : lead_to(towards(turns, dice_.between(0.2, 0.9)));
        wait(dice_.between(100, 1500));
      }
    }
    let_go();
  }

  void pull(std::size_t trigger) {
    for (const double to : {dice_.between(0, 0.8), 1.0, dice_.between(0, 0.4), 0.0}) {
      const double ms = any_time();
      during(ms, [&, from = triggers_.at(trigger)](double since) {
        triggers_.at(trigger) = std::lerp(from, to, eased(since / ms));
      });
      wait(any_time());
    }
  }

  void press(input::ControlCode key) {
    const auto hold = [&](double down, double ms) {
      if (key != fault_.dead_button) send(key, down);
      wait(ms);
    };
    for (int times = dice_.whole(1, 2); times > 0; --times) {
      hold(1, dice_.chance(0.1) ? dice_.between(300, 4000) : dice_.between(60, 200));
      if (key == fault_.bouncing_button) {
        hold(0, 8);
        hold(1, 12);
      }
      hold(0, dice_.between(200, 1500));
    }
  }

  recordings::Dice dice_;
  Seen seen_;
  PadFault fault_;
  double period_ = seen_ == Seen::by_browser ? 1000.0 / 60 : dice_.chance(0.5) ? 8 : 16;
  std::int32_t steps_ = dice_.chance(0.5) ? 127 : 32767;
  double noise_ = dice_.chance(0.7) ? 0 : 0.015;
  double ms_ = 0;
  Point stick_;
  std::array<double, 2> triggers_{};
  std::map<input::ControlCode, std::int32_t> sent_;
  scoring::Gathered gathered_;
};

class PadHands : public WithHands {};
INSTANTIATE_TEST_SUITE_P(Few, PadHands, testing::Values(12));
INSTANTIATE_TEST_SUITE_P(Slowly, PadHands, testing::Values(600));

TEST_P(PadHands, APerfectControllerPassesAndNeedsNoDeadZoneToSpeakOf) {
  for_each_hand([](std::uint64_t seed, Seen seen) {
    const Told told = PadPlayer{seed, seen}.told();
    EXPECT_TRUE(told.has_passed) << told.words;
    EXPECT_LE(std::get<scoring::ControllerResult>(*told.outcome.main()).sticks.at(0).dead_zone, 7);
  });
}

TEST_P(PadHands, OneWithAFaultNeverPassesAndNoOtherFaultIsNamed) {
  const std::vector<PadFault> faults{{.kind = "drifts", .rest = {0.12, 0}},
                                     {.kind = "drifts", .rest = {-0.3, 0.3}},
                                     {.kind = "drifts", .tremble = 0.1},
                                     {.kind = "drifts", .wander = 0.15},
                                     {.kind = "falls_short", .reach_right = 0.79},
                                     {.kind = "snaps_back", .swing = 0.55},
                                     {.kind = "jumps", .jumps_a_second = 0.3},
                                     {.kind = "stuck", .trigger_rest = 0.14},
                                     {.trigger_reach = 0.8},
                                     {.dead_button = 0x13c},
                                     {.kind = "counts_twice", .bouncing_button = 0x131}};
  int named = 0;
  int nameable = 0;
  for_each_hand([&](std::uint64_t seed, Seen seen) {
    const PadFault& fault = faults.at(seed % faults.size());
    const Told told = PadPlayer{seed, seen, fault}.told();
    EXPECT_FALSE(told.has_passed) << fault.kind << ": " << told.words;
    EXPECT_EQ(told.has_failed, told.names(fault.kind)) << fault.kind << ": " << told.words;
    nameable += fault.kind.empty() ? 0 : 1;
    named += told.has_failed ? 1 : 0;
  });
  EXPECT_GE(named, 0.85 * nameable);
  RecordProperty("named", std::to_string(named) + " of " + std::to_string(nameable));
}

}  // namespace
}  // namespace detent::test
