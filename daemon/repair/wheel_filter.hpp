#pragma once

#include "repair/outcomes.hpp"
#include "repair/plan.hpp"
#include "wear/hand_model.hpp"

namespace detent::repair {

// A report in the direction of travel passes at once. One against it is held while the `HandModel`
// suspects it, and is dropped if the model then takes it for false. The more false ticks a wheel
// has made of late, the less it is trusted.
class WheelFilter {
 public:
  void on_report(const input::Event& report, Strength strength, Outcomes& outcomes);
  // Drops or delivers the held reports, once their time has run out or travel has resumed.
  void decide(input::MonotonicTime at, Outcomes& outcomes);
  void deliver_held(input::MonotonicTime at, Outcomes& outcomes);
  [[nodiscard]] std::optional<input::MonotonicTime> deadline() const {
    if (held_.empty()) return std::nullopt;
    return held_.front().at + std::chrono::milliseconds{120};
  }

 private:
  [[nodiscard]] double chance_held_is_false() const;
  void learn_from(std::size_t ticks);

  bool is_strong_ = false;
  wear::TickMaker tick_maker_;
  wear::HandModel hand_;
  wear::Assumptions assumed_;
  std::vector<wear::Tick> ticks_;  // that the model has yet to take
  // Recent ticks and the false ones among them: at the hand's pace, and right after another tick.
  std::array<std::pair<double, double>, 2> recent_{{{20, 0}, {5, 0}}};
  double chance_last_false_ = 0;
  input::Event travel_;  // the last report that was delivered
  std::vector<input::Event> held_;
};

}  // namespace detent::repair
