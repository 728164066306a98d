#pragma once

#include <map>

#include "input/time.hpp"
#include "store/sqlite.hpp"
#include "wear/part.hpp"

namespace detent::store {

struct RepairedPart {
  int click_hold_ms = 0;
  int drag_hold_ms = 0;
  std::int64_t dropped = 0;
  std::string strength;
  std::string choices;
};

// A mouse for which repair is on.
struct Repair {
  input::UtcTime since;
  std::map<wear::Part, RepairedPart> parts;
};

std::map<DeviceId, Repair> load_repairs(Database& db);
// One with no parts is off.
void save_repair(Database& db, DeviceId device, const Repair& repair);

}  // namespace detent::store
