#include "platform/windows/heard_keys.hpp"

#include <gmock/gmock.h>

#include <chrono>

namespace detent::test {
namespace {

constexpr input::Handle worn_keyboard = 1;
constexpr input::Handle second_keyboard = 2;

input::Keystroke e_at(int ms, bool is_down) {
  return {input::MonotonicTime{std::chrono::milliseconds{ms}}, 18, is_down};
}

void type_e_on(platform::HeardKeys& keys, input::Handle keyboard, int ms) {
  EXPECT_TRUE(keys.on_raw(keyboard, e_at(ms, true)));
  EXPECT_TRUE(keys.on_raw(keyboard, e_at(ms + 80, false)));
}

TEST(HeardKeys, ABounceThatTheHookDropsCountsForTheKeyboardThatWasJustUsed) {
  platform::HeardKeys keys;
  for (const auto& [keyboard, ms] : {std::pair{worn_keyboard, 0}, {second_keyboard, 500}}) {
    type_e_on(keys, keyboard, ms);
    EXPECT_EQ(keys.on_kept_back(worn_keyboard, e_at(ms + 90, true)), keyboard);
    EXPECT_EQ(keys.on_kept_back(worn_keyboard, e_at(ms + 100, false)), keyboard);
  }
}

TEST(HeardKeys, AKeyThatTypesByItselfCountsForTheRepairedKeyboard) {
  platform::HeardKeys keys;
  type_e_on(keys, second_keyboard, 0);
  EXPECT_EQ(keys.on_kept_back(worn_keyboard, e_at(5000, true)), worn_keyboard);
}

TEST(HeardKeys, ABounceOnAKeyboardThatIsNotOptedInIsNotCounted) {
  platform::HeardKeys keys;
  keys.on_raw_from_unheard(e_at(80, false).at);
  EXPECT_EQ(keys.on_kept_back(worn_keyboard, e_at(90, true)), std::nullopt);
  EXPECT_EQ(keys.on_kept_back(worn_keyboard, e_at(100, false)), std::nullopt);
}

TEST(HeardKeys, APressThatWasKeptBackEndsWithARawRelease) {
  platform::HeardKeys keys;
  EXPECT_EQ(keys.on_kept_back(worn_keyboard, e_at(0, true)), worn_keyboard);
  EXPECT_FALSE(keys.on_raw(worn_keyboard, e_at(500, true))) << "auto-repeat";
  EXPECT_TRUE(keys.on_raw(worn_keyboard, e_at(900, false)));
}

TEST(HeardKeys, AChangeThatBothSourcesTellCountsOnce) {
  platform::HeardKeys keys;
  EXPECT_TRUE(keys.on_raw(worn_keyboard, e_at(0, true)));
  EXPECT_EQ(keys.on_kept_back(worn_keyboard, e_at(0, true)), std::nullopt);
  EXPECT_EQ(keys.on_kept_back(worn_keyboard, e_at(10, false)), worn_keyboard);
  EXPECT_FALSE(keys.on_raw(worn_keyboard, e_at(10, false)));
}

}  // namespace
}  // namespace detent::test
