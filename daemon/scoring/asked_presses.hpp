#pragma once

#include <map>
#include <string>
#include <vector>

#include "scoring/key_pairs.hpp"
#include "wear/press.hpp"

// A test asks for single presses at an easy pace. So what everyday use must excuse as a double
// click or a burst is chatter here, and the whole test shows what this hand's press is like. Times
// are held / let go / held, in ms, for a hand that holds for 85:
//
//   110/5/70, 100/25/45  chatter: no single press follows another so soon
//   85/25/85             chatter from the second on, unless the hand makes slower double clicks too
//   85/30/25, 20/60/85   chatter: one press is far too short for this hand
//   50/30/55             chatter: two presses in the time of about one
//   900/45/900           chatter: a broken hold
//   70/30/70             chatter on a key; on a button it may be a double click
//   85/90/30             a late echo, and chatter from the second on
//   900/110/900          a long break, and chatter from the second on
//   85/45/85             no chatter: a hand in a hurry, though on a key that is not sure
namespace detent::scoring {

// In a controller's recording, nothing was asked, and a player may hammer a button.
enum class Asked : std::uint8_t { single_presses, nothing };

// What a test found of one button or key.
struct FoundChatter {
  std::int64_t presses = 0;
  std::int64_t chatters = 0;      // at most one for a click, and one for each break in a hold
  std::int64_t broken_holds = 0;  // among the chatters
  std::int64_t long_breaks = 0;   // among the broken holds
  std::int64_t late_echoes = 0;   // among the chatters
  std::int64_t doubts = 0;        // what may be chatter or may be the hand
  input::Duration longest_false_gap{};
  std::string note;  // that the button seems to click several times by design
};

class AskedPresses {
 public:
  explicit AskedPresses(bool is_keys, Asked asked = Asked::single_presses)
      : is_keys_{is_keys}, asked_{asked} {}

  void on_change(input::MonotonicTime at, int code, bool is_down);
  // For each code that was pressed.
  [[nodiscard]] std::map<int, FoundChatter> find_chatter() const;
  [[nodiscard]] std::vector<KeyPair> find_pairs() const;

 private:
  [[nodiscard]] input::Duration usual_press() const;

  bool is_keys_;
  Asked asked_;
  std::map<int, std::int64_t> counts_;
  std::map<int, std::vector<wear::Press>> presses_;
  std::size_t kept_ = 0;
};

}  // namespace detent::scoring
