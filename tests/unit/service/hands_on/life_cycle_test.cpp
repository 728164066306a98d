#include "service/runtime/refusal.hpp"
#include "tests/support/running.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class LifeCycle : public Running {
 protected:
  service::TestId begin(std::string_view variant, std::optional<store::DeviceId> subject = {}) {
    const auto type =
        std::ranges::find(scoring::all_test_types(), variant, &scoring::TestType::variant);
    return services->session.start(*type, subject).id;
  }
  service::Progress beat(service::TestId test) {
    loop.advance(1s);
    return services->session.add_samples(test, 0, {});
  }
  void expect_ended(service::TestId test, const char* reason) {
    EXPECT_THAT([&] { beat(test); }, ThrowsMessage<service::Conflict>(HasSubstr(reason)));
  }
};

TEST_F(LifeCycle, ATestHoldsItsLeaseUntilItFinishesAndItsResultIsKept) {
  const auto test = begin("mouse");
  EXPECT_EQ(beat(test).reports.size(), 1000);
  EXPECT_EQ(beat(test).reports.size(), 1000) << "only the new ones";
  EXPECT_EQ(readers, 1);
  services->results.keep(services->session.finish(test), "{}");
  EXPECT_EQ(readers, 0);
  expect_ended(test, "finished");

  restart();
  const auto results = store::load_results(db(), {.device = 1});
  ASSERT_EQ(results.size(), 1);
  EXPECT_EQ(results[0].source, store::Source::device);
  EXPECT_EQ(results[0].value, 1000);
}

TEST_F(LifeCycle, SilenceAnotherTestUnpluggingAndTimeEachEndIt) {
  const auto replaced = begin("mouse");
  const auto abandoned = begin("mouse");
  expect_ended(replaced, "another one was started");
  loop.advance(5s);
  EXPECT_EQ(readers, 0);
  expect_ended(abandoned, "stopped answering");

  const auto endless = begin("free");
  for (int second = 0; second < 600; ++second) beat(endless);
  expect_ended(endless, "10 minutes");

  const auto unplugged = begin("mouse");
  beat(unplugged);
  plug({});
  EXPECT_EQ(readers, 0);
  expect_ended(unplugged, "unplugged");
}

TEST_F(LifeCycle, AControllerThatGoesEndsItsTestEvenIfItHadSentNothing) {
  input::AttachedDevice pad = mouse(2, {"1209:0002"});
  pad.description = {.name = "Pad", .kind = input::DeviceKind::controller};
  plug({plugged[0], pad});
  const auto test = begin("full");
  plug({pad});
  beat(test);
  plug({});
  expect_ended(test, "disconnected");
}

TEST_F(LifeCycle, ABrowsersSamplesAreFiledUnderTheSubjectAndNeverFeedWear) {
  const auto test = begin("free", 1);
  std::vector<scoring::Sample> samples;
  for (const input::Event& event : Events{Timeline{}.glitches(30).events()}) {
    samples.push_back(
        {scoring::SampleType::wheel, input::to_ms(event.at.time_since_epoch()), 1.0 * event.value});
  }
  services->session.add_samples(test, 0, samples);
  const auto result = services->results.keep(services->session.finish(test), "{}").result;
  EXPECT_EQ(result.device, 1);
  EXPECT_EQ(result.source, store::Source::browser);
  EXPECT_LT(result.value, 60);
  EXPECT_EQ(wheel().lifetime, wear::Tally{});
}

// Slow false ticks at the ends of strokes, about which everyday use can only ask.
TEST_F(LifeCycle, AReliableBadTestRaisesTheAlertAndAGoodOneDoesNotClearIt) {
  const auto take_test = [this](const Timeline& stroke, int strokes) {
    const auto test = begin("free");
    for (int i = 0; i < strokes; ++i) {
      scroll(stroke);
      beat(test);
    }
    return services->results.keep(services->session.finish(test), "{}").result.value;
  };
  const Timeline worn = Timeline{}.down(9, 150ms).up(1, 60ms);
  EXPECT_LT(take_test(worn, 2), 60);
  EXPECT_EQ(wheel().state, wear::State::learning) << "too short a test";

  EXPECT_LT(take_test(worn, 14), 60);
  EXPECT_EQ(wheel().lifetime.faults, 0);
  ASSERT_EQ(shown.size(), 2);
  EXPECT_EQ(shown[0].title, "Does your wheel sometimes scroll the wrong way?");
  EXPECT_EQ(shown[1].title, "Mouse: The wheel jumps");

  EXPECT_GE(take_test(Timeline{}.down(10, 150ms), 14), 90);
  restart();
  EXPECT_EQ(wheel().state, wear::State::failing);
  EXPECT_LT(wheel().score, 60);
  EXPECT_EQ(services->alerts.list().at(0).status, store::AlertStatus::open);
}

TEST_F(LifeCycle, UseBringsARateSampleOnlyEveryFewHours) {
  const auto samples_after = [this](input::Duration wait) {
    loop.advance(wait);
    const input::Event tick{loop.now(), input::EventType::wheel, 120};
    services->monitoring.on_events(1, {&tick, 1});
    const int sampling = readers;
    loop.advance(2s);
    EXPECT_EQ(readers, 0);
    return sampling == 1;
  };
  EXPECT_TRUE(samples_after(1s));
  EXPECT_EQ(services->registry.get(1).polling_hz, 1000);
  EXPECT_FALSE(samples_after(1h));
  EXPECT_TRUE(samples_after(6h));
}

TEST(Record, LeavesOutUnverifiedResultsAndAveragesTheLastTwenty) {
  std::vector<store::TestResult> results(20, {.kind = "clicks", .value = 6});
  results[0] = {.kind = "clicks", .value = 50, .is_verified = false};
  results.push_back({.kind = "clicks", .value = 9});
  EXPECT_EQ(service::Results::record_of(results).average, 6);
  EXPECT_EQ(service::Results::record_of(results).best, 9);
  EXPECT_EQ(service::Results::record_of(
                {{.kind = "reaction", .value = 250}, {.kind = "reaction", .value = 210}})
                .best,
            210);
}

}  // namespace
}  // namespace detent::test
