#pragma once

#include "wear/detector.hpp"

namespace detent::wear {

// The fault of a connection: `Reason::dropped_off` or `Reason::froze`. Its evidence is its start
// and its end, whose value is 1 for a freeze.
inline Fault interruption(Reason reason, input::MonotonicTime began, input::Duration length) {
  const std::int32_t value = reason == Reason::froze ? 1 : 0;
  return {.at = began,
          .reason = reason,
          .certain = true,
          .weight = 1,
          .evidence = {.events = {{began, input::EventType::gap, value},
                                  {began + length, input::EventType::gap, value}},
                       .false_count = 2}};
}

}  // namespace detent::wear
