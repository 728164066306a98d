#include "tests/support/running.hpp"

namespace detent::test {
namespace {

// Input comes through the queue, and nobody is looking.
class Gathering : public Running {
 protected:
  Gathering() {
    services->monitoring.gather_in(queue, [this] { return is_looking; });
    services->feed.events.listen(
        [this](const service::EventsArrived& /*heard*/) { delivered_at.insert(loop.now()); });
  }

  void run_posted() {
    bool is_done = false;
    loop.post([&is_done] { is_done = true; });
    loop.run_until(is_done);
  }

  void capture(const Timeline& timeline) {
    const input::Duration start = loop.now().time_since_epoch();
    for (input::Event event : timeline.events()) {
      event.at += start;
      loop.advance(event.at - loop.now());
      queue.on_events(1, {&event, 1});
      run_posted();
    }
  }

  service::CaptureQueue queue{loop, services->monitoring};
  std::set<input::MonotonicTime> delivered_at;
  bool is_looking = false;
};

TEST_F(Gathering, WakesTheLoopSeldomAndChangesNoCount) {
  const Timeline worn = Timeline{}.clean(300).glitches(30);
  const input::MonotonicTime began = loop.now();
  capture(worn);
  EXPECT_LE(std::ssize(delivered_at), 2 * (loop.now() - began) / 15s + 1);
  loop.advance(25s);

  Computer looked_at;
  looked_at.scroll(worn);
  EXPECT_GT(wheel().lifetime.faults, 0);
  EXPECT_EQ(wheel().lifetime, looked_at.wheel().lifetime);
  EXPECT_EQ(wheel().state, looked_at.wheel().state);
}

TEST_F(Gathering, ACrashAtAnyMomentLosesAtMostAMinute) {
  for (const bool is_typing : {false, true}) {
    if (is_typing) plug({keyboard_at(2, {"1209:0002"})});
    for (const int seconds : {61, 75, 100, 119, 121, 140, 179}) {
      const store::DeviceId device = is_typing ? 2 : 1;
      const auto uses = [&] {
        return services->facts.health_of(device, is_typing ? wear::Part::keys : wear::Part::wheel)
            .lifetime.uses;
      };
      const std::int64_t before = uses();
      for (int half_seconds = 0; half_seconds < 2 * seconds; ++half_seconds) {
        const input::Event tick{loop.now(), input::EventType::wheel, -input::notch};
        const std::array<input::Keystroke, 2> press{
            {{loop.now() - 90ms, 30, true}, {loop.now(), 30, false}}};
        is_typing ? queue.on_keys(2, press) : queue.on_events(1, {&tick, 1});
        run_posted();
        loop.advance(500ms);
        if (half_seconds == 50) services->journal.flush();  // as an alert would
      }
      queue.drain();
      services.reset();
      loop.drop_posted();
      start();
      services->monitoring.gather_in(queue, [] { return false; });
      EXPECT_GE(uses() - before, 2 * (seconds - 60)) << seconds << " s, typing: " << is_typing;
    }
  }
}

TEST_F(Gathering, WhoeverLooksSeesEverythingAtOnce) {
  capture(Timeline{}.clean(10));
  EXPECT_EQ(wheel().lifetime.uses, 1);
  is_looking = true;
  services->monitoring.catch_up();
  EXPECT_EQ(wheel().lifetime.uses, 10);
  capture(Timeline{}.clean(10));
  EXPECT_EQ(wheel().lifetime.uses, 20);
}

TEST_F(Gathering, WhatCameDuringAShortLockIsNotCountedAfterIt) {
  capture(Timeline{}.clean(10));
  services->preferences.set_presence(platform::Presence::locked);
  capture(Timeline{}.down(4, 25ms));
  services->preferences.set_presence(platform::Presence::here);
  loop.advance(25s);
  EXPECT_EQ(wheel().lifetime.uses, 10);
}

TEST_F(Gathering, AskingAllTheTimeDoesNotShowWhenAKeyIsPressed) {
  plug({{.handle = 2,
         .identity = {"1209:0002"},
         .description = {.name = "Keyboard", .kind = input::DeviceKind::keyboard}}});
  const auto presses = [this] {
    return services->facts.health_of(2, wear::Part::keys).lifetime.uses;
  };
  std::set<std::int64_t> seen;
  for (int change = 0; change < 120; ++change) {
    loop.advance(100ms);
    const input::Keystroke key{loop.now(), static_cast<input::KeyCode>(16 + change / 2 % 9),
                               change % 2 == 0};
    queue.on_keys(2, {&key, 1});
    run_posted();
    services->monitoring.catch_up();
    seen.insert(presses());
  }
  EXPECT_THAT(seen.size(), testing::AllOf(testing::Ge(3U), testing::Le(5U)));
}

}  // namespace
}  // namespace detent::test
