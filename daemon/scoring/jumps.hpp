#pragma once

#include <optional>
#include <vector>

#include "input/time.hpp"
#include "scoring/point.hpp"

namespace detent::scoring {

// A stick, or a trigger, whose place has only an x.
struct Move {
  input::MonotonicTime at;
  Point place;
};

// Counts the times that a stick or a trigger leaps away and is back at once, which no finger can
// do, and takes them out of its moves, so that they pass for no push and no pull:
//
//   jump    ____╱╲____
//   swing   ▔▔▔╲╱╲____     no jump: a spring swings only just after a fall
class JumpFilter {
 public:
  // `pass_on` gets each move that is no part of a jump, in order, but perhaps only in a later call.
  void on_move(const Move& move, const auto& pass_on) {
    if (!held_.empty() && move.at - held_.front().at > longest_jump) finish(pass_on);
    if (held_.empty()) {
      if (!begins_leap(move)) return let_through(move, pass_on);
    } else if (move.at > held_.front().at && distance(move.place, *place_) < shortest_leap / 2) {
      ++jumps_;
      held_.clear();
      return let_through(move, pass_on);
    }
    held_.push_back(move);
    if (held_.size() == most_held) finish(pass_on);
  }

  // Passes on what it has held back.
  void finish(const auto& pass_on) {
    for (const Move& move : held_) let_through(move, pass_on);
    held_.clear();
  }

  [[nodiscard]] std::int64_t jumps() const { return jumps_; }

 private:
  // A browser shows a jump for one frame.
  static constexpr std::chrono::milliseconds longest_jump{20};
  static constexpr std::chrono::milliseconds longest_swinging{100};
  static constexpr double shortest_leap = 0.15;
  static constexpr std::size_t most_held = 256;

  [[nodiscard]] bool is_leap(const Move& move) const {
    return place_ && distance(move.place, *place_) >= shortest_leap;
  }
  [[nodiscard]] bool begins_leap(const Move& move) const {
    return is_leap(move) && (!leapt_at_ || move.at - *leapt_at_ > longest_swinging);
  }
  void let_through(const Move& move, const auto& pass_on) {
    if (is_leap(move)) leapt_at_ = move.at;
    place_ = move.place;
    pass_on(move);
  }

  std::optional<Point> place_;  // that was last passed on
  std::optional<input::MonotonicTime> leapt_at_;
  std::vector<Move> held_;
  std::int64_t jumps_ = 0;
};

}  // namespace detent::scoring
