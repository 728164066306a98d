// Simulated controllers, which are connected for an hour a day unless a test says otherwise.

#include "recordings/dice.hpp"
#include "tests/support/running.hpp"

namespace detent::test {
namespace {

using scoring::Point;
using testing::HasSubstr;
using wear::Part;
using wear::State;

class Resting : public testing::Test, public Computer {
 protected:
  struct Pose {
    Point left{0.02, 0.01};
    Point right{-0.01, 0.03};
    double trigger = 0;
  };

  Resting() : Computer{std::vector<input::AttachedDevice>{}} {}

  void connect(const std::string& model = "1209:0004") {
    services->environment.look_at_controls = [this](const auto& /*device*/) {
      const auto axis = [](input::ControlCode code, double place) {
        return input::Axis{code, -1000, 1000, static_cast<int>(1000 * place)};
      };
      const Pose now = pose(looks++);
      namespace control = input::control;
      return input::Controls{
          .axes = {axis(control::x, now.left.x), axis(control::y, now.left.y),
                   axis(control::rx, now.right.x), axis(control::ry, now.right.y),
                   axis(control::z, 2 * now.trigger - 1), axis(control::rz, -1)},
          .buttons = {control::first_pad_button}};
    };
    looks = 0;
    plug({{.handle = ++handle,
           .identity = {model, "", "port 1"},
           .description = {.name = "Pad", .kind = input::DeviceKind::controller},
           .access = input::Access::not_wanted}});
  }
  void live(int day_count, const std::function<Pose(int look)>& how) {
    pose = how;
    for (int day = 0; day < day_count; ++day) {
      connect();
      loop.advance(1h);
      plug({});
      loop.advance(23h - 2s);
    }
  }
  Point anywhere() { return {dice.whole(-70, 70) / 100.0, dice.whole(-70, 70) / 100.0}; }
  // Ten looks in play, with the thumb off the stick at times, and then it is put down.
  Pose played(int look, Pose at_rest) {
    if (look >= 10 || dice.chance(0.3)) return at_rest;
    return {dice.chance(0.5) ? Point{0, -1} : anywhere(), anywhere(), dice.chance(0.3) ? 1.0 : 0.0};
  }
  wear::Health part(const char* name = "left_stick") {
    return services->facts.health_of(1, Part{name});
  }

  std::function<Pose(int)> pose = [](int /*look*/) { return Pose{}; };
  int looks = 0;
  input::Handle handle = 0;
  recordings::Dice dice{1};
};

TEST_F(Resting, ASoundPadThatIsPlayedWithForMonthsIsHealthy) {
  live(120, [this](int look) { return played(look, {}); });
  EXPECT_EQ(part().state, State::healthy);
  EXPECT_TRUE(services->alerts.list().empty());
}

TEST_F(Resting, APadThatIsNeverSeenAtRestRaisesNothing) {
  live(120, [this](int /*look*/) { return Pose{anywhere(), anywhere()}; });
  EXPECT_TRUE(services->alerts.list().empty());
}

TEST_F(Resting, DriftThatGrowsOverMonthsIsTrendedAndAlertedOnce) {
  for (int day = 0; day < 100; ++day)
    live(1, [&](int look) { return played(look, {.left = {0.002 * day, 0}}); });
  EXPECT_EQ(part().state, State::worn);
  EXPECT_EQ(part("right_stick").state, State::healthy);
  ASSERT_EQ(services->alerts.list().size(), 1);
  EXPECT_THAT(services->verdicts.of(1, part()).sentence, HasSubstr("off centre when left alone"));
  commit();
  std::vector<double> offsets;
  for (const service::Mark& mark :
       services->history.trend(1, Part{"left_stick"}, service::Range::all).marks) {
    if (mark.offset) offsets.push_back(*mark.offset);
  }
  EXPECT_GE(offsets.size(), 13);
  EXPECT_TRUE(std::ranges::is_sorted(offsets));
}

TEST_F(Resting, ItTakesThreeDaysAlsoAcrossRestartsAndThreeGoodOnesEndIt) {
  for (int day = 0; day < 3; ++day) {
    EXPECT_TRUE(shown.empty());
    live(1, [](int /*look*/) { return Pose{.left = {0.3, 0}, .trigger = 0.14}; });
    restart();
  }
  EXPECT_EQ(part().question, wear::Question::open);
  EXPECT_EQ(part("left_trigger").question, wear::Question::open);
  EXPECT_EQ(services->verdicts.of(1, part()).headline, "Does the left stick drift in games?");
  live(3, [](int /*look*/) { return Pose{}; });
  EXPECT_EQ(part().state, State::healthy);
  EXPECT_EQ(part().question, wear::Question::none);
  EXPECT_EQ(part("left_trigger").question, wear::Question::none);
  EXPECT_TRUE(services->alerts.list().empty());
}

TEST_F(Resting, APadThatIsPutDownOnItsSticksOrOnOneIsNeverCalledFaulty) {
  for (const Pose lying :
       {Pose{{0.2, 0.4}, {-0.2, 0.45}}, {.left = {0.6, 0}}, {.left = {0.15, 0}}}) {
    live(20, [&](int look) { return look < 8 ? played(look, {}) : lying; });
    live(20, [&](int look) { return look < 8 ? Pose{anywhere(), anywhere()} : lying; });
    live(5, [&](int /*look*/) { return lying; });
    EXPECT_EQ(part().question, wear::Question::open);
  }
  EXPECT_TRUE(services->alerts.list().empty());
}

TEST_F(Resting, ACleanTestAnswersTheQuestion) {
  const auto lying = [](int /*look*/) { return Pose{.left = {0.4, 0}}; };
  live(3, lying);
  find(1, {Part{"left_stick"}, wear::FaultKind::drifts});
  live(30, lying);
  EXPECT_EQ(part().question, wear::Question::none);
}

TEST_F(Resting, AHeldStickLyingFaceDownAndOneBadEveningRaiseNothing) {
  const Pose face_down{{0.2, 0.4}, {-0.2, 0.45}};
  live(5, [](int /*look*/) { return Pose{.left = {0, -1}}; });
  live(10, [&](int /*look*/) { return face_down; });
  live(10, [&](int look) { return look < 2 ? Pose{} : face_down; });
  live(1, [](int /*look*/) { return Pose{.left = {0.3, 0}}; });
  live(2, [](int /*look*/) { return Pose{}; });
  EXPECT_TRUE(services->alerts.list().empty());
}

TEST_F(Resting, TwoDriftingSticksAreFoundOnceThePadIsPlayedWith) {
  live(7, [this](int look) { return played(look, {{0.8, 0}, {0, 0.2}}); });
  EXPECT_EQ(part().question, wear::Question::open) << "it may lie on a stick that is so far out";
  EXPECT_EQ(part("right_stick").state, State::worn);
  live(4, [](int /*look*/) { return Pose{}; });
  EXPECT_EQ(part("right_stick").state, State::healthy);
  EXPECT_EQ(services->alerts.list().at(0).status, service::AlertStatus::closed);
}

TEST_F(Resting, ALookNeverClearsWhatATestFound) {
  connect();
  find(1, scoring::scored(Part{"left_stick"}, wear::FaultKind::drifts, 65, "it trembles by 20%"));
  live(10, [](int /*look*/) { return Pose{}; });
  EXPECT_EQ(part().state, State::worn);
}

TEST_F(Resting, ItLooksSeldomAtAStillPadAndNeverAtASteamController) {
  connect();
  loop.advance(1h);
  EXPECT_EQ(looks, 4);
  pose = [this](int /*look*/) { return Pose{anywhere()}; };
  connect();
  loop.advance(1h);
  EXPECT_EQ(looks, 12);
  connect("28de:1205");
  loop.advance(1h);
  EXPECT_EQ(looks, 0);
  EXPECT_FALSE(loop.has_running_timer());
}

}  // namespace
}  // namespace detent::test
