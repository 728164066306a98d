#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "wear/detector.hpp"
#include "wear/health.hpp"
#include "wear/judge.hpp"

namespace detent::wear {

// What a state means for one kind of part, in the words that every screen uses.
struct Verdict {
  std::string_view headline;
  std::string_view meaning;
  std::string_view advice;
};

struct Judging {
  Boundaries boundaries;
  std::string_view faults;          // "glitches"
  std::array<Verdict, 5> verdicts;  // learning to failing
};

// A kind of wear is a detector, a row of this, and a view.
struct PartSpec {
  Part part;
  std::string_view label;  // "Scroll wheel"
  std::string_view uses;   // "notches"
  std::unique_ptr<Detector> (*make_detector)();
  const Judging* judging;  // null where uses are only counted
};

// In the order of `Part`.
std::span<const PartSpec> all_parts();
const PartSpec& spec_of(Part part);

Verdict verdict_for(Part part, State state);

inline constexpr std::string_view warranty_advice =
    "If it is under warranty, claim first: liquids and opening the mouse can void it.";

}  // namespace detent::wear
