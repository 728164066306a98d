#pragma once

#include "wear/button_shapes.hpp"
#include "wear/contact.hpp"

namespace detent::wear {

// Finds unwanted double clicks and broken drags on one mouse button.
class SwitchDetector final : public Detector {
 public:
  explicit SwitchDetector(input::EventType button) : button_{button}, contact_{button} {}

  [[nodiscard]] bool needs(input::EventType type) const override {
    return type == button_ || type == input::EventType::gap;
  }

  void on_event(const input::Event& event, DetectorSink& sink) override {
    if (event.type == button_) {
      contact_.on_change(event.at, event.value != 0, hand_, sink);
      shapes_.on_change(event, sink);
    } else if (event.type == input::EventType::gap) {
      // A press that is held now has no known length, so its train is not weighed.
      if (!contact_.is_held()) settle(sink);
      contact_.forget_presses();
      shapes_.on_gap();
    }
  }

  void settle(DetectorSink& sink) override { contact_.settle(hand_, sink); }
  [[nodiscard]] std::string note() const override { return contact_.multi_click().note(); }
  [[nodiscard]] std::vector<Cause> doubts() const override {
    std::vector<Cause> doubts = shapes_.evidence.doubts();
    if (contact_.multi_click().is_in_doubt()) doubts.push_back({FaultKind::counts_twice});
    return doubts;
  }

  [[nodiscard]] DetectorState state() const override {
    std::vector<double> numbers = hand_.numbers();
    for (const double number : contact_.multi_click().numbers()) numbers.push_back(number);
    return shapes_.evidence.added_to(state_from(numbers));
  }
  void restore(const DetectorState& state) override {
    StateReader numbers{state};
    hand_.restore(numbers);
    contact_.multi_click().restore(numbers);
    shapes_.evidence.restore(state);
  }

 private:
  input::EventType button_;
  Contact contact_;
  PressHabits hand_;
  ButtonShapes shapes_;
};

}  // namespace detent::wear
