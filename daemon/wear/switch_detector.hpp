#pragma once

#include "wear/contact.hpp"

namespace detent::wear {

// Finds unwanted double clicks and broken drags on one mouse button.
class SwitchDetector final : public Detector {
 public:
  explicit SwitchDetector(input::EventType button) : button_{button}, contact_{button} {}

  [[nodiscard]] bool needs(input::EventType type) const override {
    return type == button_ || type == input::EventType::gap;
  }

  void on_event(const input::Event& event, Findings& findings) override {
    if (event.type == button_) {
      contact_.on_change(event.at, event.value != 0, hand_, findings);
    } else if (event.type == input::EventType::gap) {
      // A press that is held now has no known length, so its train is not weighed.
      if (!contact_.is_held()) settle(findings);
      contact_ = Contact{button_};
    }
  }

  void settle(Findings& findings) override { contact_.settle(hand_, findings); }
  [[nodiscard]] DetectorState state() const override { return state_from(hand_.numbers()); }
  void restore(const DetectorState& state) override {
    StateReader numbers{state};
    hand_.restore(numbers);
  }

 private:
  input::EventType button_;
  Contact contact_;
  PressHabits hand_;
};

}  // namespace detent::wear
