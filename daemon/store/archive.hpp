#pragma once

#include <functional>

#include "store/batteries.hpp"
#include "store/decisions.hpp"
#include "store/evidence.hpp"
#include "store/repairs.hpp"
#include "store/resting_places.hpp"
#include "store/source_counts.hpp"

// All history but the raw events, on its way out of a database. Its long lists are read only as
// they are walked, so that a history of any length takes little memory. Its ids mean nothing
// elsewhere.
namespace detent::store {

// Calls its argument with each row.
template <class Row>
using Each = std::function<void(const std::function<void(Row&)>&)>;

// Belongs to an alert, or is among a day's worst.
struct KeptExhibit {
  wear::Part part{};
  std::optional<AlertId> alert;
  std::optional<input::LocalDay> day;
  double severity = 0;
  Exhibit exhibit;
};

struct SourceHistory {
  std::string id;
  Each<SlotCounts> counts;
};

struct DeviceHistory {
  Device device;
  wear::JudgeMemories judges;  // their lifetime totals are in the sources
  Repair repair;
  Each<Decision> decisions;
  Each<Alert> alerts;
  Each<Note> notes;
  Each<KeptExhibit> exhibits;
  Each<SourceHistory> sources;
  Each<BatteryDay> battery;
  Each<wear::RestingPlace> resting_places;
};

struct Archive {
  std::optional<std::string> exported_at;
  Each<DeviceHistory> devices;
  Each<WholeResult> results;
};

// These keep using `db`. Walk them within one `Database::snapshot`.
Archive archive_of(Database& db);
DeviceHistory history_of(Database& db, const Device& device);

// Does nothing if the device has it already.
void add_exhibit(Database& db, DeviceId device, const KeptExhibit& kept);

}  // namespace detent::store
