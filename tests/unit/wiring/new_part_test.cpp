// A new kind of part is one row in the table of parts, and a new kind of fault one in that of
// faults.

#include <nlohmann/json.hpp>

#include "tests/support/requests.hpp"
#include "wear/faults.hpp"
#include "wear/parts.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;

constexpr wear::Part dial{"dial"};

// A made-up part: a dial that squeaks whenever it sends two notches at once.
class DialDetector final : public wear::Detector {
 public:
  void on_event(const input::Event& event, wear::DetectorSink& findings) override {
    if (event.type != input::EventType::hwheel) return;
    findings.on_use(event.at, 1, false);
    state_ += '+';
    if (event.value != 2 * input::notch) return;
    findings.on_fault({.at = event.at, .certain = true, .weight = 1, .evidence = {{event}, 0, 1}});
  }
  [[nodiscard]] wear::DetectorState state() const override { return state_; }
  void restore(const wear::DetectorState& state) override { state_ = state; }

 private:
  std::string state_;
};

constexpr wear::Judging dial_judging{
    .boundaries = {{{3, 2.1, 1, 5}, {200, 8, 100, 12}, {500, 8, 300, 16}}},
    .score_scale = 1,
    .fault = {"squeak", "squeaks"},
    .test = "wheel",
    .replaced = "Dial replaced",
    .verdicts = {{{}, {}, {"The {part}{where} squeaks", "It is dry.", "Oil it."}, {}, {}}}};

class NewPart : public testing::Test, public ApiComputer {
 protected:
  NewPart() {
    restart([] {
      wear::all_parts().push_back(
          {dial,
           "Dial",
           wear::Shape::wheel,
           {"turn", "turns"},
           []() -> std::unique_ptr<wear::Detector> { return std::make_unique<DialDetector>(); },
           &dial_judging});
    });
    Timeline turns;
    for (int i = 1; i <= 30; ++i) turns.add(input::EventType::hwheel, i % 10 == 0 ? 240 : 120, 1s);
    scroll(turns);
  }
  ~NewPart() override {
    services.reset();
    forget_dial();
  }

  static void forget_dial() {
    std::erase_if(wear::all_parts(), [](const wear::PartSpec& spec) { return spec.part == dial; });
  }
};

TEST_F(NewPart, IsJudgedStoredAlertedOnExportedAndServed) {
  ASSERT_EQ(shown.size(), 1);
  EXPECT_EQ(shown[0].title, "Mouse: The dial squeaks");
  restart();
  EXPECT_EQ(services->monitoring.wear_of(1).memory(dial).detector_state, std::string(30, '+'));

  const Json row = call("GET", "/parts").back();
  EXPECT_EQ(row["name"], "Dial");
  EXPECT_EQ(row["use"][1], "turns");
  EXPECT_EQ(row["judging"]["thresholds"]["worn"], 200);
  const Json health = call("GET", "/devices/1")["health"].back();
  EXPECT_EQ(health["part"], "dial");
  EXPECT_EQ(health["state"], "noisy");
  EXPECT_THAT(call("GET", "/alerts")[0]["verdict"]["advice"].get<std::string>(),
              testing::EndsWith("If not, oil it."));
  EXPECT_EQ(call("GET", "/alerts/1/evidence").size(), 3);
  EXPECT_EQ(call("GET", "/devices/1/trend?part=dial")["total"]["faults"], 3);
  EXPECT_EQ(call("GET", "/export")["devices"][0]["alerts"][0]["part"], "dial");
}

TEST_F(NewPart, IsKeptByAReleaseThatDoesNotKnowIt) {
  const Json exported = call("GET", "/export")["devices"][0];
  restart(forget_dial);
  plug({plugged[0], mouse(2, {"1209:0002"})});
  call("POST", "/devices/2/merge", R"({"from": 1})");
  restart();
  EXPECT_EQ(services->monitoring.wear_of(2).memory(dial).detector_state, std::string(30, '+'));
  EXPECT_EQ(call("GET", "/devices/2")["health"].back()["uses"], 30);

  const std::string history = call("GET", "/export").dump();
  plug({});
  call("DELETE", "/stored");
  call("POST", "/import", history);
  const Json imported = call("GET", "/export")["devices"][0];
  EXPECT_EQ(imported["evidence"].size(), exported["evidence"].size());
  EXPECT_EQ(std::ranges::count(imported["judges"], exported["judges"][0]), 1);
  EXPECT_EQ(call("GET", "/alerts")[0]["status"], "open");
}

constexpr wear::FaultKind leaps{"leaps"};

// A made-up fault of the wheel: five notches at once.
class LeapDetector final : public wear::Detector {
 public:
  void on_event(const input::Event& event, wear::DetectorSink& sink) override {
    if (event.type != input::EventType::wheel || event.value != -5 * input::notch) return;
    state_ += '+';
    sink.on_fault({.at = event.at, .certain = true, .weight = 1, .evidence = {{event}, 0, 1}});
  }
  [[nodiscard]] wear::DetectorState state() const override { return state_; }
  void restore(const wear::DetectorState& state) override { state_ = state; }

 private:
  std::string state_;
};

class NewFault : public testing::Test, public ApiComputer {
 protected:
  NewFault() {
    restart([] {
      wear::all_faults().push_back(
          {.of = "wheel",
           .fault = leaps,
           .guide = "wheel_leaps",
           .test = "wheel",
           .headline = "The wheel{where} leaps",
           .meaning = "It goes too far.",
           .advice = "Tie it down.",
           .noun = {"leap", "leaps"},
           .symptom = "about 1 scroll in {} leaps",
           .make_detector = [](wear::Part /*part*/) -> std::unique_ptr<wear::Detector> {
             return std::make_unique<LeapDetector>();
           }});
    });
    Timeline turns;
    for (int i = 0; i < 6; ++i) turns.clean(100).turn(-5 * input::notch, 1, 1s);
    scroll(turns);
  }
  ~NewFault() override {
    services.reset();
    wear::all_faults().pop_back();
  }
};

TEST_F(NewFault, HasItsKindFromTheDetectorThroughTheCountsToTheAlertAndTheGuide) {
  ASSERT_EQ(shown.size(), 1);
  EXPECT_EQ(shown[0].title, "Mouse: The wheel leaps");
  const Json history = get("/export");
  call("DELETE", "/stored");
  import(history);
  restart();

  const Json alert = get("/alerts").at(0);
  const std::string device = "/devices/" + alert["device_id"].dump();
  EXPECT_EQ(alert["fault"], "leaps");
  EXPECT_EQ(alert["verdict"]["fault"]["guide"], "wheel_leaps");
  EXPECT_THAT(alert["verdict"]["advice"].get<std::string>(), HasSubstr("ie it down."));
  EXPECT_EQ(get("/alerts/" + alert["id"].dump() + "/evidence").at(0)["fault"], "leaps");
  EXPECT_THAT(get(device)["health"][0]["symptom"].get<std::string>(), testing::EndsWith(" leaps"));
  EXPECT_EQ(get(device + "/trend")["points"].at(0)["kinds"], (Json{{"leaps", 6}}));
  EXPECT_EQ(get("/parts")[0]["faults"].back()["noun"][1], "leaps");
  EXPECT_EQ(
      services->monitoring.wear_of(alert["device_id"]).memory(wear::Part::wheel).kind_states[leaps],
      "++++++");
}

TEST_F(NewFault, IsNamedBesideTheUsualOneOnlyWhileBothAreCommon) {
  scroll(Timeline{}.glitches(8));
  const auto headline = [this] {
    return get("/devices/1")["health"][0]["verdict"]["headline"].get<std::string>();
  };
  EXPECT_THAT(headline(), testing::AllOf(HasSubstr("The wheel is "), HasSubstr("The wheel leaps")));
  scroll(Timeline{}.glitches(40));
  EXPECT_EQ(headline(), "The wheel is failing");
  EXPECT_EQ(get("/alerts").size(), 1);
}

}  // namespace
}  // namespace detent::test
