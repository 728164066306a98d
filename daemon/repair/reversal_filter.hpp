#pragma once

#include <deque>

#include "repair/plan.hpp"
#include "wear/hand_model.hpp"

namespace detent::repair {

// A report in the direction of travel passes at once. One against it is held while the `HandModel`
// suspects it, and is dropped if the model then takes it for false. The more false ticks a wheel
// has made of late, the less it is trusted.
//
// A hand that picks weapons in a game turns round as often as it goes on, which no worn wheel does
// for long. While that lasts, a turn that a hand can make passes, except at the strong strength.
class ReversalFilter {
 public:
  void on_report(const input::Event& report, Strength strength);
  // Decides on the held reports, as it does when travel resumes.
  void decide();
  void drop_held();
  // Without learning, it goes on trusting the wheel as much as it does now.
  void set_learning(bool is_on) { is_learning_ = is_on; }
  // Whether the next report passes, once that is decided. Each has one decision, in their order.
  [[nodiscard]] std::optional<bool> take_decision();
  [[nodiscard]] std::optional<input::MonotonicTime> deadline() const {
    if (held_.empty()) return std::nullopt;
    return held_.front().at + std::chrono::milliseconds{120};
  }

 private:
  [[nodiscard]] double chance_held_is_false() const;
  void pass_held();
  void learn_from(std::size_t ticks);
  void look_for_play(const wear::Tick& tick);
  [[nodiscard]] bool is_playing() const;

  bool is_strong_ = false;
  bool is_learning_ = true;
  wear::TickMaker tick_maker_;
  wear::HandModel hand_;
  wear::Assumptions assumed_;
  std::vector<wear::Tick> ticks_;  // that the model has yet to take
  // Recent ticks and the false ones among them: at the hand's pace, and right after another tick.
  std::array<std::pair<double, double>, 2> recent_{{{20, 0}, {5, 0}}};
  double chance_last_false_ = 0;
  wear::Tick last_tick_{long_ago};
  int ticks_one_way_ = 0;
  int evidence_of_play_ = 0;
  input::Event travel_;  // the last report that was delivered
  std::vector<input::Event> held_;
  std::deque<bool> decisions_;
};

}  // namespace detent::repair
