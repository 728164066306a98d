// All input here is simulated.

#include "scoring/controller.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <fstream>
#include <numbers>
#include <sstream>

#include "recordings/dice.hpp"
#include "scoring/controller_lines.hpp"
#include "scoring/sheet.hpp"
#include "service/analysis/analysis.hpp"
#include "tests/support/cases.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
namespace control = input::control;
using scoring::Point;
using testing::HasSubstr;
using wear::State;

struct PadShape {
  std::int32_t least = -32768;
  std::int32_t most = 32767;
  std::array<input::ControlCode, 2> right{control::rx, control::ry};
  std::array<input::ControlCode, 2> triggers{control::z, control::rz};
  std::string name = "Pad";
  input::ControlCode first_button = control::first_pad_button;
};

// A hand on a pad with two sticks, two triggers and two buttons.
class PadHand {
 public:
  explicit PadHand(PadShape shape = {}) : shape_{std::move(shape)} {
    stream.declared.name = shape_.name;
    for (const input::ControlCode code : std::array<input::ControlCode, 4>{
             control::x, control::y, shape_.right[0], shape_.right[1]})
      stream.declared.axes.push_back({code, shape_.least, shape_.most, raw(0)});
    for (const input::ControlCode code : shape_.triggers)
      stream.declared.axes.push_back({code, 0, 1023, 0});
    stream.declared.buttons = {shape_.first_button,
                               static_cast<input::ControlCode>(shape_.first_button + 1)};
  }

  PadHand& set(input::ControlCode code, std::int32_t value, input::Duration wait = {}) {
    stream.changes.push_back({now_, code, value});
    now_ += wait;
    return *this;
  }

  PadHand& move(Point left, Point right, input::Duration wait) {
    set(control::x, raw(left.x)).set(control::y, raw(left.y));
    return set(shape_.right[0], raw(right.x)).set(shape_.right[1], raw(right.y), wait);
  }

  // The spring overshoots first, and then the left stick stays at `rest`, give or take `noise`.
  PadHand& release(Point rest, double noise = 0, int times = 4) {
    for (int i = 0; i < times; ++i) {
      move({1, 0}, {0, 1}, 200ms).move({-0.2, 0}, {0, -0.2}, 30ms);
      for (int step = 0; step < 50; ++step)
        move({rest.x + noise * dice_.whole(-100, 100) / 100, rest.y}, {}, 20ms);
    }
    return *this;
  }

  PadHand& turn(double reach_right = 1, bool is_square = false) {
    for (int step = 0; step < 150; ++step) {
      Point place{std::cos(std::numbers::pi * step / 32), std::sin(std::numbers::pi * step / 32)};
      const double out = is_square ? 1 / std::max(std::abs(place.x), std::abs(place.y)) : 1;
      place = {out * place.x, out * place.y};
      move({std::min(place.x, reach_right), place.y}, place, 20ms);
    }
    return move({}, {}, 100ms);
  }

  PadHand& pull(std::size_t trigger, std::int32_t furthest, std::int32_t rest = 0) {
    for (const std::int32_t value : {furthest / 2, furthest})
      set(shape_.triggers.at(trigger), value, 100ms);
    return set(shape_.triggers.at(trigger), rest, 2s);
  }

  scoring::ControllerResult score(const scoring::ControllerScorer::Said& said = {}) const {
    scoring::ControllerScorer scorer{stream.declared, {}, true};
    for (const input::ControlChange& change : stream.changes) scorer.on_change(change);
    return scorer.finish(now_, said);
  }

  input::ControlStream stream;

 private:
  [[nodiscard]] std::int32_t raw(double place) const {
    return static_cast<std::int32_t>(
        std::lround(std::lerp(shape_.least, shape_.most, (place + 1) / 2)));
  }

  PadShape shape_;
  input::MonotonicTime now_;
  recordings::Dice dice_{1};
};

TEST(Sticks, TheOffsetGivesTheStateWhateverTheRangeOfTheAxes) {
  for (const PadShape& shape : {PadShape{}, {0, 255}, {0, 65535}, {-127, 127}, {-512, 511}}) {
    for (const auto& [offset, state] : {std::pair{2, State::healthy},
                                        {6, State::healthy},
                                        {10, State::noisy},
                                        {19, State::worn},
                                        {40, State::failing}}) {
      const auto result = PadHand{shape}.release({0.006 * offset, -0.008 * offset}).score();
      ASSERT_EQ(result.sticks.size(), 2);
      EXPECT_EQ(result.sticks[0].state, state) << offset << "% up to " << shape.most;
      EXPECT_NEAR(result.sticks[0].offset.value(), offset, 0.7);
      EXPECT_NEAR(result.sticks[0].dead_zone, offset + 0.5, 1);
      EXPECT_EQ(result.sticks[0].releases.uses, 4);
      EXPECT_EQ(result.sticks[1].state, State::healthy);
    }
  }
}

TEST(Sticks, MoreDriftNeverScoresBetter) {
  int before = 100;
  for (int offset = 0; offset <= 100; ++offset) {
    const int score = PadHand{}.release({offset / 100.0, 0}).score().sticks[0].score.value();
    EXPECT_LE(score, before) << offset;
    before = score;
  }
  EXPECT_LT(before, 40);
}

TEST(Sticks, EachStateBeginsAtItsThreshold) {
  for (const auto& [offset, state] : {std::pair{7.9, State::healthy},
                                      {8, State::noisy},
                                      {14.9, State::noisy},
                                      {15, State::worn},
                                      {25, State::failing}}) {
    for (const Point way : {Point{1, 0}, {-1, 0}, {0, -1}, {0.6, 0.8}}) {
      const Point rest{way.x * offset / 100, way.y * offset / 100};
      EXPECT_EQ(PadHand{}.release(rest).score().sticks[0].state, state) << offset;
    }
  }
}

TEST(Sticks, OneThatStaysFarOutIsFailing) {
  for (const Point rest : {Point{0, 0.72}, {0, -0.75}, {0.85, 0}, {-1, 0}, {1, 1}, {-1, -1}}) {
    for (const double noise : {0.0, 0.04}) {
      const auto stick = PadHand{}.release(rest, noise).score().sticks[0];
      EXPECT_EQ(stick.state, State::failing) << rest.x << ", " << rest.y;
      EXPECT_NEAR(stick.offset.value_or(0), 100 * std::hypot(rest.x, rest.y), 3);
    }
  }
  EXPECT_EQ(PadHand{}.release({0, 0.85}).release({}, 0, 1).score().sticks[0].state, State::failing)
      << "it comes back once";
  PadHand untouched;
  untouched.stream.declared.axes[0].value = 30000;
  EXPECT_EQ(untouched.set(control::rx, 0, 3s).score().sticks[0].state, State::failing);
}

TEST(Sticks, AThumbThatHoldsOneAtItsEdgeIsNoFault) {
  PadHand hand;
  for (int i = 0; i < 4; ++i) hand.move({1, 0}, {0.85, 0}, 8s).move({}, {}, 1s);
  for (const auto& stick : hand.score().sticks) EXPECT_EQ(stick.state, State::healthy);
  EXPECT_EQ(PadHand{}.move({}, {}, 1s).move({1, 0}, {}, 5s).score().sticks[0].score, std::nullopt);
}

TEST(Sticks, AThumbsPausesWhileTurningAreNoRests) {
  for (const double out : {0.2, 0.55, 0.75}) {
    PadHand hand;
    hand.release({0.01, 0});
    for (int step = 0; step < 150; ++step) {
      const Point place{std::cos(std::numbers::pi * step / 32),
                        std::sin(std::numbers::pi * step / 32)};
      hand.move(place, place, 20ms);
      if (step % 50 == 2) hand.move({out * place.x, out * place.y}, place, 1500ms);
    }
    const auto stick = hand.move({}, {}, 1s).score().sticks[0];
    EXPECT_LE(stick.dead_zone, 2) << out;
    EXPECT_EQ(stick.state, State::healthy);
  }
}

TEST(Sticks, OneOddRestWidensTheDeadZoneButIsNoVerdict) {
  const auto stick = PadHand{}.release({}).release({0.2, 0}, 0, 1).score().sticks[0];
  EXPECT_EQ(stick.state, State::healthy);
  EXPECT_NEAR(stick.worst_offset, 20, 0.1);
  EXPECT_NEAR(stick.spread, 20, 0.1);
  EXPECT_GE(stick.dead_zone, 20);
}

TEST(Sticks, APushThatStopsShortWidensNoDeadZone) {
  for (const double out : {0.3, 0.6, 0.75}) {
    PadHand hand;
    hand.release({}).move({out, 0}, {}, 3s).move({}, {}, 200ms).release({});
    EXPECT_LE(hand.score().sticks[0].dead_zone, 1) << out;
  }
}

TEST(Sticks, ASwingToTheFarRimIsSnapbackToo) {
  PadHand hand;
  for (int i = 0; i < 4; ++i)
    hand.move({1, 0}, {}, 200ms).move({}, {}, 8ms).move({-0.85, 0}, {}, 16ms).move({}, {}, 1s);
  EXPECT_NEAR(hand.score().sticks[0].snapback, 85, 1);
  EXPECT_EQ(hand.score().sticks[0].state, State::worn);
}

TEST(Sticks, OneThatTremblesRoundItsCentreIsWorn) {
  const auto stick = PadHand{}.release({}, 0.22).score().sticks[0];
  EXPECT_LT(stick.offset.value(), 8);
  EXPECT_NEAR(stick.jitter, 20, 3);
  EXPECT_EQ(stick.state, State::worn);
}

TEST(Sticks, ASquareGateIsADesignAndAShortReachAFault) {
  const auto round = PadHand{}.release({}).turn().score().sticks[0];
  EXPECT_LT(round.reach.circularity_error.value(), 1);
  const auto square = PadHand{}.release({}).turn(1, true).score().sticks[0];
  EXPECT_TRUE(square.reach.has_square_gate);
  EXPECT_GT(square.reach.circularity_error.value(), 10);
  EXPECT_EQ(square.state, State::healthy);

  PadHand hand;
  for (int i = 0; i < 4; ++i) hand.move({-1, 0}, {-1, 0}, 200ms).move({}, {}, 1s);
  const auto blocked = hand.turn(0.7).score().sticks[0];
  EXPECT_EQ(blocked.reach.stops_at, 70);
  EXPECT_EQ(blocked.state, State::worn);
}

TEST(Sticks, OneThatWasNeverMovedIsNotCalledHealthy) {
  EXPECT_EQ(PadHand{}.move({}, {}, 5s).score().sticks[0].score, std::nullopt);
}

TEST(Controllers, TheRightStickIsToldFromTheTriggersByWhereEachRests) {
  for (const PadShape& shape :
       {PadShape{},
        {.right = {control::z, control::rz}, .triggers = {control::rx, control::ry}},
        {.right = {control::z, control::rz}, .triggers = {control::brake, control::gas}}}) {
    const auto result = PadHand{shape}.release({}).pull(0, 1023).pull(1, 1023).score();
    ASSERT_EQ(result.sticks.size(), 2);
    EXPECT_EQ(result.sticks[1].state, State::healthy);
    ASSERT_EQ(result.triggers.size(), 2);
    for (const auto& trigger : result.triggers) EXPECT_EQ(trigger.is_sound, true);
  }
}

TEST(Controllers, ARightStickThatIsStuckInACornerIsNoPairOfTriggers) {
  PadHand hand;
  for (int i = 0; i < 4; ++i) hand.move({1, 0}, {}, 200ms).move({}, {0.9, -0.9}, 2s);
  const auto result = hand.score();
  ASSERT_EQ(result.sticks.size(), 2);
  EXPECT_EQ(result.sticks[1].state, State::failing);
}

TEST(Controllers, ARightJoyConHasOnlyARightStick) {
  PadHand on_device{{.name = "Nintendo Switch Right Joy-Con"}};
  for (int i = 0; i < 4; ++i) on_device.move({}, {1, 0}, 200ms).move({}, {0.2, 0}, 1s);
  std::erase_if(on_device.stream.declared.axes, [](const input::Axis& axis) {
    return axis.code != control::rx && axis.code != control::ry;
  });
  PadHand in_browser{{.name = "Joy-Con (R)", .first_button = control::first_joystick_button}};
  in_browser.release({0.2, 0}).stream.declared.axes.resize(2);
  for (const PadHand& hand : {on_device, in_browser}) {
    const auto sticks = hand.score().sticks;
    ASSERT_EQ(sticks.size(), 1);
    EXPECT_EQ(sticks[0].part.name(), "right_stick");
    EXPECT_EQ(sticks[0].state, State::worn);
  }
}

TEST(Controllers, OneThatSendsNoButtonAtAllHasNoDeadOnes) {
  PadHand hand;
  for (int place = 6; place < 12; ++place)
    hand.stream.declared.buttons.push_back(control::first_pad_button + place);
  for (const auto& button :
       hand.release({}).score({.gave_up = {scoring::ControllerStage::buttons}}).buttons)
    EXPECT_NE(button.answer, scoring::Answer::dead);
}

TEST(Controllers, ATriggerMustGoAllTheWayAndComeBack) {
  PadHand hand;
  hand.pull(1, 1023, 250).pull(0, 700);
  EXPECT_EQ(hand.score().triggers[0].is_sound, std::nullopt) << "the user may not have finished";
  const auto result = hand.score({.gave_up = {scoring::ControllerStage::triggers}});
  EXPECT_EQ(result.triggers[0].is_sound, false);
  EXPECT_NEAR(result.triggers[0].furthest, 68, 1);
  EXPECT_EQ(result.triggers[1].is_sound, false);
  EXPECT_NEAR(result.triggers[1].rest, 24, 1);
}

TEST(Controllers, AFingerThatLiesOnATriggerIsNoFaultAndOneThatStaysInIsNoPass) {
  PadHand leaning;
  leaning.set(control::z, 200, 40s).pull(0, 1023);
  EXPECT_EQ(leaning.score().triggers[0].is_sound, true);
  PadHand sticking;
  sticking.set(control::z, 0, 40s).pull(0, 1023, 250);
  EXPECT_EQ(sticking.score().triggers[0].is_sound, std::nullopt);
}

TEST(Controllers, AWheelOrAFlightStickGetsNoVerdict) {
  EXPECT_THAT(PadHand{{.name = "G29 Driving Force Racing Wheel"}}.release({0.4, 0}).score().sticks,
              testing::IsEmpty());
  const PadShape unnamed{.right = {control::rz, control::throttle},
                         .triggers = {control::brake, control::gas},
                         .first_button = control::first_joystick_button};
  const auto result = PadHand{unnamed}.release({0.4, 0}).score();
  EXPECT_THAT(result.sticks, testing::IsEmpty());
  EXPECT_EQ(result.other_axes.size(), 6);
}

TEST(Controllers, AButtonThatChattersOrIsDeadIsNamed) {
  PadHand hand;
  constexpr input::ControlCode button = control::first_pad_button;
  hand.set(button, 1, 90ms).set(button, 0, 8ms).set(button, 1, 8ms).set(button, 0, 2s);
  const auto result = hand.score({.gave_up = {scoring::ControllerStage::buttons}});
  EXPECT_EQ(result.buttons[0].chatters, 1);
  EXPECT_EQ(result.buttons[1].answer, scoring::Answer::dead);
  EXPECT_EQ(hand.score().buttons[1].answer, scoring::Answer::none);
}

service::AnalysedDevice finding_in(const std::string& log) {
  std::istringstream stream{log};
  return service::analyse(stream, "log").devices.at(0);
}

TEST(StickLogs, TheReportedOffCentreStickIsFoundAndNeedsItsRanges) {
  std::ostringstream file;
  file << std::ifstream{test::case_path("off-centre-stick.evtest")}.rdbuf();
  const std::string log = file.str();
  const auto sticks = finding_in(log).controller.value().sticks;
  EXPECT_EQ(sticks.at(0).state, State::worn);

  const auto bare = finding_in(log.substr(log.find("Event: time")));
  EXPECT_FALSE(bare.controller);
  EXPECT_THAT(bare.notes, testing::Contains(HasSubstr("range")));
}

TEST(StickLogs, AStickThatRestsNearItsEdgeIsFailing) {
  std::ifstream file{test::case_path("stuck-stick.evtest")};
  const auto sticks = service::analyse(file, "log").devices.at(0).controller.value().sticks;
  EXPECT_EQ(sticks.at(0).state, State::failing);
  EXPECT_NEAR(sticks.at(0).offset.value(), 85, 1);
  EXPECT_EQ(sticks.at(1).state, State::healthy);
}

TEST(StickLogs, EachFaultHasItsOwnKindAndSentence) {
  for (const auto& [name, sentence] : std::vector<std::pair<std::string, std::string>>{
           {"stick-spikes",
            "The left stick jumps by itself: it jumped 20 times, for a few milliseconds."},
           {"stick-snaps-back",
            "The left stick snaps back past the centre: it swings 55% past the centre when it is "
            "let go."},
           {"short-reach",
            "The left stick does not reach its edge: it reaches only 79% of the way to one side."},
           {"pad-button-bounce",
            "A button counts twice: A or Cross; 20 of 80 presses counted twice."},
           {"slow-pushes", ""}}) {
    std::ifstream file{test::case_path(name + ".evtest")};
    const service::AnalysedDevice pad = service::analyse(file, "log").devices.at(0);
    std::string said;
    for (const service::AnalysedPart& part : pad.parts) {
      if (wear::is_faulty(part.health.state)) said += wear::verdict_for(part.health).sentence;
    }
    EXPECT_EQ(said, sentence);
    EXPECT_LE(pad.controller->sticks.at(0).dead_zone, 1) << name;
    EXPECT_EQ(pad.parts.at(0).health.state == State::healthy, name == "slow-pushes") << name;
  }
}

TEST(StickLogs, APlayerWhoHammersAButtonOrNeverReachesTheEdgeShowsNoFault) {
  PadHand hand;
  recordings::Dice dice{3};
  for (int round = 0; round < 60; ++round) {
    for (int i = dice.whole(1, 12); i > 0; --i)
      hand.set(control::first_pad_button, 1, dice.ms(30, 60))
          .set(control::first_pad_button, 0, dice.ms(30, 60));
    hand.move({dice.between(0.5, 0.8), 0}, {0.7, 0.7}, 300ms).move({}, {}, 2s);
  }
  scoring::ControllerScorer scorer{hand.stream.declared, {}};
  for (const input::ControlChange& change : hand.stream.changes) scorer.on_change(change);
  const auto result = scorer.finish(hand.stream.changes.back().at + 1s, {});
  EXPECT_EQ(scoring::summary_of(result).state, State::healthy);
}

TEST(StickLogs, EvemuAndLibinputGiveTheSameVerdict) {
  PadHand hand{{0, 255}};
  hand.release({0, 0.3});
  std::string evemu = "# EVEMU 1.3\nN: Pad\nI: 0003 1209 0001 0001\n";
  std::string libinput =
      "# libinput record\nversion: 1\nndevices: 1\ndevices:\n- node: /dev/input/event7\n  evdev:\n"
      "    name: \"Pad\"\n    absinfo:\n";
  for (const input::Axis& axis : hand.stream.declared.axes) {
    evemu += fmt::format("A: {:02x} {} {} 0 0 0\n", axis.code, axis.least, axis.most);
    libinput += fmt::format("      {}: [{}, {}, 0, 0, 0]\n", axis.code, axis.least, axis.most);
  }
  libinput += "  events:\n";
  for (const auto& [at, code, value] : hand.stream.changes) {
    const auto [seconds, rest] = std::lldiv(at.time_since_epoch().count(), 1'000'000);
    evemu += fmt::format("E: {}.{:06} 0003 {:04x} {:04}\n", seconds, rest, code, value);
    libinput += fmt::format("  - evdev:\n    - [{}, {}, 3, {}, {}]\n", seconds, rest, code, value);
  }
  for (const std::string& log : {evemu, libinput}) {
    const auto sticks = finding_in(log).controller.value().sticks;
    EXPECT_EQ(sticks.at(0).state, State::failing);
    EXPECT_EQ(sticks.at(1).state, State::healthy);
  }
}

TEST(CheckupSheet, ASkippedStepNeverCountsAsPassed) {
  using scoring::Mark;
  std::vector<scoring::Line> lines;
  for (const char* name : {"keys", "stuck_keys", "key_chatter"})
    lines.push_back({name, Mark::pass});
  const auto sheet = [&] { return scoring::make_sheet(input::DeviceKind::keyboard, lines, false); };
  EXPECT_EQ(sheet().overall, Mark::not_tested);
  EXPECT_THAT(sheet().conclusion.sentence, HasSubstr("not tested: keys at once"));
  lines.push_back({"rollover", Mark::pass});
  EXPECT_EQ(sheet().overall, Mark::pass);
  lines.push_back(scoring::dead_line("keys"));
  EXPECT_EQ(sheet().conclusion.sentence,
            "This keyboard failed the check-up. A key does not answer.");
}

TEST(Conclusion, DoesNotDependOnTheOrderOfTheFindings) {
  const auto dead = [](wear::Part part) {
    return wear::Finding{part, wear::FaultKind::dead, State::failing, 0};
  };
  const auto middle = dead(wear::Part{"middle"});
  const auto back = dead(wear::Part{"back"});
  EXPECT_EQ(scoring::conclude_test({middle, back}, "", {}).part, wear::Part{"middle"});
  EXPECT_EQ(scoring::conclude_test({back, middle}, "", {}).part, wear::Part{"middle"});
}

}  // namespace
}  // namespace detent::test
