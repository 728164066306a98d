#pragma once

#include "scoring/types.hpp"

namespace detent::scoring {

// The true CPI, from slides along a ruler with a button held, on the device that moved furthest.
Outcome score_ruler(const TestType& type, const Gathered& gathered, bool is_final);

}  // namespace detent::scoring
