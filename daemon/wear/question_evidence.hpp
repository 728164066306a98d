#pragma once

#include <cmath>

#include "wear/stroke_limit.hpp"

namespace detent::wear {

// Whether a wheel changes direction more often than a hand that is reading turns it. That is wear,
// or a hand that is playing, and only the owner knows which. It is a CUSUM of the log likelihood
// ratio, kept as the ratio itself so that an ordinary tick needs no logarithm.
class QuestionEvidence {
 public:
  static constexpr double odds_to_ask = 3e6;
  static constexpr int ticks_to_forget = 5000;  // as many as close an alert

  void on_tick(input::MonotonicTime at, double likelier_if_worn) {
    constexpr double most_for_a_stroke = 4;
    if (likelier_if_worn > 1) {
      const double evidence = std::log(likelier_if_worn) / most_for_a_stroke;
      if (const double allowed = limit_.allow(at, evidence); allowed < evidence)
        likelier_if_worn = std::exp(most_for_a_stroke * allowed);
    }
    odds = std::clamp(odds * likelier_if_worn, 1.0, odds_to_ask);
    ticks_left = odds == odds_to_ask ? ticks_to_forget : std::max(0, ticks_left - 1);
  }

  [[nodiscard]] bool is_open() const { return ticks_left > 0; }

  double odds = 1;
  int ticks_left = 0;  // for which there is a question

 private:
  StrokeLimit limit_;
};

}  // namespace detent::wear
