#pragma once

#include <array>
#include <span>
#include <vector>

#include "wear/reason.hpp"
#include "wear/ticks.hpp"

namespace detent::wear {

struct Assumptions {
  double false_share = 0;             // of the wheel's ticks
  double bounce_share = false_share;  // the same, of those that come right after another
  double late_share = 0.02;           // of the latter, those that waited in a queue
  double turn_between_flicks = 0.04;  // the chance of it, however short the break
  input::Duration clock_step{};       // how far apart two ticks with one timestamp may be
};

struct Estimate {
  bool is_false = false;  // in the likeliest reading of all the ticks together
  double chance_false = 0;
  double chance_by_hand = 1;             // that the hand made the turn into this tick, if any
  Reason turn = Reason::between_flicks;  // how it could have
};

// The one estimate of whether a wheel's tick is false. Where the direction changes, either the hand
// turned round or the wheel erred, and the pauses say which is likelier. It is a hidden Markov
// model with three kinds of tick: true, false, and one of a run reversed at speed. See
// docs/reference/wear.md.
class HandModel {
 public:
  using Chances = std::array<double, 3>;  // for each kind of tick
  struct Step;
  struct Lesson {
    double likelier_if_worn = 1;  // the tick is, by this factor, than on a sound wheel
    double chance_previous_false = 0;
    bool could_previous_bounce = false;
  };

  // One estimate for each of the ticks that follow those already taken.
  [[nodiscard]] std::vector<Estimate> estimate(std::span<const Tick> ticks,
                                               const Assumptions& assumed) const;
  Lesson take(const Tick& tick, const Assumptions& assumed);

 private:
  Step step_to(const Tick& tick, const Assumptions& assumed);

  Chances belief_{1, 0, 0};  // about the last tick
  Tick last_;
  bool could_bounce_ = false;
  input::Duration pace_ = stroke_pause;
  input::Duration hidden_pause_{};  // the most that a queue can hide, after the last silence
  double spun_notches_ = 0;         // one way, without a break
};

}  // namespace detent::wear
