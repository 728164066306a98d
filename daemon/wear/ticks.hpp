#pragma once

#include <vector>

#include "input/event.hpp"
#include "wear/notch_counter.hpp"

namespace detent::wear {

// The finger lifts between two strokes for at least this long.
inline constexpr input::Duration stroke_pause = std::chrono::milliseconds{200};

// Recorded fingers hardly ever turn round within the first of these, and never within the second.
inline constexpr input::Duration quickest_turn = std::chrono::milliseconds{70};
inline constexpr input::Duration impossible_turn = std::chrono::milliseconds{35};

// There and back again in the time that a finger needs for one turn and a half.
inline constexpr input::Duration impossible_round_trip = std::chrono::milliseconds{120};

// The longest false run reported from worn wheels at an ordinary speed.
inline constexpr std::size_t longest_false_run = 4;

// The ticks on each side of a run that say which way the user meant to go.
inline constexpr std::size_t context_ticks = 6;

// One step of a wheel: whole notches, or a high-resolution wheel's jump back.
struct Tick {
  input::MonotonicTime at;
  double notches = 0;  // positive is up
  bool is_jump = false;

  [[nodiscard]] bool is_up() const { return notches > 0; }
};

// Turns a wheel's reports into ticks. A high-resolution wheel can also step back by less than a
// notch. libinput passes movement on from half a notch, so a jump of that size reaches programs.
//
//   jump       ────────╮╭──────    half a notch or more, in mid-stroke: a tick of its own
//   settling   ────────╮           smaller, slower or at the end of a stroke: no tick
class TickMaker {
 public:
  // Appends the ticks that this report completes. Returns the whole notches among them, signed.
  std::int32_t add(const input::Event& report, std::vector<Tick>& ticks);

 private:
  void look_for_jump(const input::Event& report, std::vector<Tick>& ticks);

  NotchCounter notches_;
  input::Event last_forward_;
  std::int32_t travel_ = 0;  // forward in this stroke, up to a few notches
  // The reports against the stroke since then.
  input::Event back_;
  std::size_t back_reports_ = 0;
};

}  // namespace detent::wear
