#pragma once

#include <span>
#include <string_view>

#include "wear/health.hpp"

namespace detent::wear {

// All that there is to say about one fault of one kind of part. In a headline, {part} is the part's
// label and {where} names its device. Words that are left out are those of the part's state.
struct FaultSpec {
  std::string_view of;  // the name of a part, or of a shape for all its parts
  FaultKind fault;
  std::string_view guide;  // the dashboard's guide to the fix
  std::string_view test;   // the kind of test that can show the fault to be gone
  std::string_view headline;
  std::string_view headline_for_many;  // where it names several keys or buttons
  std::string_view meaning;
  std::string_view harmless_step;  // advised first, even under warranty
  std::string_view advice;
  // This much clean everyday use shows that the fault is gone. Without it, no use can.
  std::optional<std::int64_t> disproving_uses;
};

// Null if that part cannot have that fault.
const FaultSpec* spec_of(Part part, FaultKind fault);

// The fault that wear brings about in this part. Null for a part that has no row.
const FaultSpec* usual_fault_of(Part part);

// `in_use` with the faults among `findings` added. The state and the score become the worst of all.
Health with_findings(Health in_use, std::span<const Finding> findings);

}  // namespace detent::wear
