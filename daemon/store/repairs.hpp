#pragma once

#include <map>
#include <vector>

#include "input/time.hpp"
#include "store/sqlite.hpp"
#include "wear/fault_kind.hpp"
#include "wear/part.hpp"

namespace detent::store {

// A rule that is used because the part has shown that fault.
struct RepairRule {
  wear::FaultKind fault;
  int brought_by = 0;  // a key's code
  int gap_us = 0;
  std::int64_t uses_left = 0;
  bool is_sure = false;

  bool operator==(const RepairRule&) const = default;
};

struct RepairedPart {
  int click_hold_ms = 0;
  int drag_hold_ms = 0;
  std::int64_t dropped = 0;
  std::string strength;
  std::optional<bool> wish;  // to repair it always, or never
  bool is_click_hold_by_hand = false;
  bool is_drag_hold_by_hand = false;
  bool has_failed = false;   // a key that has shown its fault
  input::UtcTime after_fix;  // the time of the part's latest fix when this was set
  bool is_switched_off = false;
  bool was_told_quiet = false;  // the owner, that it has been quiet since it was switched off
  input::LocalDay last_day;     // on which anything of it was dropped, or it was switched off
  std::int64_t dropped_on_last_day = 0;
  std::vector<RepairRule> rules;

  bool operator==(const RepairedPart&) const = default;
};

// A device for which repair is on.
struct Repair {
  input::UtcTime since;
  std::map<wear::Part, RepairedPart> parts;

  bool operator==(const Repair&) const = default;
};

std::map<DeviceId, Repair> load_repairs(Database& db);
// One with no parts is off.
void save_repair(Database& db, DeviceId device, const Repair& repair);

}  // namespace detent::store
