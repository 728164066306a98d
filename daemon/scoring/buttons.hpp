#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "input/names.hpp"
#include "scoring/asked_presses.hpp"

// Does each button or key answer, and does it come up again?
namespace detent::scoring {

enum class Answer : std::uint8_t { none, answered, stuck, dead, absent };

constexpr auto names_of(Answer /*tag*/) {
  return names("none", "answered", "stuck", "dead", "absent");
}

struct ButtonResult {
  int code = 0;
  std::string name;
  Answer answer = Answer::none;
  bool is_down = false;
  std::int64_t chatters = 0;
};

struct ButtonsResult {
  // Of a keyboard, only the faulty keys, and only at the end: the rest would tell what was typed.
  std::vector<ButtonResult> buttons;
  std::int64_t expected = 0;  // without those that are not there
  std::int64_t answered = 0;
  std::int64_t held = 0;  // now
  std::int64_t most_held = 0;
  // Of a keyboard, the blocks of keys that it may not have, since none of them answered.
  std::vector<std::string_view> silent_blocks;
};

class PressCounter {
 public:
  static constexpr input::Duration stuck_after = std::chrono::seconds{3};

  explicit PressCounter(bool is_keys) : asked_{is_keys} {}

  void on_change(input::MonotonicTime at, int code, bool is_down);
  void finish(input::MonotonicTime end);

  [[nodiscard]] ButtonResult result_for(int code, std::string name) const;
  [[nodiscard]] std::int64_t presses() const { return presses_; }
  [[nodiscard]] std::int64_t buttons_pressed() const { return std::ssize(pressed_); }
  [[nodiscard]] std::int64_t held() const { return held_; }
  [[nodiscard]] std::int64_t most_held() const { return most_held_; }

 private:
  struct Pressed {
    std::optional<input::MonotonicTime> down_since;
    ButtonResult result;
  };

  AskedPresses asked_;
  std::map<int, Pressed> pressed_;
  std::int64_t presses_ = 0;
  std::int64_t held_ = 0;
  std::int64_t most_held_ = 0;
};

// A mouse's buttons are numbered from left to forward, and then come these.
inline constexpr int tilt_left = 5;
inline constexpr int tilt_right = 6;

// At the end, a button that is expected and has not answered is dead, unless it is `absent`.
ButtonsResult score_mouse_buttons(const PressCounter& counter, const std::set<int>& expected,
                                  const std::set<int>& absent, bool is_final);

// The same, but only once most of a whole keyboard has answered. Until then, the keys that are
// missing would tell which ones were typed. Nor is a whole block of keys dead, such as the number
// pad, unless the user says that `all_are_there`.
ButtonsResult score_keys(const PressCounter& counter, const std::set<int>& expected,
                         const std::set<int>& absent, bool is_final, bool all_are_there = false);

bool has_most_keys(const ButtonsResult& result);

}  // namespace detent::scoring
