#pragma once

#include <array>
#include <optional>

#include "scoring/jumps.hpp"

namespace detent::scoring {

inline constexpr std::size_t rim_sectors = 32;

// In percent. A stick that cannot go this far to one side is faulty.
inline constexpr double shortest_reach = 85;

// Distances are in percent of the full travel from the centre.
struct Reach {
  std::array<double, 4> sides{};          // left, right, up and down
  std::array<double, rim_sectors> rim{};  // the furthest reach, clockwise from the right
  // 1 after two whole turns, once each side has been reached or has shown that it cannot be.
  double progress = 0;
  std::optional<double> circularity_error;
  bool has_square_gate = false;
  std::optional<double> stops_at;  // on its worst side, if that is short of the rim
};

// How far a stick goes. A thumb may stop short too, but only a fault stops the stick in the same
// place every time.
class ReachTracker {
 public:
  void on_move(const Move& move);

  enum class Asked : std::uint8_t {
    nothing,
    to_turn,                 // round the rim
    and_it_goes_no_further,  // by the user's word
  };
  // A side counts only where the stick went well beyond `rests_within` percent of the centre.
  [[nodiscard]] Reach finish(input::MonotonicTime end, Asked asked, double rests_within);

 private:
  struct Side {
    void follow(input::MonotonicTime at, double out, double aside);
    void end_approach(input::MonotonicTime at);
    [[nodiscard]] bool is_stopped(int fewest_approaches) const;

    double furthest = 0;
    std::optional<input::MonotonicTime> approached_at;
    double peak = 0;                        // of that approach
    std::array<std::int64_t, 101> peaks{};  // how many approaches ended at each percent
  };

  std::array<Side, 4> sides_;
  std::array<double, rim_sectors> rim_{};
  std::optional<double> angle_;
  double turned_ = 0;
};

}  // namespace detent::scoring
