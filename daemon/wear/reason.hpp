#pragma once

#include <cstdint>
#include <string_view>

namespace detent::wear {

// Why a detector took something suspicious for a fault, or did not.
enum class Reason : std::uint8_t {
  // A wheel. Where several hold, the first is given.
  jump_back,
  quick_turn,
  quick_round_trip,
  slow_round_trip,
  same_stroke,
  turned_by_hand,
  between_flicks,
  restless_hand,
  caught_spinning,
  long_travel,
  cut_stroke,
  impossible_value,
  // A button or a key.
  echo,
  split_press,
  broken_hold,
  quick_double,
  whole_presses,
  burst,
  by_design,
  same_click,
  rapid_trigger,
  hammered_key,
  too_few_on_key,
  // The shapes of shapes.hpp.
  repeat,
  wrong_start,
  lone_tick,
  long_break,
  hidden_bounce,
  lone_click,
  late_echo,
  together,
  lone_keystroke,
  never_released,
  too_seldom,

  // A connection.
  dropped_off,
  froze,
  // Any part.
  late_link,
};

// A sentence for `detent analyze --explain`, without its capital and full stop.
std::string_view explanation_of(Reason reason);

}  // namespace detent::wear
