#include "service/desktop/overview.hpp"
#include "store/events.hpp"
#include "tests/support/running.hpp"

namespace detent::test {
namespace {

using input::DeviceKind;
using service::SummaryState;
using wear::State;

class Desk : public Running {
 protected:
  static input::AttachedDevice receiver(input::Handle handle, const char* name = "USB Receiver",
                                        const char* model = "1209:0002") {
    const input::DeviceFacts facts{.name = name,
                                   .model = model,
                                   .nodes = {{.is_keyboard = true, .can_type = true, .path = "1"},
                                             {.points = true, .has_wheel = true, .path = "2"}}};
    input::AttachedDevice device =
        input::decide_roles(facts, [](auto&&...) { return input::Access::readable; }).value();
    device.handle = handle;
    device.identity = {model};
    return device;
  }

  void type(input::Handle handle) {
    const std::vector<input::Keystroke> keys{{loop.now(), 30, true},
                                             {loop.now() + 80ms, 30, false}};
    services->monitoring.on_keys(handle, keys);
    loop.advance(10s);
  }

  void click_for_a_day() {
    Timeline clicks;
    for (int i = 0; i < 80; ++i) clicks.click(1s, 90ms);
    scroll(clicks);
    loop.advance(24h);
  }

  void gap(input::Handle handle) {
    const input::Event event{loop.now(), input::EventType::gap};
    services->monitoring.on_events(handle, {&event, 1});
  }

  DeviceKind kind(store::DeviceId device) {
    return services->registry.get(device).description.kind;
  }
  service::Summary summary() { return services->overview.summary(); }
};

TEST_F(Desk, AReceiverIsWhatIsUsedThroughItAlsoAfterARestart) {
  plug({receiver(2)});
  EXPECT_EQ(wheel(2).state, State::not_applicable);
  type(2);
  restart();
  EXPECT_EQ(kind(2), DeviceKind::keyboard);
  EXPECT_EQ(wheel(2).state, State::not_applicable);
  EXPECT_EQ(services->registry.problems().at(0).cause, service::Cause::no_mouse);

  scroll(Timeline{}.clean(10), 2);
  EXPECT_EQ(kind(2), DeviceKind::mouse);
  EXPECT_EQ(wheel(2).state, State::learning);
  EXPECT_THAT(services->registry.problems(), testing::IsEmpty());
}

TEST_F(Desk, ADeviceThatMayBeAMouseIsNamedAndBecomesOneWhenItScrolls) {
  plug({receiver(2, "R1")});
  EXPECT_EQ(services->registry.problems().at(0).message,
            "No mouse has been found yet. If \"R1\" is one, turn its wheel.");
  scroll(Timeline{}.clean(10), 2);
  EXPECT_EQ(kind(2), DeviceKind::mouse);
}

TEST_F(Desk, ATouchSurfaceHasNoVerdictEvenOnceItIsUnplugged) {
  plug({receiver(2, "Ann's Mouse", "004c:0269")});
  scroll(Timeline{}.glitches(60), 2);
  EXPECT_THAT(summary().devices, testing::IsEmpty());
  plug({});
  restart();
  EXPECT_EQ(wheel(2).state, State::not_applicable);
  EXPECT_THAT(services->alerts.list(), testing::IsEmpty());
}

TEST_F(Desk, AMouseThatIsNeverUsedDoesNotHoldTheTrayAtLearning) {
  plug({plugged[0], receiver(2), mouse(3, {"1209:0003"})});
  EXPECT_EQ(summary().state, SummaryState::learning);
  scroll(Timeline{}.clean(600));
  EXPECT_EQ(summary().state, SummaryState::healthy);
  EXPECT_EQ(summary().devices.size(), 1);
  scroll(Timeline{}.clean(10), 3);
  EXPECT_EQ(summary().state, SummaryState::learning);
}

TEST_F(Desk, APhantomOnItsOwnIsGivenUpAfterADay) {
  loop.advance(25h);
  EXPECT_EQ(summary().text, "No mouse is being watched");
  plug({});
  EXPECT_TRUE(services->monitoring.is_unused(1));
}

TEST_F(Desk, AWheelThatSendsNothingThroughDaysOfClicksIsSaidToBeUnheard) {
  for (const int notches_before : {0, 600}) {
    scroll(Timeline{}.clean(notches_before));
    loop.advance(24h);
    click_for_a_day();
    click_for_a_day();
    restart();
    EXPECT_THAT(services->registry.problems(), testing::IsEmpty());
    click_for_a_day();
    EXPECT_EQ(summary().text, "Mouse: no input from the wheel");
    restart();
    EXPECT_THAT(services->registry.problems().at(0).message, testing::HasSubstr("Solaar"));
    EXPECT_EQ(service::as_shown(wheel(), services->registry.capture_status(1)).state,
              State::not_applicable);
    scroll(Timeline{}.down(1, 1s));
    EXPECT_THAT(services->registry.problems(), testing::IsEmpty());
  }
}

TEST_F(Desk, StrokesThatSleepHasCutAreNoFaults) {
  scroll(Timeline{}.clean(600));
  for (input::Handle handle = 2; handle < 60; ++handle) {
    plug({mouse(handle, {"1209:0001", "", "port 1"})});
    gap(handle);
    scroll(Timeline{}.down(1, 0ms).up(8, 25ms).pause(2s).down(8, 25ms).up(1, 25ms).add(
               input::EventType::gap, 0, 10ms),
           handle);
    plug({});
  }
  EXPECT_EQ(services->registry.all().size(), 1);
  EXPECT_EQ(rows_in("evidence WHERE part = 'wheel'"), 0);
  EXPECT_EQ(wheel().state, State::healthy);

  // The same ticks with no gap beside them are faults.
  plug({mouse(60, {"1209:0001", "", "port 1"})});
  scroll(
      Timeline{}.clean(10).pause(2s).down(1, 0ms).up(8, 25ms).pause(2s).down(8, 25ms).up(1, 25ms),
      60);
  EXPECT_EQ(wheel().lifetime.faults, 2);
}

TEST_F(Desk, AMouseThatWakesIsNotSampledAgain) {
  scroll(Timeline{}.down(1, 1s));
  ASSERT_EQ(services->registry.get(1).polling_hz, 1000);
  plug({mouse(2, {"1209:0001", "", "port 1"})});
  const input::Event tick{loop.now(), input::EventType::wheel, 120};
  services->monitoring.on_events(2, {&tick, 1});
  EXPECT_EQ(readers, 0);
}

TEST_F(Desk, TheGapAfterAPauseDoesNotStoreWhenAKeyWasPressed) {
  plug({receiver(2)});
  scroll(Timeline{}.down(1, 1s), 2);
  services->preferences.set_paused(true);
  type(2);
  services->preferences.set_paused(false);
  type(2);
  std::size_t stored = 0;
  store::replay_events(db(), 2, {}, [&stored](auto events) { stored += events.size(); });
  EXPECT_EQ(stored, 1);
}

}  // namespace
}  // namespace detent::test
