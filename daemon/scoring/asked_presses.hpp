#pragma once

#include <map>
#include <string>
#include <vector>

#include "wear/press.hpp"

// A test asks for single presses at an easy pace. So what everyday use must excuse as a double
// click or a burst is chatter here, and the whole test shows what this hand's press is like. Times
// are held / let go / held, in ms, for a hand that holds for 85:
//
//   110/5/70, 85/25/85   chatter: no single press follows another so soon
//   85/30/25, 20/60/85   chatter: one press is far too short for this hand
//   50/30/55             chatter: two presses in the time of about one
//   900/45/900           chatter: a broken hold
//   85/45/85             no chatter: a hand in a hurry
namespace detent::scoring {

// What a test found of one button or key.
struct FoundChatter {
  std::int64_t presses = 0;
  std::int64_t chatters = 0;      // at most one for a click, and one for each break in a hold
  std::int64_t broken_holds = 0;  // among the chatters
  input::Duration longest_false_gap{};
  std::string note;  // that the button seems to click several times by design
};

class AskedPresses {
 public:
  explicit AskedPresses(bool is_keys) : is_keys_{is_keys} {}

  void on_change(input::MonotonicTime at, int code, bool is_down);
  // For each code that was pressed.
  [[nodiscard]] std::map<int, FoundChatter> find_chatter() const;

 private:
  struct Pressed {
    std::int64_t count = 0;
    std::vector<wear::Press> presses;
  };

  [[nodiscard]] input::Duration usual_press() const;

  bool is_keys_;
  std::map<int, Pressed> pressed_;
  std::size_t kept_ = 0;
};

}  // namespace detent::scoring
