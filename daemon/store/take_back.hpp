#pragma once

#include "store/merge.hpp"

// Deleting an entry of a device's log leaves the device as if that entry had never been made,
// whichever entries came after it. All of this is pure.
namespace detent::store {

// Removes the entry at that place.
void take_back(DeviceState& state, std::size_t note);

}  // namespace detent::store
