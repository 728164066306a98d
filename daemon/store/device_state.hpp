#pragma once

#include "store/merge.hpp"
#include "store/source_counts.hpp"

// Loads and saves what the rules of merge.hpp and take_back.hpp work on, within the caller's
// transaction.
namespace detent::store {

// Finds when each part's last fault was. Hours are kept for less long than days, but tell more.
class FaultTimes {
 public:
  void add(const SlotCounts& row);
  [[nodiscard]] std::map<wear::Part, input::UtcTime> ends() const;

 private:
  std::map<wear::Part, std::int64_t> hours_;
  std::map<wear::Part, std::int64_t> days_;
};

Device load_device(Database& db, DeviceId id);
DeviceState load_state(Database& db, const Device& device);
void save_state(Database& db, const DeviceState& state);

// Brings a retired entry back into use.
void restore_entry(Database& db, DeviceId device, input::UtcTime now);

// Deletes an entry of the device's log, and undoes what it did.
void take_back_note(Database& db, DeviceId device, NoteId note, input::UtcTime now);

}  // namespace detent::store
