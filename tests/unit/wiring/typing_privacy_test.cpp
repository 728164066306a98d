#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <functional>

#include "tests/support/running.hpp"

namespace detent::test {
namespace {

// A few slips of each kind that Detent looks for, too few to suspect any key.
std::vector<input::Keystroke> typing_with_slips(input::MonotonicTime start,
                                                std::array<input::KeyCode, 5> keys,
                                                input::Duration pace) {
  std::vector<input::Keystroke> typed;
  input::MonotonicTime now = start;
  const auto press = [&](input::KeyCode key, input::Duration after, input::Duration length) {
    now += after;
    typed.insert(typed.end(), {{now, key, true}, {now + length, key, false}});
  };
  for (int i = 0; i < 2; ++i) {
    press(keys[0], 10 * pace, pace);
    press(keys[0], pace + 80ms, 30ms);  // a late echo
    press(keys[1], 10 * pace, pace);
    press(keys[2], 1ms, pace);              // two keys at one instant
    press(keys[3], 30 * pace, 20ms);        // a lone blip
    press(keys[4], 30 * pace, 200 * pace);  // a long hold
    now += 200 * pace;
  }
  std::ranges::stable_sort(typed, {}, &input::Keystroke::at);
  return typed;
}

// Every row of every table, but for what is random and when the device was last seen.
std::string stored_after(const std::function<void(Computer&)>& use) {
  Computer computer{{keyboard_at(1, {"1209:0002", "", "port 2"})}};
  const input::MonotonicTime end = computer.loop.now() + 20min;
  use(computer);
  computer.loop.advance(end - computer.loop.now());
  store::Database& db = computer.db();
  db.run("DELETE FROM settings WHERE name = 'last_batch'");
  std::string rows;
  auto columns = db.query(R"(
    SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
    WHERE t.type = 'table'
      AND c.name NOT IN ('last_seen', 'source'))");
  while (columns.next()) {
    const auto table = columns.take<std::string>();
    const auto column = columns.take<std::string>();
    const auto values = db.value<std::string>(
        fmt::format(R"(SELECT coalesce(group_concat(quote("{}")), '') FROM {})", column, table));
    rows += fmt::format("{}.{}: {}\n", table, column, values);
  }
  return rows;
}

TEST(TypingPrivacy, SlipsOfEveryKindLeaveNoTraceOfTheirKeysOrTimes) {
  const auto typing = [](std::array<input::KeyCode, 5> keys, input::Duration pace) {
    return [=](Computer& computer) {
      computer.type(typing_with_slips(computer.loop.now(), keys, pace), 1);
    };
  };
  EXPECT_EQ(stored_after(typing({18, 19, 20, 21, 22}, 90ms)),
            stored_after(typing({37, 38, 35, 36, 23}, 100ms)));
}

TEST(TypingPrivacy, AStuckKeyLeavesItsNameAndNotItsTime) {
  const auto sticking = [](input::KeyCode key, input::Duration after) {
    return [=](Computer& computer) {
      computer.type({{computer.loop.now() + after, key, true}}, 1);
      computer.loop.advance(2min);
      computer.commit();
      EXPECT_EQ(computer.shown.size(), 1);
    };
  };
  const std::string first = stored_after(sticking(14, 1s));
  EXPECT_EQ(first, stored_after(sticking(14, 200s)));
  EXPECT_NE(first, stored_after(sticking(28, 1s)));
}

}  // namespace
}  // namespace detent::test
