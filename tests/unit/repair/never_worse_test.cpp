// Whatever the hands and the faults do, repair leaves the desktop in step with the device.

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "recordings/dice.hpp"
#include "repair/filter.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using input::MonotonicTime;
using input::Sender;
using input::Signal;
using Signals = std::vector<Signal>;

constexpr Sender w_key = input::sender_of_key(17);
constexpr Sender e_key = input::sender_of_key(18);
constexpr Sender h_key = input::sender_of_key(35);
constexpr Sender ctrl_key = input::sender_of_key(29);
constexpr Sender shift_key = input::sender_of_key(42);
constexpr Sender backslash_key = input::sender_of_key(43);
constexpr Sender left_button = sender_of(input::EventType::left);
constexpr Sender right_button = sender_of(input::EventType::right);
constexpr Sender the_wheel = sender_of(input::EventType::wheel);
constexpr std::array switches{w_key,     e_key,         h_key,       ctrl_key,
                              shift_key, backslash_key, left_button, right_button};

// A filter, with the keys that are down in front of it and behind it.
class FilteredDesk {
 public:
  explicit FilteredDesk(input::DesktopNeeds desktop = {}) { filter.set(desktop); }

  void send(const Signal& signal) {
    sent.push_back(signal);
    if (signal.sender != the_wheel) on_device[signal.sender] = signal.value != 0;
    filter.on_signal(signal, plan[signal.sender]);
  }
  // Changes that switch at these times, in ms.
  static void add(Signals& to, Sender sender, const std::vector<double>& times_ms) {
    for (std::size_t i = 0; i < times_ms.size(); ++i) {
      to.push_back({MonotonicTime{std::chrono::round<input::Duration>(1.0ms * times_ms[i])}, sender,
                    i % 2 == 0 ? 1 : 0});
    }
    std::ranges::stable_sort(to, {}, &Signal::at);
  }
  void play(const std::map<Sender, std::vector<double>>& changes) {
    Signals all;
    for (const auto& [sender, times_ms] : changes) add(all, sender, times_ms);
    for (const Signal& signal : all) send(signal);
    filter.finish();
  }
  [[nodiscard]] std::vector<double> times_of(Sender sender) const {
    std::vector<double> times;
    for (const Signal& one : delivered) {
      if (one.sender == sender) times.push_back(input::to_ms(one.at.time_since_epoch()));
    }
    return times;
  }

  repair::Plan plan;
  Signals sent;
  Signals decided;
  Signals delivered;  // each with the time of its delivery
  std::map<Sender, bool> on_device;
  std::map<Sender, bool> on_desktop;
  input::Duration longest_delay{};
  repair::Filter filter{[this](const input::Decision& decision, MonotonicTime at) {
    const Signal& signal = decision.signal;
    if (!decision.is_added) decided.push_back(signal);
    if (decision.is_dropped) return;
    delivered.push_back({at, signal.sender, signal.value});
    longest_delay = std::max(longest_delay, at - signal.at);
    if (signal.sender == the_wheel) return;
    const bool is_down = signal.value != 0;
    EXPECT_NE(std::exchange(on_desktop[signal.sender], is_down), is_down);
  }};
};

repair::Tuning any_tuning(recordings::Dice& dice, Sender sender) {
  const auto some = [&dice](int ms) {
    return static_cast<std::uint8_t>(dice.chance(0.5) ? ms : 0);
  };
  const auto hold = [&dice] {
    return static_cast<std::uint16_t>(dice.whole(10, dice.chance(0.2) ? 300 : 60));
  };
  repair::Tuning tuning{dice.chance(0.7), hold(), hold(),
                        static_cast<repair::Strength>(dice.whole(0, 2)), dice.chance(0.05)};
  tuning.rules = {static_cast<std::uint16_t>(1000 * some(6)), some(200), some(200), some(150)};
  if (sender == backslash_key || sender == h_key) {
    tuning.rules.together_ms = some(10);
    tuning.rules.brought_by = {18, 43};
  }
  return tuning;
}

// A flurry of changes, most of them so close together that they fall into each other's holds.
MonotonicTime send_flurry(FilteredDesk& desk, MonotonicTime now, recordings::Dice& dice) {
  Sender sender = w_key;
  for (int left = dice.whole(1, 14); left > 0; --left) {
    now += dice.ms(0, std::array{3, 12, 60, 150, 600}.at(dice.whole(0, 4)));
    if (dice.chance(0.5)) sender = switches.at(dice.whole(0, switches.size() - 1));
    if (dice.chance(0.15)) {
      desk.send({now, the_wheel, dice.chance(0.3) ? input::notch : -input::notch});
    } else {
      desk.send({now, sender, desk.on_device[sender] ? 0 : 1});
    }
  }
  return now;
}

void expect_in_step(FilteredDesk& desk) {
  for (const Sender sender : switches) {
    const repair::Tuning& tuning = desk.plan[sender];
    const bool may_be_brought =
        tuning.rules.brought_by[0] != 0 && (desk.on_device[e_key] || desk.on_device[backslash_key]);
    if (may_be_brought && desk.on_device[sender] && !tuning.is_switched_off) continue;
    ASSERT_EQ(desk.on_desktop[sender], desk.on_device[sender] && !tuning.is_switched_off)
        << "sender " << static_cast<int>(sender) << " after " << desk.sent.size() << " signals";
  }
}

TEST(NeverWorse, OnceTheHoldsHaveEndedTheDesktopIsInStepWithTheDevice) {
  for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    recordings::Dice dice{seed};
    FilteredDesk desk{{static_cast<input::Holding>(seed % 3), dice.chance(0.5), seed % 2 == 0}};
    for (const Sender sender : switches) desk.plan[sender] = any_tuning(dice, sender);
    desk.plan[the_wheel] = any_tuning(dice, the_wheel);
    MonotonicTime now;
    for (int flurry = 0; flurry < 60 && !HasFailure(); ++flurry) {
      now = send_flurry(desk, now, dice) + 301ms;
      // The owner switches something off, which may be down.
      if (dice.chance(0.02)) desk.plan[switches.at(dice.whole(0, 7))].is_switched_off = true;
      desk.filter.on_time(now);
      desk.filter.release_where([&desk](Sender one) { return desk.plan[one].is_switched_off; },
                                now);
      EXPECT_EQ(desk.filter.deadline(), std::nullopt);
      expect_in_step(desk);
    }
    EXPECT_TRUE(desk.decided == desk.sent) << "each is decided once, and in its order";
    EXPECT_LE(desk.longest_delay, 300ms);
  }
}

using testing::ElementsAre;

constexpr repair::Tuning repaired_key{true, 35, 50};

TEST(NeverWorse, AKeyThatBouncesAroundAnotherKeysChangeStaysDown) {
  for (const Sender held : {shift_key, w_key}) {
    FilteredDesk desk;
    desk.plan[held] = repaired_key;
    desk.play({{held, {0, 150, 158, 900}}, {h_key, {100, 154}}, {e_key, {258, 328}}});
    const std::vector<double> times = desk.times_of(held);
    ASSERT_EQ(times.size(), 4);
    EXPECT_LE(times[2], held == shift_key ? 168 : 238);
    EXPECT_THAT(desk.times_of(e_key), ElementsAre(258, 328));
  }
}

TEST(NeverWorse, AModifierIsUpBeforeAHandCanClickOnAnotherDevice) {
  FilteredDesk desk;
  desk.plan[ctrl_key] = {true, 300, 300, repair::Strength::strong};
  desk.play({{ctrl_key, {0, 40, 1000, 1500, 1504, 2000}}});
  EXPECT_THAT(desk.times_of(ctrl_key), ElementsAre(0, 50, 1000, 2010));
}

TEST(NeverWorse, WhereNoReleaseCanBeHeldAKeyThatStaysDownComesBack) {
  FilteredDesk desk{{input::Holding::never}};
  desk.plan[w_key] = repaired_key;
  desk.plan[w_key].rules.echo_ms = 150;
  desk.play({{w_key, {0, 2, 4, 110, 1000, 1080, 1090, 2000, 3000, 3090, 3170, 3260}},
             {h_key, {3190, 3280}}});
  EXPECT_THAT(desk.times_of(w_key),
              ElementsAre(0, 2, 1000, 1080, 1290, 2000, 3000, 3090, 3190, 3260));
  EXPECT_EQ(desk.delivered.at(9).sender, h_key) << "it follows the doubled letter";
}

TEST(RepairRules, LaterKeysWaitBehindALateEchoAndNoOtherPressWaits) {
  FilteredDesk desk;
  desk.plan[e_key].rules.echo_ms = 130;
  desk.play({{e_key, {0, 90, 170, 200, 1000, 1090, 1170, 1260}}, {h_key, {180, 270, 1180, 1280}}});
  EXPECT_THAT(desk.times_of(e_key), ElementsAre(0, 90, 1000, 1090, 1216, 1260));
  EXPECT_THAT(desk.times_of(h_key), ElementsAre(200, 270, 1216, 1280));
}

TEST(RepairRules, AKeyThatAnotherBringsIsDroppedInEitherOrderUnlessItStaysDown) {
  FilteredDesk desk;
  desk.plan[backslash_key].rules = {.together_ms = 5, .brought_by = {18}};
  desk.play({{e_key, {0, 80, 1002, 1080, 3000, 3080}},
             {backslash_key, {1, 81, 1000, 1078, 2000, 2080, 3001, 3500}}});
  EXPECT_THAT(desk.times_of(e_key), ElementsAre(0, 80, 1002, 1080, 3000, 3080));
  EXPECT_THAT(desk.times_of(backslash_key), ElementsAre(2005, 2080, 3110, 3500));
}

TEST(RepairRules, ADragSurvivesOneLongBreakAfterAnotherAndADoubleClickIsNotHeld) {
  FilteredDesk desk;
  desk.plan[left_button].rules.break_ms = 200;
  desk.play({{left_button, {0, 900, 1040, 1200, 1300, 2000, 3000, 3090, 3180, 3270}}});
  EXPECT_THAT(desk.times_of(left_button), ElementsAre(0, 2200, 3000, 3090, 3180, 3270));
}

TEST(RepairRules, AKeyThatIsSwitchedOffDisturbsNoOtherKeysRepair) {
  FilteredDesk desk;
  desk.plan[e_key] = repaired_key;
  desk.plan[w_key].is_switched_off = true;
  desk.play({{e_key, {0, 80, 100, 220}}, {w_key, {85, 90, 95}}});
  EXPECT_THAT(desk.times_of(e_key), ElementsAre(0, 255));
  EXPECT_THAT(desk.times_of(w_key), ElementsAre());
}

}  // namespace
}  // namespace detent::test
