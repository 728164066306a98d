// A new kind of part is one row in the table of parts.

#include <nlohmann/json.hpp>

#include "tests/support/requests.hpp"
#include "wear/parts.hpp"

namespace detent::test {
namespace {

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
              testing::EndsWith("Otherwise, oil it."));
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

}  // namespace
}  // namespace detent::test
