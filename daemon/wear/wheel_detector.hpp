#pragma once

#include <optional>
#include <vector>

#include "wear/detector.hpp"
#include "wear/notch_counter.hpp"
#include "wear/reversal.hpp"

namespace detent::wear {

// Finds glitches in everyday scrolling. It cuts the wheel's ticks into spells, which a second's
// silence ends, and those into runs; `suspect` weighs each run once the ticks after it are in.
// Ticks around a middle click are not scrolling: the finger nudges the wheel that it presses, and
// a pointing stick scrolls with that button held.
class WheelDetector final : public Detector {
 public:
  void on_event(const input::Event& event, Findings& findings) override;
  void settle(Findings& findings) override;
  [[nodiscard]] Habits habits() const override { return {turn_share_, is_reading_ ? 1.0 : 0.0}; }
  void restore(const Habits& habits) override {
    turn_share_ = habits[0];
    is_reading_ = habits[1] != 0;
  }

 private:
  void on_wheel(const input::Event& event, Findings& findings);
  void on_middle(const input::Event& event, Findings& findings);
  void decide_runs(bool spell_is_over, Findings& findings);
  void decide(Run run, Findings& findings);
  [[nodiscard]] Fault fault_for(Run run, Suspicion suspicion) const;
  void follow_hand(Run run, bool turned);

  NotchCounter notches_;
  std::vector<Tick> spell_;  // only its recent end
  std::size_t undecided_ = 0;
  bool after_glitch_ = false;
  std::optional<std::size_t> ticks_since_glitch_;

  bool middle_is_down_ = false;
  std::optional<input::MonotonicTime> middle_released_at_;

  double turn_share_ = 0;  // of recent ticks, those on which the hand turned round
  int unbroken_notches_ = 0;
  std::size_t steady_ticks_ = 0;  // one way, within the spell
  bool is_reading_ = false;
};

}  // namespace detent::wear
