#include <gmock/gmock.h>

#include "recordings/chatter_faults.hpp"
#include "repair/key_trial.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using Typed = std::vector<input::Keystroke>;

constexpr input::KeyCode key_e = 18;

Typed with_e_repaired(const Typed& typed) {
  repair::Plan plan;
  plan[input::sender_of_key(key_e)].is_on = true;
  Typed delivered;
  std::ignore = repair::try_key_repair(
      [&typed](const auto& take) { std::ranges::for_each(typed, take); }, plan,
      repair::Strength::normal,
      [&](const input::Decision& one, input::MonotonicTime at) {
        if (!one.is_dropped)
          delivered.push_back({at, *repair::key_in(one.signal.sender), one.signal.value != 0});
      });
  return delivered;
}

auto presses_of_e(const Typed& typed) {
  return std::ranges::count_if(typed, [](auto one) { return one.key == key_e && one.is_down; });
}

TEST(KeyRepair, DropsEachShapeOfChatterAndLeavesEveryOtherKeyAlone) {
  recordings::Dice dice{30};
  Typed sound;
  // Words with an E in the middle, whose keys overlap with its echo.
  for (int word = 0; word < 300; ++word) {
    const input::MonotonicTime start{word * 3s};
    const input::MonotonicTime next = start + dice.ms(120, 260);
    sound.insert(sound.end(), {{start, 20, true},
                               {start + dice.ms(60, 220), 20, false},
                               {start + 100ms, key_e, true},
                               {start + 180ms, key_e, false},
                               {next, 30, true},
                               {next + 80ms, 30, false}});
  }
  std::ranges::stable_sort(sound, {}, &input::Keystroke::at);
  for (const recordings::DoublePress shape :
       std::vector<recordings::DoublePress>{{80ms, 8ms, 8ms},
                                            {1400us, 1600us, 57ms},
                                            {36ms, 32ms, 32ms},
                                            {900ms, 45ms, 900ms},
                                            {60ms, 15ms, 55ms},
                                            {20ms, 60ms, 25ms},
                                            {110ms, 5ms, 70ms},
                                            {85ms, 30ms, 25ms}}) {
    const Typed worn = recordings::with_double_presses(sound, key_e, shape, 0.2, dice);
    const Typed delivered = with_e_repaired(worn);
    EXPECT_EQ(presses_of_e(delivered), 300) << shape.gap.count();

    // It is a part of what came in, in that order, with every time but those of E's releases
    // and of the few keys that have waited behind a bounce.
    auto given = worn.begin();
    int e_down = 0;
    int late = 0;
    for (const input::Keystroke& one : delivered) {
      for (; given->key != one.key || given->is_down != one.is_down; ++given)
        ASSERT_TRUE(given->key == key_e && given + 1 != worn.end());
      if (one.key != key_e && one.is_down) {
        EXPECT_LE(one.at - given->at, 80ms);
        late += one.at > given->at ? 1 : 0;
      }
      ++given;
      if (one.key == key_e) e_down += one.is_down ? 1 : -1;
      ASSERT_TRUE(e_down == 0 || e_down == 1);
    }
    EXPECT_EQ(e_down, 0);
    EXPECT_LE(late, 6);
  }
}

TEST(KeyRepair, KeepsADoubleLetterAndAKeyThatIsHeldAfterABounce) {
  const auto delivered_of = [](const std::vector<int>& times_ms) {
    Typed typed;
    for (const int ms : times_ms)
      typed.push_back({input::MonotonicTime{ms * 1ms}, key_e, typed.size() % 2 == 0});
    return with_e_repaired(typed);
  };
  EXPECT_EQ(delivered_of({0, 60, 120, 180}).size(), 4);
  const Typed held = delivered_of({0, 20, 80, 3000});
  ASSERT_EQ(held.size(), 2);
  EXPECT_GE(held[1].at, input::MonotonicTime{3s});
}

}  // namespace
}  // namespace detent::test
