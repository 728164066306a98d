#pragma once

#include "wear/detector.hpp"

namespace detent::wear {

// The fault of a connection: `Reason::dropped_off` or `Reason::froze`. Its evidence is its start
// and its end, whose value is 1 for a freeze. One that `may_be_hand` can lead only to a question.
inline Fault interruption(Reason reason, input::MonotonicTime began, input::Duration length,
                          bool may_be_hand) {
  const std::int32_t value = reason == Reason::froze ? 1 : 0;
  return {.at = began,
          .reason = reason,
          .certain = !may_be_hand,
          .weight = may_be_hand ? 0.0 : 1.0,
          .evidence = {.events = {{began, input::EventType::gap, value},
                                  {began + length, input::EventType::gap, value}},
                       .false_count = 2}};
}

}  // namespace detent::wear
