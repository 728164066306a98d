#pragma once

#include <span>
#include <string>
#include <vector>

#include "wear/detector_state.hpp"
#include "wear/press.hpp"

// Some mice have a button that sends several clicks for one press. Its firmware sends the same
// number at the same pace each time, which a bouncing contact does not. Times are in ms:
//
//   72/12/12/12/12, time after time   by design
//   72/12/12/12/12, 80/9/14, ...      chatter: the number of presses varies
//   72/12/12/12/12, 75/5/20/30/6      chatter: the pace varies
//   80/8/8/8/8, time after time       chatter: any quick bounce looks so on a 125 Hz mouse
//   80/12/12, time after time         chatter: one bounce behind a debounce time is as regular
//   30/20/30, time after time         a design, or a bounce that the firmware has timed: a doubt
namespace detent::wear {

class MultiClick {
 public:
  // Takes the presses of one click that looks like chatter. Returns whether it is taken for the
  // design, as the first regular ones are too, unless the button has bounced in other ways.
  bool on_suspect(std::span<const Press> click);

  // Whether the design is established, and the click has its number of presses. The pace may be off
  // now and then, since a busy computer blurs the times.
  [[nodiscard]] bool explains(std::span<const Press> click) const;
  // Whether it is established, and yet only the owner can tell it from wear.
  [[nodiscard]] bool is_in_doubt() const { return is_established() && presses_ == 2; }
  // For the owner. Empty until it is established.
  [[nodiscard]] std::string note() const;

  [[nodiscard]] std::vector<double> numbers() const;
  void restore(StateReader& state);

 private:
  [[nodiscard]] bool is_established() const;

  int presses_ = 0;      // in each click; 0 until a regular one has been seen
  double cycle_ms_ = 0;  // from one release to the next
  int confidence_ = 0;   // rises with a click that matches, and falls faster with any other
};

}  // namespace detent::wear
