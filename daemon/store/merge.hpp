#pragma once

#include "store/decisions.hpp"

// The one rule for combining two histories of a device, whether two entries are merged, an export
// is imported or a backup is restored. It is pure, and applying it twice changes nothing. The
// counts themselves are combined by source; see source_counts.hpp.
namespace detent::store {

struct DeviceState {
  Device device;
  wear::JudgeMemories judges;
  std::vector<Alert> alerts;
  std::vector<Note> notes;
  Decisions decisions;
  std::map<wear::Part, input::UtcTime> faults_until;  // the end of the last hour or day with one
};

struct Merged {
  // Our alerts and notes keep their places, and new ones follow. Which alerts are open is
  // decided afterwards, as after any change.
  DeviceState state;
  std::vector<std::size_t> places_of_their_alerts;
};

// `new_use` is what they have counted of each part and we have not.
Merged merge(DeviceState ours, DeviceState theirs,
             const std::map<wear::Part, wear::Tally>& new_use);

// What the owner set for the entry that `kept` becomes when it takes over `gone`. It keeps its name
// and whether it is muted, and its warranty unless only the other has a whole one. What was ignored
// stays so.
Device merged_entry(Device kept, const Device& gone);

}  // namespace detent::store
