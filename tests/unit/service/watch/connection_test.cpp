// Drop-outs, the watch for stutter and the battery, on simulated devices.

#include <atomic>
#include <future>

#include "tests/support/running.hpp"
#include "wear/rate.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;
using wear::Part;
using wear::State;

class Connection : public testing::Test, public Computer {
 protected:
  Connection() : Computer{{mouse(1, {"1209:0001", "", "usb-0000:00:14.0-1"})}} {}

  void use(std::size_t which = 0) {
    const input::Event tick{loop.now(), input::EventType::wheel, -input::notch};
    services->monitoring.on_events(plugged[which].handle, {&tick, 1});
    loop.advance(1s);
  }
  void use_for(std::chrono::minutes length) {
    for (; length.count() > 0; --length) {
      use();
      loop.advance(59s);
    }
  }
  // The first `count` devices leave, and come back as `change` leaves the first.
  void leave_for(input::Duration away, std::ptrdiff_t count = 1,
                 const std::function<void(input::AttachedDevice&)>& change = {}) {
    services->monitoring.on_devices({plugged.begin() + count, plugged.end()});
    loop.advance(away);
    for (input::AttachedDevice& device : std::span{plugged}.first(static_cast<std::size_t>(count)))
      device.handle += 10;
    if (change) change(plugged[0]);
    services->monitoring.on_devices(plugged);
    loop.advance(3s);
  }
  void drop_out(int times) {
    for (int i = 0; i < times; ++i) {
      use();
      leave_for(500ms);
    }
  }
  wear::Health connection() { return services->facts.health_of(1, Part::connection); }
  std::string advice() { return services->verdicts.of(1, connection()).advice; }

  void give_battery(const platform::BatteryReader& battery) {
    services->environment.find_battery = [battery](const auto& /*device*/) { return battery; };
  }
  void await_battery(int percent) {
    const auto has_changed = std::make_shared<bool>();
    services->feed.on_change_of({service::Subject::health}, [=, this] {
      *has_changed = services->batteries.level_of(1) == input::BatteryLevel{percent};
    });
    loop.run_until(*has_changed);
  }
};

TEST_F(Connection, TenDropOutsInAMinuteRaiseAnAlertWithEvidence) {
  drop_out(10);
  EXPECT_EQ(connection().lifetime.faults, 10);
  EXPECT_EQ(connection().state, State::failing);
  ASSERT_EQ(shown.size(), 1);
  EXPECT_THAT(shown[0].body, HasSubstr("kink in its cable"));
  restart();
  EXPECT_EQ(connection().state, State::failing);
  const auto evidence = services->alerts.evidence(services->alerts.list().at(0).id);
  ASSERT_EQ(evidence.size(), 6);
  EXPECT_EQ(evidence[0].evidence.events[1].at - evidence[0].evidence.events[0].at, 500ms);
}

TEST_F(Connection, AFewOnEachOfSeveralDaysRaiseAnAlertAndARemedyIsSeenToHelp) {
  for (int day = 0; day < 3; ++day) {
    EXPECT_FALSE(wear::is_faulty(connection().state));
    for (int i = 0; i < 3; ++i) {
      use_for(120min);
      drop_out(1);
    }
    loop.advance(18h);
  }
  EXPECT_EQ(connection().state, State::noisy);
  services->device_actions.add_note({.device = 1,
                                     .part = Part::connection,
                                     .kind = store::NoteKind::cleaned,
                                     .at = loop.utc_now()});
  EXPECT_THAT(advice(), HasSubstr("You tried a remedy"));
  use_for(2500min);
  commit();
  const store::Note fix = services->device_actions.notes(1).at(0);
  EXPECT_EQ(wear::effect_of_fix(fix.before, fix.after), wear::Effect::helped);
  EXPECT_EQ(connection().state, State::healthy);
}

TEST_F(Connection, OneDropOutADayIsNoAlert) {
  for (int day = 0; day < 12; ++day) {
    use_for(360min);
    drop_out(1);
  }
  EXPECT_EQ(connection().state, State::healthy);
  EXPECT_EQ(connection().lifetime.faults, 12);
}

TEST_F(Connection, WhatIsNoFaultIsNotCounted) {
  plug({plugged[0], mouse(2, {"1209:0002", "", "usb-0000:00:14.0-2"})});
  leave_for(500ms);  // not in use
  use();
  leave_for(4s);
  use();
  leave_for(1s, 2);
  use();
  leave_for(1s, 1, [](auto& device) { device.identity.port = "usb-0000:00:14.0-3"; });
  use();
  leave_for(1s, 1, [](auto& device) { device.mode = 7; });
  use();
  loop.set_wall_clock(loop.utc_now() + 8h);
  leave_for(1s);
  EXPECT_EQ(connection().lifetime.faults, 0);
  loop.advance(20s);
  drop_out(1);
  EXPECT_EQ(connection().lifetime.faults, 1);
}

TEST_F(Connection, AReceiversTwoDevicesLeavingTogetherAreNoSwitch) {
  plug({mouse(5, {"1209:0001", "", "usb-0000:00:14.0-1:1"}),
        mouse(6, {"1209:0002", "", "usb-0000:00:14.0-1:2"})});
  loop.advance(20s);
  for (int i = 0; i < 6; ++i) {
    use();
    leave_for(1s, 2);
  }
  EXPECT_EQ(connection().lifetime.faults, 6);
  EXPECT_THAT(advice(), HasSubstr("move its receiver close"));
}

TEST_F(Connection, ABluetoothMouseMaySleepButNotInMidUse) {
  plugged[0].is_bluetooth = true;
  plug(plugged);
  use();
  loop.advance(20s);
  leave_for(1s);
  EXPECT_EQ(connection().lifetime.faults, 0);
  use();
  for (int i = 0; i < 3; ++i) leave_for(1s);
  EXPECT_EQ(connection().lifetime.faults, 3);
}

TEST_F(Connection, WhatAHandCouldDoIsAskedAboutAndRaisesNoAlert) {
  for (const bool is_bluetooth : {false, true}) {
    plugged[0].is_bluetooth = is_bluetooth;
    plug(plugged);
    for (int i = 0; i < 30; ++i) {
      EXPECT_EQ(connection().question, i < 6 ? wear::Question::none : wear::Question::open) << i;
      use();
      leave_for(is_bluetooth ? 5s : 2s);
    }
    restart();
    EXPECT_EQ(connection().question, wear::Question::open);
    EXPECT_EQ(connection().lifetime.faults, 0);
    use_for(1900min);
  }
  EXPECT_EQ(connection().question, wear::Question::none);
  EXPECT_TRUE(services->alerts.list().empty());
}

TEST_F(Connection, ATestWithFreezesThatMayBeLiftsAsksUntilOneIsClean) {
  scoring::Freezes lifts;
  for (int i = 0; i < 6; ++i) lifts.add({loop.now(), 150ms, true});
  use();
  find(1, *scoring::finding_of(lifts));
  EXPECT_EQ(connection().question, wear::Question::open);
  EXPECT_TRUE(services->alerts.list().empty());
  find(1, {Part::connection, wear::FaultKind::drops_out});
  EXPECT_EQ(connection().question, wear::Question::none);
}

TEST_F(Connection, TheWatchCountsFreezesAcrossADropOutAndEndsWithANotification) {
  // It freezes once in each batch of reports.
  struct Stuttering final : platform::ReportReader {
    explicit Stuttering(const ManualLoop& clock) : loop{clock} {}
    std::vector<input::Report> take() override {
      std::vector<input::Report> reports;
      if (loop.now() < next) return reports;
      next = loop.now() + 1min;
      for (const auto start : {-220ms, -100ms}) {
        for (auto ms = 0ms; ms <= 80ms; ++ms)
          reports.push_back({loop.now() + start + ms, input::ReportKind::moved, 9});
      }
      return reports;
    }
    const ManualLoop& loop;
    input::MonotonicTime next = loop.now() + 59s;
  };
  use();
  loop.advance(5s);
  services->environment.open_reports = [this](const auto& /*device*/) {
    return std::make_unique<Stuttering>(loop);
  };
  services->stutter_watch.start({}, 10min);
  drop_out(1);
  loop.advance(10min);
  EXPECT_EQ(shown.back().body, "Your Mouse froze 9 times, for up to 40 ms, and dropped out once.");
  EXPECT_EQ(connection().lifetime.faults, 10);
  EXPECT_TRUE(wear::is_faulty(connection().state));
  loop.advance(2min);
  EXPECT_FALSE(loop.has_running_timer());
}

TEST_F(Connection, TheWatchReadsNothingDuringAPause) {
  services->stutter_watch.start(1, 1min);
  loop.advance(10s);
  EXPECT_EQ(readers, 1);
  services->preferences.set_paused(true);
  loop.advance(2s);
  EXPECT_EQ(readers, 0);
  loop.advance(1min);
  EXPECT_EQ(shown.at(0).body, "Your Mouse had no freezes.");
}

TEST_F(Connection, TheBatteryIsReadOnlyInUseAndOffTheLoopWithOnePointADay) {
  std::atomic<int> level = 90;
  std::promise<void> may_answer;
  give_battery([&level, answer = may_answer.get_future().share()] {
    answer.wait();
    return input::BatteryLevel{level -= 10};
  });
  loop.advance(1h);
  EXPECT_FALSE(loop.has_running_timer());
  use();
  use();  // the loop goes on while the device does not answer
  may_answer.set_value();
  await_battery(80);
  for (const auto& [later, percent] : {std::pair{1h, 70}, {24h, 60}}) {
    loop.advance(later);
    use();
    await_battery(percent);
  }
  restart();
  const auto first = [](int percent) {
    return testing::Field(&store::BatteryDay::first_percent, percent);
  };
  EXPECT_THAT(services->batteries.days(1), testing::ElementsAre(first(80), first(60)));
  EXPECT_EQ(services->overview.device(1).battery, input::BatteryLevel{60});
}

TEST_F(Connection, ALowBatteryIsBlamedOnlyForFaultsThatCameWithIt) {
  services->batteries.on_level(1, {8}, loop.utc_now());
  use_for(5min);
  EXPECT_TRUE(shown.empty());
  drop_out(6);
  EXPECT_THAT(shown.at(0).body, HasSubstr("The likely cause is the battery"));
  restart();
  EXPECT_THAT(advice(), HasSubstr("The likely cause is the battery"));
  services->batteries.on_level(1, {100}, loop.utc_now());
  drop_out(6);
  EXPECT_THAT(advice(), testing::Not(HasSubstr("battery")));
}

}  // namespace
}  // namespace detent::test
