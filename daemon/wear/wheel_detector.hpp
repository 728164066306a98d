#pragma once

#include <optional>
#include <vector>

#include "wear/clock_step.hpp"
#include "wear/cut_strokes.hpp"
#include "wear/question_evidence.hpp"
#include "wear/wheel_habits.hpp"
#include "wear/wheel_shapes.hpp"

namespace detent::wear {

// Finds glitches in everyday scrolling. It cuts the wheel's ticks into spells, which a second's
// silence ends, and asks the `HandModel` about a change of direction once a few more ticks are in.
// Ticks around a middle click are not scrolling: the finger nudges the wheel that it presses, and
// a pointing stick scrolls with that button held.
class WheelDetector final : public Detector {
 public:
  void on_event(const input::Event& event, DetectorSink& sink) override;
  void settle(DetectorSink& sink) override;
  [[nodiscard]] bool gets_impossible_values() const override;
  [[nodiscard]] std::vector<Cause> doubts() const override;
  [[nodiscard]] DetectorState state() const override;
  void restore(const DetectorState& state) override;

 private:
  void on_wheel(const input::Event& event, DetectorSink& sink);
  void on_middle(const input::Event& event, DetectorSink& sink);
  [[nodiscard]] bool turns_at(std::size_t index) const {
    return index > 0 && index < spell_.size() && spell_[index].is_up() != spell_[index - 1].is_up();
  }
  void decide_until(std::size_t end, DetectorSink& sink);
  void report_run(std::span<const Estimate> estimates, DetectorSink& sink);

  TickMaker ticks_;
  HandModel hand_;  // has taken the ticks that are decided
  WheelHabits habits_;
  QuestionEvidence question_;
  StrokeLimit alert_evidence_;
  CutStrokes cuts_;
  ClockStep clock_;
  WheelShapes shapes_;
  std::vector<Tick> spell_;  // only its recent end
  std::size_t undecided_ = 0;
  std::size_t steady_ticks_ = 0;  // since the spell began, or last changed direction
  bool has_turned_ = false;       // among the undecided ticks
  bool was_false_ = false;        // the last tick that was decided
  bool is_middle_held_ = false;
  std::optional<input::MonotonicTime> middle_released_at_;
  double impossible_share_ = 0;  // of recent reports
};

}  // namespace detent::wear
