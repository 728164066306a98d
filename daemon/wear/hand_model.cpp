#include "wear/hand_model.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "wear/link.hpp"

namespace detent::wear {

using namespace std::chrono_literals;
using input::Duration;
using Chances = HandModel::Chances;

struct HandModel::Step {
  Reason turn{};
  double if_sound = 0;            // the chance of the tick's direction on a sound wheel
  std::array<Chances, 3> chance;  // of that direction and each kind, after each kind of tick
  Chances fit{};                  // how well each kind of this tick fits the later ones

  [[nodiscard]] Chances after(const Chances& before) const {
    const auto into = [&](std::size_t to) {
      return before[0] * chance[0][to] + before[1] * chance[1][to] + before[2] * chance[2][to];
    };
    return {into(0), into(1), into(2)};
  }
};

namespace {

constexpr Duration longest_pause_in_run = 300ms;

// How often people who were reading turned the wheel round, by the longest pause before the tick.
constexpr std::array<Duration, 9> pauses{impossible_turn, quickest_turn, 140ms, 280ms, 400ms,
                                         600ms,           850ms,         2s,    10s};
constexpr std::array turn_shares{1e-5, 0.0007, 0.009, 0.018, 0.035, 0.086, 0.14, 0.23, 0.33, 0.5};

// Counting is quicker than a search, whose branches the processor cannot foresee.
double chance_of_turn(Duration pause) {
  std::size_t shorter = 0;
#pragma GCC unroll 9
  for (const Duration longest : pauses) shorter += longest < pause ? 1 : 0;
  return turn_shares.at(shorter);
}

struct Turn {
  void allow(Reason how, double least) {
    if (least > chance) *this = {how, least};
  }

  Reason reason{};
  double chance = 0;
};

double dot(const Chances& a, const Chances& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

double sum(const Chances& a) { return a[0] + a[1] + a[2]; }

// Only the ratios of the three matter. Dividing by their sum at each tick would be slow, so they
// are left to shrink, and are scaled up long before a product of two could underflow.
Chances in_range(const Chances& a) {
  constexpr double scale = 1e60;
  if (sum(a) > 1 / scale) [[likely]]
    return a;
  return {a[0] * scale, a[1] * scale, a[2] * scale};
}

// By Bayes' rule, given how well each kind fits what else is known.
std::size_t likeliest(const Chances& prior, const Chances& fit) {
  const double if_false = prior[1] * fit[1];
  const double if_at_speed = prior[2] * fit[2];
  if (prior[0] * fit[0] >= std::max(if_false, if_at_speed)) return 0;
  return if_false >= if_at_speed ? 1 : 2;
}

}  // namespace

HandModel::Step HandModel::step_to(const Tick& tick, const Assumptions& assumed) {
  if (tick.at < last_.at || tick.at - last_.at > pauses.back()) *this = {};
  const Duration gap = tick.at == last_.at ? assumed.clock_step : tick.at - last_.at;
  const Duration pause = last_.notches == 0 ? Duration::max() : gap;
  const bool is_quick = pause <= impossible_turn;
  const bool is_coasting = spun_notches_ >= 16;  // more than a finger can reach in one flick
  could_bounce_ = pause <= slowest_interval + link_jitter;

  Turn turn{is_quick ? Reason::quick_turn : Reason::turned_by_hand, chance_of_turn(pause)};
  if (could_bounce_)
    turn.allow(Reason::late_link, assumed.late_share * chance_of_turn(hidden_pause_));
  if (pause > std::max(quickest_turn, pace_ * 5 / 2))
    turn.allow(Reason::between_flicks, assumed.turn_between_flicks);
  if (is_coasting) turn.allow(Reason::caught_spinning, 0.05);
  // Worn wheels were seen to put up to three notches into a false tick.
  if (std::abs(tick.notches) > 6 || std::abs(last_.notches) > 6)
    turn.allow(Reason::long_travel, 0.05);

  // A tick that is false after a true one, or true after a false one, changes the direction by
  // itself. The hand must have made any other change.
  const bool turns = tick.is_up() != last_.is_up();
  const double alike = turns ? turn.chance : 1 - turn.chance;
  const auto onward = [at_speed = is_quick ? 0.15 : 0](double is_false, double if_true) {
    const double all_false = is_false * (1 - if_true);
    return Chances{(1 - is_false) * if_true, all_false * (1 - at_speed), all_false * at_speed};
  };
  double share = could_bounce_ ? assumed.bounce_share : assumed.false_share;
  if (tick.is_jump) std::tie(share, turn.reason) = std::pair{0.999, Reason::jump_back};
  // Seven false runs in ten are one tick long, but one at speed goes on until the wheel slows.
  const double again = pause <= longest_pause_in_run ? std::max(share, 0.25) : share;
  const double stays = 0.97 * (1 - share);
  const Chances after_run_at_speed = pause <= quickest_turn
                                         ? Chances{(1 - stays) * (1 - alike), 0, stays * alike}
                                         : onward(share, 1 - alike);

  if (turns || pause > (is_coasting ? longest_pause_in_run : 80ms)) spun_notches_ = 0;
  spun_notches_ += std::abs(tick.notches);
  if (!turns && pause <= longest_pause_in_run) pace_ = (pace_ + pause) / 2;
  hidden_pause_ = could_bounce_ ? hidden_pause_ - pause : std::min<Duration>(pause, 400ms);
  last_ = tick;
  return {turn.reason, alike, {onward(share, alike), onward(again, 1 - alike), after_run_at_speed}};
}

[[gnu::flatten]] HandModel::Lesson HandModel::take(const Tick& tick, const Assumptions& assumed) {
  const bool could_previous_bounce = could_bounce_;
  const Step step = step_to(tick, assumed);
  const Chances before = belief_;
  const Chances next = step.after(before);
  belief_ = in_range(next);
  return {sum(next) / (sum(before) * step.if_sound),
          1 - before[0] * sum(step.chance[0]) / sum(next), could_previous_bounce};
}

// This is the forward-backward algorithm.
[[gnu::flatten]] std::vector<Estimate> HandModel::estimate(std::span<const Tick> ticks,
                                                           const Assumptions& assumed) const {
  HandModel ahead = *this;
  std::vector<Step> steps;
  steps.reserve(ticks.size());
  for (const Tick& tick : ticks) steps.push_back(ahead.step_to(tick, assumed));

  Chances fit{1, 1, 1};
  for (std::size_t i = steps.size(); i-- > 0;) {
    steps[i].fit = fit;
    const auto& [a, b, c] = steps[i].chance;
    fit = in_range({dot(a, fit), dot(b, fit), dot(c, fit)});
  }
  std::vector<Estimate> estimates;
  estimates.reserve(steps.size());
  Chances belief = belief_;
  std::size_t kind = likeliest(belief, fit);
  for (const Step& step : steps) {
    kind = likeliest(step.chance.at(kind), step.fit);
    const Chances next = step.after(belief);
    const double scale = 1 / dot(next, step.fit);
    const auto& [a, b, c] = step.chance;
    const auto [if_true, if_false, if_at_speed] = step.fit;
    // The hand made any turn between two true ticks, or between two false ones.
    const double by_hand = belief[0] * a[0] * if_true +
                           belief[1] * (b[1] * if_false + b[2] * if_at_speed) +
                           belief[2] * (c[1] * if_false + c[2] * if_at_speed);
    estimates.push_back({kind != 0, 1 - next[0] * if_true * scale, by_hand * scale, step.turn});
    belief = in_range(next);
  }
  return estimates;
}

}  // namespace detent::wear
