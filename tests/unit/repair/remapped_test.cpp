// What a remapper makes up is no fault and is never dropped, and the faults behind it still are.

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <initializer_list>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "recordings/dice.hpp"
#include "repair/key_trial.hpp"
#include "repair/remapped_filter.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;

class RemappedTyping {
 public:
  static constexpr input::KeyCode e = 18;
  static constexpr input::KeyCode o = 24;
  static constexpr input::KeyCode ctrl = 29;
  static constexpr input::KeyCode h = 35;
  static constexpr input::KeyCode l = 38;

  RemappedTyping& change(input::KeyCode key, bool is_down, double then_ms) {
    typed_.push_back({now_, key, is_down});
    now_ += std::chrono::round<input::Duration>(1.0ms * then_ms);
    return *this;
  }
  // Held, let go, held and so on, in ms.
  RemappedTyping& press(input::KeyCode key, std::initializer_list<double> lengths) {
    bool is_down = false;
    for (const double length : lengths) change(key, is_down = !is_down, length);
    return *this;
  }
  RemappedTyping& hello(double between_ms = 0.1) {
    for (const input::KeyCode key : {h, e, l, l}) press(key, {0.1, between_ms});
    return press(o, {0.1, 2000});
  }

  // L is repaired, and any other key once it has shown a fault.
  [[nodiscard]] int presses_dropped(input::Pace pace = input::keyd_pace,
                                    std::optional<input::KeyCode> of_key = {}) const {
    repair::Plan plan;
    plan[input::sender_of_key(l)].is_on = true;
    int dropped = 0;
    repair::try_key_repair([this](const auto& take) { std::ranges::for_each(typed_, take); }, plan,
                           repair::Strength::normal,
                           [&](const input::Decision& decision, input::MonotonicTime /*at*/) {
                             if (of_key && repair::key_in(decision.signal.sender) != of_key) return;
                             dropped += decision.is_dropped ? decision.signal.value : 0;
                           },
                           pace);
    return dropped;
  }

  [[nodiscard]] std::vector<input::Signal> of_the_hand() const {
    input::MacroRemover macros{input::keyd_pace};
    std::vector<input::Signal> kept;
    for (const auto& [at, key, is_down] : typed_) {
      macros.add({at, input::sender_of_key(key), is_down ? 1 : 0});
      macros.take(at, kept);
    }
    macros.take(input::MonotonicTime::max(), kept);
    return kept;
  }

 private:
  std::vector<input::Keystroke> typed_;
  input::MonotonicTime now_{1s};
};
using Keyd = RemappedTyping;

TEST(Remapped, AMacrosDoubleLetterPassesAlsoWhereNothingNamesTheRemapper) {
  const Keyd typing = Keyd{}.hello().hello();
  EXPECT_EQ(typing.presses_dropped(), 0);
  EXPECT_EQ(typing.presses_dropped({}), 0);
  EXPECT_THAT(typing.of_the_hand(), testing::IsEmpty());
}

TEST(Remapped, SoDoesAllElseThatARemapperMakes) {
  Keyd typing;
  for (int i = 0; i < 20; ++i) {
    typing.hello(1).hello(20);
    typing.press(Keyd::l, {0.1, 20, 0.1, 2000});
    typing.press(Keyd::l, {53, 0.2, 31, 2000});
    typing.press(Keyd::l, {80, 15, 0.1, 0.1}).press(Keyd::o, {0.1, 2000});
    typing.press(Keyd::l, {0.1, 600, 0.1, 20, 0.1, 20, 0.1, 2000});
  }
  EXPECT_EQ(typing.presses_dropped(), 0);
}

TEST(Remapped, ASwitchsOwnBouncesAreStillDropped) {
  Keyd typing;
  typing.hello().press(Keyd::l, {1.4, 1.6, 57, 500}).press(Keyd::l, {80, 1, 1, 500});
  typing.press(Keyd::l, {80, 8, 8, 500}).press(Keyd::l, {900, 49.8, 900, 500});
  EXPECT_EQ(typing.presses_dropped(), 4);
}

TEST(Remapped, AKeyboardThatIsNotRemappedHasEvenItsQuickestBouncesDropped) {
  EXPECT_EQ(Keyd{}.press(Keyd::l, {0.125, 0.125, 70, 500, 70, 0.1, 0.1, 500}).presses_dropped({}),
            2);
}

// keyd presses the key's other job, here Ctrl, for as long as the key is down.
TEST(Remapped, ABounceOfAKeyThatTheRemapperTapsIsFoundAndDropped) {
  Keyd typing;
  const auto tap = [&typing](double held_ms, double then_ms) {
    typing.press(Keyd::ctrl, {held_ms, 0.1}).press(Keyd::e, {0.1, then_ms});
  };
  for (int i = 0; i < 40; ++i) {
    tap(80, i % 5 == 4 ? 8 : 1500);
    if (i % 5 == 4) tap(8, 1500);
  }
  EXPECT_EQ(typing.presses_dropped(input::keyd_pace, Keyd::e), 8);
}

TEST(Remapped, AModifierThatComesWithAKeyIsTheRemappersButAnotherLetterIsNot) {
  for (const input::KeyCode first : {Keyd::ctrl, Keyd::h}) {
    Keyd typing;
    typing.change(first, true, 0.1).press(Keyd::e, {70, 0.1}).change(first, false, 500);
    EXPECT_EQ(typing.of_the_hand().size(), first == Keyd::ctrl ? 2 : 4);
  }
}

// Each key's presses and releases take turns, the times never go back, and all keys end up.
void expect_in_step(const std::vector<input::Signal>& signals) {
  std::map<input::Sender, int> state;
  for (const input::Signal& signal : signals)
    ASSERT_NE(std::exchange(state[signal.sender], signal.value), signal.value);
  EXPECT_TRUE(std::ranges::is_sorted(signals, {}, &input::Signal::at));
  EXPECT_THAT(state, testing::Each(testing::Pair(testing::_, 0)));
}

TEST(Remapped, NoMixOfHandAndRemapperLeavesAKeyDownOrChangesTheOrder) {
  constexpr std::array keys{Keyd::e, Keyd::l, Keyd::l, Keyd::l, Keyd::ctrl};
  constexpr std::array gaps{0.0, 0.1, 0.1, 0.1, 0.7, 1.0, 8.0, 18.0, 60.0, 200.0, 1500.0};
  recordings::Dice dice{1};
  const auto one_of = [&dice](const auto& all) {
    return all.at(static_cast<std::size_t>(dice.whole(0, static_cast<int>(all.size()) - 1)));
  };
  Keyd typing;
  std::vector<input::Signal> delivered;
  repair::RemappedFilter filter{input::keyd_pace, [&](const auto& decision, auto /*at*/) {
                                  if (!decision.is_dropped) delivered.push_back(decision.signal);
                                }};
  std::map<input::KeyCode, bool> is_down;
  input::MonotonicTime now{1s};
  const auto change = [&](input::KeyCode key) {
    const double gap = one_of(gaps);
    typing.change(key, is_down[key] = !is_down[key], gap);
    filter.on_signal({now, input::sender_of_key(key), is_down[key] ? 1 : 0},
                     {.is_on = key != Keyd::e, .click_hold_ms = 35});
    now += std::chrono::round<input::Duration>(1.0ms * gap);
  };
  for (int i = 0; i < 50'000; ++i) change(one_of(keys));
  for (const input::KeyCode key : keys) {
    if (is_down[key]) change(key);
  }
  filter.finish();
  expect_in_step(delivered);
  expect_in_step(typing.of_the_hand());
}

}  // namespace
}  // namespace detent::test
