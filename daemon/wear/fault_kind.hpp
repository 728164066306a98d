#pragma once

#include "input/key.hpp"
#include "wear/open_name.hpp"

namespace detent::wear {

// What is wrong with a part. `faults.cpp` has a row for each kind that each part can have. The
// names here are only those that several files need.
struct FaultKind : OpenName<FaultKind> {
  static const FaultKind jumps, counts_twice, dead, one_way, stuck, drifts, falls_short, drops_out;

  constexpr FaultKind() = default;
  constexpr explicit FaultKind(std::string_view name) : OpenName{name} {}

  [[nodiscard]] constexpr bool is_given() const { return !name().empty(); }
};

inline constexpr FaultKind FaultKind::jumps{"jumps"}, FaultKind::counts_twice{"counts_twice"},
    FaultKind::dead{"dead"}, FaultKind::one_way{"one_way"}, FaultKind::stuck{"stuck"},
    FaultKind::drifts{"drifts"}, FaultKind::falls_short{"falls_short"},
    FaultKind::drops_out{"drops_out"};

// A kind of fault and, on a keyboard, the key or the pair of keys that has it.
struct Cause {
  FaultKind kind;
  input::KeyCode key = 0;
  input::KeyCode other_key = 0;

  auto operator<=>(const Cause&) const = default;
};

}  // namespace detent::wear
