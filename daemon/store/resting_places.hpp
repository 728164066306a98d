#pragma once

#include <vector>

#include "store/sqlite.hpp"
#include "wear/resting_place.hpp"

namespace detent::store {

// Oldest first.
std::vector<wear::RestingPlace> load_resting_places(Database& db, DeviceId device);

// Does nothing if that part has one for that day.
void add_resting_place(Database& db, DeviceId device, const wear::RestingPlace& place);

// Replaces those that the device had.
void save_resting_places(Database& db, DeviceId device, const std::vector<wear::RestingPlace>& all);

}  // namespace detent::store
