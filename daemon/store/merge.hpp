#pragma once

#include "store/alerts.hpp"
#include "store/devices.hpp"
#include "store/notes.hpp"

// The one rule for combining two histories of a device, whether two entries are merged, an export
// is imported or a backup is restored. It is pure, and applying it twice changes nothing. The
// counts themselves are combined by source; see source_counts.hpp.
namespace detent::store {

struct DeviceState {
  Device device;
  wear::JudgeMemories judges;
  std::vector<Alert> alerts;
  std::vector<Note> notes;
};

struct Merged {
  // Our alerts and notes keep their places, and new ones follow. An alert that neither side had has
  // the id 0.
  DeviceState state;
  std::vector<std::size_t> places_of_their_alerts;
};

// `new_use` is what they have counted of each part and we have not.
Merged merge(DeviceState ours, const DeviceState& theirs,
             const std::map<wear::Part, wear::Tally>& new_use, input::UtcTime now);

}  // namespace detent::store
