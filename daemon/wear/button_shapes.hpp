#pragma once

#include <optional>

#include "wear/shape_evidence.hpp"
#include "wear/shapes.hpp"

namespace detent::wear {

// Looks through one button's presses for long breaks, for clicks that no finger made, and for
// bounces that `Contact` excuses one by one:
//
//   8/8/80                as the contact closes, which a late link explains
//   80/5/5/5/5/5/5/5/5    so many that they pass for drag clicking
class ButtonShapes {
 public:
  void on_change(const input::Event& event, DetectorSink& sink);
  // What came before is unknown.
  void on_gap();

  ShapeEvidence evidence;

 private:
  void look_for_lone_click(input::MonotonicTime next_press, DetectorSink& sink);
  void look_for_break(const PressPair& pair, DetectorSink& sink);
  void look_for_bounce(const PressPair& pair, DetectorSink& sink);
  // The last press and the one before it, where the gap between them is false.
  [[nodiscard]] Fault false_gap(Reason shape) const;

  input::EventType button_{};
  std::optional<Press> earlier_;
  std::optional<Press> last_;
  input::Duration pause_before_earlier_{};
  std::optional<int> bounces_;  // in a row since a whole press
};

}  // namespace detent::wear
