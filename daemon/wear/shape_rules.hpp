#pragma once

#include <cstdint>
#include <span>

#include "wear/fault_kind.hpp"
#include "wear/reason.hpp"

namespace detent::wear {

// How much some events look like a fault's shape. A near miss is what a hand or a link makes as
// well, if it is they that make the shape.
enum class Likeness : std::uint8_t { near_miss, faint, plain };

// What is judged on its own.
enum class Scope : std::uint8_t { part, key, pair_of_keys };

// How much oftener than by hand a shape must come before Detent says anything.
struct ShapeRule {
  Reason shape;
  FaultKind kind;
  Scope scope = Scope::part;
  Likeness least = Likeness::plain;  // anything less is a near miss to this rule
  double allowed_share = 0;          // of the chances to make the shape
  double allowed_per_near_miss = 0;
  double excess_to_ask = 0;  // over what is allowed
  bool can_alert = false;    // at twice that excess, if near misses are rare
  int chances_to_forget = 500;
};

std::span<const ShapeRule> shape_rules();

}  // namespace detent::wear
