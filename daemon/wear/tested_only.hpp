#pragma once

#include <array>

#include "wear/detector.hpp"

namespace detent::wear {

// For a part that has no events of its own: it finds nothing, and keeps a stick's latest score.
class TestedOnly final : public Detector {
 public:
  [[nodiscard]] bool needs(input::EventType /*type*/) const override { return false; }
  void on_event(const input::Event& /*event*/, DetectorSink& /*sink*/) override {}
  void on_test(int score) override { score_ = score; }
  [[nodiscard]] std::optional<int> tested_score() const override { return score_; }

  [[nodiscard]] DetectorState state() const override {
    return score_ ? state_from(std::array{static_cast<double>(*score_)}) : DetectorState{};
  }

  void restore(const DetectorState& state) override {
    if (StateReader numbers{state}; numbers.has_more()) score_ = numbers.take_whole(100);
  }

 private:
  std::optional<int> score_;
};

}  // namespace detent::wear
