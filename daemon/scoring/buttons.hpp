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
  std::int64_t presses = 0;
  std::int64_t chatters = 0;
  std::int64_t doubts = 0;  // what may be chatter or may be the hand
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
  std::vector<KeyPair> pairs;  // only at the end
};

class PressCounter {
 public:
  static constexpr input::Duration stuck_after = std::chrono::seconds{3};

  explicit PressCounter(bool is_keys, Asked asked = Asked::single_presses)
      : asked_{is_keys, asked} {}

  void on_change(input::MonotonicTime at, int code, bool is_down);
  void finish(input::MonotonicTime end);

  [[nodiscard]] ButtonResult result_for(int code, std::string name) const;
  [[nodiscard]] std::vector<KeyPair> pairs() const { return asked_.find_pairs(); }
  [[nodiscard]] std::int64_t presses() const { return presses_; }
  [[nodiscard]] std::set<int> pressed() const;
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

// How a step that asks for every button or key has ended.
enum class Ending : std::uint8_t {
  not_yet,
  out_of_time,
  finished,       // what has not answered is dead
  all_are_there,  // even those that many keyboards do without
};

// A button that is expected and has not answered is dead, unless it is `absent`.
ButtonsResult score_mouse_buttons(const PressCounter& counter, const std::set<int>& expected,
                                  const std::set<int>& absent, Ending ending);

// The same, but only once most of a whole keyboard has answered. Until then, the keys that are
// missing would tell which ones were typed. Nor is a whole block of keys dead, such as the number
// pad, unless the user says that it is there.
ButtonsResult score_keys(const PressCounter& counter, const std::set<int>& expected,
                         const std::set<int>& absent, Ending ending);

bool has_most_keys(const ButtonsResult& result);

// "Start, Home"
std::string names_of_those(Answer answer, const std::vector<ButtonResult>& buttons);

}  // namespace detent::scoring
