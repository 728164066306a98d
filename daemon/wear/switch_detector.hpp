#pragma once

#include <algorithm>

#include "wear/contact.hpp"

namespace detent::wear {

// Finds unwanted double clicks and broken drags on one mouse button.
class SwitchDetector final : public Detector {
 public:
  explicit SwitchDetector(input::EventType button) : button_{button}, contact_{button} {}

  void on_event(const input::Event& event, Findings& findings) override {
    if (event.type == button_) {
      contact_.on_change(event.at, event.value != 0, habit_, findings);
    } else if (event.type == input::EventType::gap) {
      // A press that is held now has no known length, so its train is not weighed.
      if (!contact_.is_held()) settle(findings);
      contact_ = Contact{button_};
    }
  }

  void settle(Findings& findings) override { contact_.settle(habit_, findings); }
  [[nodiscard]] Habits habits() const override { return {1.0 * habit_.presses_to_distrust_link}; }
  void restore(const Habits& habits) override {
    habit_.presses_to_distrust_link =
        habits[0] > 0 ? static_cast<int>(std::min(habits[0], 1e6)) : 0;
  }

 private:
  input::EventType button_;
  Contact contact_;
  Clicking habit_;
};

}  // namespace detent::wear
