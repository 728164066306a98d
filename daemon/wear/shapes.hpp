#pragma once

#include <algorithm>
#include <chrono>
#include <span>

#include "input/key.hpp"
#include "wear/press.hpp"
#include "wear/ticks.hpp"

namespace detent::wear {

// The shapes that faults leave in a part's events. Everyday use, the tests and repair all go by
// these. A hand makes each of them now and then, so in everyday use one proves nothing. Times are
// in ms, and those of presses are held / let go / held:
//
//   repeat        −      −−      −        a notch counts twice
//   wrong start   (rest)  +  −  −  −      a stroke's first tick goes the wrong way
//   long break    900/110/900             a drag lets go
//   late echo     90/80/30                a key types twice, too late for a bounce
//   together      two keys within 3       one key brings another
//   blip          a press of under 25     a button or key acts by itself

// No finger moves a wheel on by a notch within the first of these, except in a fast spin. A mouse
// that reports 125 times a second, or over Bluetooth, can stretch a repeat to the second.
inline constexpr input::Duration quickest_notch{6'500};
inline constexpr input::Duration longest_repeat{17'000};

// The least pause on each side of two ticks, `gap` apart, that sets them apart from a fast spin.
constexpr input::Duration pause_around_repeat(input::Duration gap) {
  return std::max<input::Duration>(std::chrono::milliseconds{20}, 4 * gap);
}

// For two ticks that go the same way, with the pauses before and after them.
constexpr bool is_repeat(input::Duration before, input::Duration gap, input::Duration after) {
  return gap <= longest_repeat && std::min(before, after) >= pause_around_repeat(gap);
}

inline constexpr input::Duration rest_before_start = std::chrono::milliseconds{800};
inline constexpr input::Duration longest_gap_in_start = std::chrono::milliseconds{300};
inline constexpr std::size_t ticks_in_start = 3;

// `ticks` begin after a rest. Whether they are a stroke that shows which way the hand meant to go.
inline bool is_start(std::span<const Tick> ticks) {
  if (ticks.size() < 2 || ticks[1].at - ticks[0].at > longest_gap_in_start) return false;
  if (ticks.size() >= ticks_in_start && ticks[2].at - ticks[1].at <= longest_gap_in_start)
    return ticks[1].is_up() == ticks[2].is_up();
  return ticks[1].at - ticks[0].at <= stroke_pause;
}

inline bool is_wrong_start(std::span<const Tick> ticks) {
  return is_start(ticks) && ticks[0].is_up() != ticks[1].is_up();
}

inline constexpr input::Duration shortest_hold = std::chrono::milliseconds{400};
inline constexpr input::Duration shortest_rest_of_hold = std::chrono::milliseconds{300};
inline constexpr input::Duration longest_break_in_hold = std::chrono::milliseconds{160};

constexpr bool is_long_break(const PressPair& pair) {
  return pair.first >= shortest_hold && pair.gap <= longest_break_in_hold &&
         pair.second >= shortest_rest_of_hold;
}

inline constexpr input::Duration latest_echo = std::chrono::milliseconds{150};
inline constexpr input::Duration longest_late_echo = std::chrono::milliseconds{45};

constexpr bool is_late_echo(const PressPair& pair, input::Duration usual_press) {
  return pair.gap <= latest_echo && pair.second <= longest_late_echo &&
         pair.second < std::max(usual_press, pair.first) / 2 && pair.second < pair.first * 3 / 4;
}

inline constexpr input::Duration one_instant{3'500};
// A keyboard that reports 125 times a second may put the two keys into two reports.
inline constexpr input::Duration next_report{9'000};

inline bool left_together(const Press& one, const Press& other) {
  return one.up && other.up && std::chrono::abs(*one.up - *other.up) <= next_report;
}

// For the presses of two keys. Fingers that land together seldom lift together too.
inline bool came_together(const Press& one, const Press& other) {
  const input::Duration apart = std::chrono::abs(one.down - other.down);
  return apart <= (left_together(one, other) ? next_report : one_instant);
}

// With nothing else this near, a blip is no part of a click or a word.
inline constexpr input::Duration quiet_around_blip = std::chrono::milliseconds{1500};

constexpr bool is_blip(input::Duration press) { return press < std::chrono::milliseconds{25}; }

// Ctrl, Shift, Alt and Meta, on either side.
constexpr bool is_modifier(input::KeyCode key) {
  return key == 29 || key == 97 || key == 42 || key == 54 || key == 56 || key == 100 ||
         key == 125 || key == 126;
}

}  // namespace detent::wear
