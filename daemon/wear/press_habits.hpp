#pragma once

#include <optional>
#include <vector>

#include "wear/detector_state.hpp"
#include "wear/link.hpp"

namespace detent::wear {

// What has been learnt about how a hand presses one button, or a keyboard's keys.
class PressHabits {
 public:
  void on_any_press();
  // A press with no other near it, so chatter has not cut it short.
  void on_lone_press(input::Duration length);
  // A burst that `looks_like_chatter` is remembered for longer.
  void on_burst(input::MonotonicTime at, bool looks_like_chatter);

  [[nodiscard]] input::Duration usual_press() const { return usual_press_; }
  [[nodiscard]] bool follows_burst(input::MonotonicTime at) const;
  [[nodiscard]] bool is_late(const PressPair& pair) { return link_.is_late(pair, usual_press()); }

  // What it knows of the link, and nothing of the hand.
  [[nodiscard]] PressHabits without_hand() const;
  [[nodiscard]] std::vector<double> numbers() const;
  void restore(StateReader& state);

 private:
  void set_usual_press(double ms);

  // Until it has been seen, a hand is taken to be a fast one, which raises fewer suspicions.
  static constexpr double fast_press_ms = 60;

  Link link_;
  double usual_press_ms_ = fast_press_ms;
  input::Duration usual_press_ = std::chrono::milliseconds{static_cast<int>(fast_press_ms)};
  int presses_learnt_ = 0;
  std::optional<input::MonotonicTime> burst_at_;
  int presses_to_expect_bursts_ = 0;
};

}  // namespace detent::wear
