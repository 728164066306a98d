#include "wear/press_habits.hpp"

#include <algorithm>
#include <cmath>

namespace detent::wear {
namespace {

using namespace std::chrono_literals;

// Shorter presses were squeezed by the link, and longer ones are drags.
constexpr input::Duration shortest_click = 16ms;
constexpr input::Duration longest_click = 250ms;
constexpr int press_memory = 32;

constexpr input::Duration burst_memory = 30s;
constexpr int burst_memory_presses = 200;

}  // namespace

void PressHabits::on_any_press() {
  link_.on_any_press();
  presses_to_expect_bursts_ = std::max(0, presses_to_expect_bursts_ - 1);
}

// The usual press is a geometric mean of about the last 32.
void PressHabits::on_lone_press(input::Duration length) {
  link_.on_lone_press(length);
  if (length < shortest_click || length > longest_click) return;
  presses_learnt_ = std::min(presses_learnt_ + 1, press_memory);
  set_usual_press(usual_press_ms_ *
                  std::pow(input::to_ms(length) / usual_press_ms_, 1.0 / (presses_learnt_ + 1)));
}

void PressHabits::on_burst(input::MonotonicTime at, bool looks_like_chatter) {
  burst_at_ = at;
  if (looks_like_chatter) presses_to_expect_bursts_ = burst_memory_presses;
}

void PressHabits::set_usual_press(double ms) {
  usual_press_ms_ = ms;
  usual_press_ = std::chrono::duration_cast<input::Duration>(ms * 1.0ms);
}

bool PressHabits::follows_burst(input::MonotonicTime at) const {
  return presses_to_expect_bursts_ > 0 || (burst_at_ && at - *burst_at_ < burst_memory);
}

PressHabits PressHabits::without_hand() const {
  PressHabits fresh;
  fresh.link_ = link_;
  return fresh;
}

std::vector<double> PressHabits::numbers() const {
  return {1.0 * link_.presses_to_distrust, input::to_ms(link_.interval), usual_press_ms_,
          1.0 * presses_learnt_, 1.0 * presses_to_expect_bursts_};
}

void PressHabits::restore(StateReader& state) {
  constexpr int most = 1000;
  link_.presses_to_distrust = state.take_whole(most);
  link_.interval = std::chrono::round<input::Duration>(state.take(most) * 1.0ms);
  set_usual_press(std::max(state.take(most, fast_press_ms), input::to_ms(shortest_click)));
  presses_learnt_ = state.take_whole(press_memory);
  presses_to_expect_bursts_ = state.take_whole(burst_memory_presses);
}

}  // namespace detent::wear
