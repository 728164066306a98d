#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "wear/health.hpp"
#include "wear/parts.hpp"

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
  bool is_repairable = false;
  bool is_about_pairs = false;  // of keys, of which only one is false
  // The rest is for a fault that everyday use can show.
  Noun noun;                               // "doubled notch"
  std::string_view symptom;                // what the owner notices; {} is the uses for each fault
  Words question;                          // what Detent asks where a hand could do the same
  const FaultSpec* on_all_keys = nullptr;  // other words, for when every key has it a little
  // Null where the part's own detector finds it. This one's reports of use are not counted.
  std::unique_ptr<Detector> (*make_detector)(Part) = nullptr;
};

// The table of faults. Change it only while nothing runs.
std::vector<FaultSpec>& all_faults();

// The faults that this part can have. The first is the one that wear usually brings about.
std::vector<const FaultSpec*> faults_of(Part part);

// Null if that part cannot have that fault.
const FaultSpec* spec_of(Part part, FaultKind fault);

// Null for a part that has no row.
const FaultSpec* usual_fault_of(Part part);

// `in_use` with the latest finding for each kind of fault. The state and the score become the
// worst of all.
Health with_findings(Health in_use, std::span<const Finding> findings);

// Each kind of fault that the part has, by use, by a test or by its owner's word.
std::vector<FaultInUse> known_faults(const Health& health);

// What to call these faults of a part that is judged, when they are counted together.
Noun noun_for(Part part, std::span<const FaultInUse> faults);

// Whether repair can hide any of those.
bool repair_can_help(const Health& health);

// "Q, W"
std::string names_in(const Controls& controls);

}  // namespace detent::wear
