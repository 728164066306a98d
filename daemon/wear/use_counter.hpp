#pragma once

#include <cstdlib>

#include "wear/detector.hpp"
#include "wear/notch_counter.hpp"

namespace detent::wear {

// For a part whose wear is not judged: it counts presses or notches, and finds no faults.
class UseCounter final : public Detector {
 public:
  explicit UseCounter(input::EventType type) : type_{type} {}

  void on_event(const input::Event& event, Findings& findings) override {
    if (event.type != type_) return;
    if (input::is_button(type_)) {
      if (event.value == 1) findings.on_use(event.at, 1, false);
    } else if (const std::int32_t notches = notches_.add(event.value); notches != 0) {
      findings.on_use(event.at, std::abs(notches), notches > 0);
    }
  }

 private:
  input::EventType type_;
  NotchCounter notches_;
};

}  // namespace detent::wear
