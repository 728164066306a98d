#pragma once

#include "wear/detector.hpp"

namespace detent::wear {

// A connection has no events, and is told of its interruptions. Those that a hand could have made
// are no evidence of a fault. When there are as many of them as would raise an alert, it asks.
class ConnectionDetector final : public Detector {
 public:
  [[nodiscard]] bool needs(input::EventType /*type*/) const override { return false; }
  void on_event(const input::Event& /*event*/, DetectorSink& /*sink*/) override {}
  void on_told_of_use(input::MonotonicTime at, DetectorSink& sink) override;
  void on_told_of_fault(const Fault& fault, DetectorSink& sink) override;
  [[nodiscard]] std::vector<Cause> doubts() const override;

  [[nodiscard]] DetectorState state() const override;
  void restore(const DetectorState& state) override;

 private:
  double excess_ = 0;  // of doubtful interruptions, over what a healthy connection may have
  bool has_doubt_ = false;
};

}  // namespace detent::wear
