#pragma once

#include <cstdint>
#include <optional>

#include "wear/detector.hpp"

namespace detent::wear {

// A fault or a dismissal, without its time and its events. Repair is tuned by these.
struct ShapeSeen {
  enum class Certainty : std::uint8_t { too_seldom, may_be_habit, sure };

  static ShapeSeen of(const Fault& fault) {
    return {fault.cause(), fault.window,
            fault.needs_owners_word ? Certainty::may_be_habit : Certainty::sure};
  }
  static ShapeSeen of(const Dismissal& dismissal) {
    return {{dismissal.kind, dismissal.key, dismissal.other_key}, dismissal.window};
  }

  Cause cause;
  std::optional<input::Duration> window;
  Certainty certainty = Certainty::too_seldom;
};

}  // namespace detent::wear
