#pragma once

#include <optional>
#include <vector>

#include "repair/outcomes.hpp"

// A tick in the direction of travel passes at once. A tick against it is held until the next ones
// show what it was. With - for the direction of travel:
//
//   - - + - -       travel resumes: the + is dropped
//   - - + + +       the hand has turned: all three are delivered
//   - -   +         nothing follows: the + is delivered late
//   - -+            nothing follows, but no hand turns that fast: the + is dropped
//
// A wheel that has just made several false ticks is trusted less, until it has been clean a while.
namespace detent::repair {

class WheelFilter {
 public:
  static constexpr input::Duration longest_hold = std::chrono::milliseconds{120};

  void on_tick(const input::Event& tick, Outcomes& outcomes);
  // Decides on the held ticks, once their time has run out.
  void expire(Outcomes& outcomes);
  void deliver_held(input::MonotonicTime at, Outcomes& outcomes);
  [[nodiscard]] bool is_holding() const { return !held_.empty(); }
  [[nodiscard]] std::optional<input::MonotonicTime> deadline() const;

 private:
  [[nodiscard]] bool is_acting_up() const;
  [[nodiscard]] bool has_turned() const;
  [[nodiscard]] input::Duration turn_time() const { return held_.front().at - last_->at; }
  void deliver(const input::Event& tick, input::MonotonicTime at, Outcomes& outcomes);
  void drop_held(Outcomes& outcomes);

  std::optional<input::Event> last_;  // that was delivered, which gives the direction of travel
  input::Duration pace_{};            // between the last two that were delivered
  int steady_ticks_ = 0;              // delivered in that direction
  bool has_dropped_since_ = false;    // since the last that was delivered
  double recent_glitches_ = 0;        // fades with each tick
  std::vector<input::Event> held_;
};

}  // namespace detent::repair
