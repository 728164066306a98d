#pragma once

#include "scoring/types.hpp"

// The scorers of the tests that were made for the check-up. `types.cpp` has their rows.
namespace detent::scoring {

// A wheel test of two stages, with nothing to count.
inline bool goes_down_and_up(const TestType& type) {
  return type.variant == "both_ways" || type.variant == "short";
}

Outcome score_button_step(const TestType& type, const Gathered& gathered, bool is_final);
Outcome score_key_step(const TestType& type, const Gathered& gathered, bool is_final);
Outcome score_rollover(const TestType& type, const Gathered& gathered, bool is_final);
Outcome score_controller_test(const TestType& type, const Gathered& gathered, bool is_final);

}  // namespace detent::scoring
