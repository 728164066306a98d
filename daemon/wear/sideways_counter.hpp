#pragma once

#include <cstdlib>

#include "wear/detector.hpp"
#include "wear/notch_counter.hpp"

namespace detent::wear {

// For the sideways wheel, whose wear is not judged: it counts notches, and finds no faults.
class SidewaysCounter final : public Detector {
 public:
  [[nodiscard]] bool needs(input::EventType type) const override {
    return type == input::EventType::hwheel;
  }

  void on_event(const input::Event& event, DetectorSink& sink) override {
    if (event.type != input::EventType::hwheel || !input::is_possible_delta(event.value)) return;
    const std::int32_t notches = notches_.add(event.value);
    if (notches != 0) sink.on_use(event.at, std::abs(notches), notches > 0);
  }

 private:
  NotchCounter notches_;
};

}  // namespace detent::wear
