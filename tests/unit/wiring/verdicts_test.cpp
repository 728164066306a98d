// How long a fault that a test found stands, and what is advised about it. All input is simulated.

#include "tests/support/requests.hpp"
#include "wear/parts.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class OneAnswer : public testing::Test, public ApiComputer {
 protected:
  OneAnswer() { scroll(Timeline{}.clean(600)); }

  Json sheet(const Json& steps) {
    loop.advance(1s);
    const Json body{{"kind", "mouse"}, {"device_id", 1}, {"batch", 1}, {"steps", steps}};
    return call("POST", "/checkups", body.dump());
  }
  Json find_dead(const char* line) { return sheet(Json::array({{{"dead", line}}})); }

  static Timeline right_clicks(int count, bool does_last_bounce = false) {
    Timeline clicks;
    for (int i = 0; i < count; ++i)
      clicks.add(input::EventType::right, 1, 150ms).add(input::EventType::right, 0, 80ms);
    if (does_last_bounce)
      clicks.add(input::EventType::right, 1, 6ms).add(input::EventType::right, 0, 8ms);
    return clicks;
  }

  wear::State state_of(const char* part) {
    return services->facts.health_of(1, wear::Part{part}).state;
  }
  std::string next_step() { return get("/status")["answer"]["next_step"]; }
};

TEST_F(OneAnswer, EveryPartThatIsJudgedHasAGuide) {
  for (const wear::PartSpec& spec : wear::all_parts())
    EXPECT_NE(wear::usual_fault_of(spec.part), nullptr) << spec.label;
}

TEST_F(OneAnswer, ADeadButtonIsTheSameEverywhereAndGetsNoRepair) {
  const Json answer = find_dead("middle")["answer"];
  loop.advance(1s);
  EXPECT_EQ(answer["sentence"],
            "This mouse failed the check-up. The middle button does not answer.");
  EXPECT_EQ(answer["fault"]["guide"], "button_dead");
  ASSERT_EQ(shown.size(), 1);
  EXPECT_EQ(shown[0].title, "Mouse: The middle button does not answer");
  EXPECT_THAT(shown[0].body, HasSubstr(answer["next_step"].get<std::string>()));

  restart();
  import(get("/export"));
  const Json status = get("/status");
  EXPECT_EQ(status["answer"]["sentence"], "The middle button on your Mouse does not answer.");
  EXPECT_EQ(status["summary"]["text"], "Mouse: the middle button does not answer");
  EXPECT_EQ(status["summary"]["score"], 0);
  EXPECT_EQ(status["answer"]["next_step"], answer["next_step"]);
  ASSERT_EQ(get("/alerts").size(), 1);
  EXPECT_EQ(get("/alerts/1")["status"], "open");
  EXPECT_EQ(get("/alerts/1")["verdict"], get("/devices/1")["health"][1]["verdict"]);
  EXPECT_FALSE(wear::repair_can_help(services->facts.health_of(1, wear::Part{"middle"})));
  EXPECT_EQ(shown.size(), 1);
}

TEST_F(OneAnswer, AFindingMovesToAnotherComputerWithItsSheet) {
  find_dead("tilt");
  ApiComputer other{{}};
  other.import(get("/export"));
  EXPECT_EQ(other.get("/status")["answer"]["sentence"], "The wheel on your Mouse does not tilt.");
  EXPECT_EQ(other.get("/alerts").size(), 1);
}

TEST_F(OneAnswer, AButtonThatIsUsedIsNotDeadAndStaysSoAfterARestart) {
  find_dead("right");
  scroll(right_clicks(3));
  EXPECT_EQ(state_of("right"), wear::State::failing);
  scroll(right_clicks(8));
  restart();
  EXPECT_EQ(state_of("right"), wear::State::learning);
  EXPECT_EQ(get("/alerts/1")["status"], "closed");
  EXPECT_EQ(get("/alerts/1")["verdict"]["headline"], "The right button does not answer");
}

TEST_F(OneAnswer, AWheelThatIsUsedOnlyOneWayMayStillBeDead) {
  find_dead("wheel");
  scroll(Timeline{}.down(30, 40ms));
  EXPECT_EQ(state_of("wheel"), wear::State::failing);
  scroll(Timeline{}.up(30, 40ms));
  EXPECT_EQ(state_of("wheel"), wear::State::healthy);
}

TEST_F(OneAnswer, LongCleanUseOutweighsOneBounceAlsoAcrossRestarts) {
  sheet(Json::array({{{"result", take("switches", "clicks", right_clicks(10, true))["id"]}}}));
  for (const wear::State expected : {wear::State::noisy, wear::State::healthy}) {
    loop.skip(std::chrono::days{2});
    scroll(right_clicks(2600));
    EXPECT_EQ(state_of("right"), expected);
    restart();
    EXPECT_EQ(state_of("right"), expected);
  }
}

TEST_F(OneAnswer, ANewSwitchOrDeletingTheSheetTakesAFaultBack) {
  const Json id = find_dead("back")["id"];
  call("POST", "/devices/1/notes", R"({"kind": "replaced", "part": "back"})");
  EXPECT_EQ(state_of("back"), wear::State::learning);
  call("DELETE", "/devices/1/notes/1");
  EXPECT_EQ(state_of("back"), wear::State::failing);
  EXPECT_EQ(get("/alerts/1")["status"], "open");
  call("DELETE", "/results/" + id.dump());
  EXPECT_EQ(state_of("back"), wear::State::learning);
  EXPECT_EQ(get("/alerts/1")["status"], "closed");
}

TEST_F(OneAnswer, ABounceInTheFirstStepFailsThatButtonUntilAFullTestClearsIt) {
  const auto check = [this](bool bounces) {
    Json steps =
        Json::array({{{"result", take("buttons", "mouse", right_clicks(1, bounces))["id"]}}});
    for (const char* line : {"left", "middle", "back", "forward"})
      steps.push_back({{"absent", line}});
    return sheet(steps);
  };
  const Json first = check(true);
  EXPECT_EQ(first["readings"]["sheet"]["lines"][1]["mark"], "fail");
  EXPECT_EQ(first["answer"]["part"], "right");
  EXPECT_EQ(first["answer"]["fault"]["guide"], "button_counts_twice");

  const Json second = check(false)["readings"]["sheet"];
  EXPECT_EQ(second["mark"], "fail");
  EXPECT_THAT(second["sentence"].get<std::string>(),
              HasSubstr("already known. The right button counts twice."));

  EXPECT_EQ(take("switches", "free", right_clicks(10), 5)["answer"]["sentence"],
            "This test found no fault.");
  EXPECT_EQ(get("/alerts/1")["status"], "closed");
}

TEST_F(OneAnswer, ChatterInTheClicksStepIsHeldAgainstTheButtonThatMadeIt) {
  const Json step = take("switches", "clicks", right_clicks(10, true), 2);
  EXPECT_EQ(sheet(Json::array({{{"result", step["id"]}}}))["answer"]["part"], "right");
  EXPECT_EQ(state_of("left"), wear::State::learning);
}

TEST_F(OneAnswer, ACleanCheckupDoesNotPassAWornWheel) {
  scroll(Timeline{}.glitches(60));
  const Json made = sheet(Json::array());
  EXPECT_EQ(made["readings"]["sheet"]["mark"], "fail");
  EXPECT_EQ(made["readings"]["sheet"]["lines"].back()["label"], "Known faults");
  EXPECT_EQ(made["answer"]["next_step"], next_step());
}

TEST_F(OneAnswer, TheNextStepFollowsACleaningAndTheWarranty) {
  scroll(Timeline{}.glitches(60));
  EXPECT_THAT(next_step(), HasSubstr("If it is under warranty, claim first"));
  log(store::NoteKind::cleaned);
  EXPECT_THAT(next_step(), HasSubstr("cannot show whether that helped"));
  for (int i = 0; i < 3; ++i) scroll(Timeline{}.clean(100).glitches(30));
  const std::string after_use = next_step();
  EXPECT_THAT(after_use, HasSubstr("did not help"));
  restart();
  EXPECT_EQ(next_step(), after_use);

  call("PATCH", "/devices/1",
       Json{{"purchased_on", input::format_day(loop.today())}, {"warranty_months", 24}}.dump());
  EXPECT_THAT(next_step(),
              testing::AllOf(HasSubstr("claim before you open it"), Not(HasSubstr("Replace"))));
  EXPECT_EQ(get("/alerts/1")["verdict"]["advice"], next_step());
}

TEST_F(OneAnswer, AfterACleaningAFaultThatOnlyATestShowsIsTestedAgain) {
  find_dead("middle");
  call("POST", "/devices/1/notes", R"({"kind": "cleaned", "part": "middle"})");
  EXPECT_THAT(next_step(), HasSubstr("Take the check-up to see whether that helped."));
  find_dead("middle");
  EXPECT_THAT(next_step(), HasSubstr("a test since then still found the fault"));
}

TEST_F(OneAnswer, DamagedFindingsInAnEarlierExportAreLeftOut) {
  find_dead("middle");
  Json history = get("/export");
  history["version"] = 2;
  history["results"][0].erase("findings");
  history["results"][0]["readings"]["findings"] = Json::parse(
      R"([7, {"part": "middle", "fault": "melts", "state": "worn"}, {"part": "dial", "fault": "dead", "state": "worn"}, {"part": []}])");
  ApiComputer other{{}};
  other.import(history);
  EXPECT_EQ(other.get("/devices/1")["health"].size(), 1);
  EXPECT_TRUE(other.get("/results/1").contains("readings"));
}

}  // namespace
}  // namespace detent::test
