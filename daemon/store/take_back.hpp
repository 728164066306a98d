#pragma once

#include "store/merge.hpp"

// Deleting an entry of a device's log leaves the device as if that entry had never been made,
// whichever entries came after it. All of this is pure.
namespace detent::store {

// A judge's memory as a replacement's `judge_before`. Its lifetime totals are left out.
std::string pack_judge(const wear::JudgeMemory& memory);

// What the part's judge knew just before that replacement.
wear::JudgeMemory judge_before(const Note& replacement, const std::vector<Alert>& alerts);

// Removes the entry at that place. This may leave a part with two alerts that are not closed, so
// `settle_alerts` must follow.
void take_back(DeviceState& state, std::size_t note);

}  // namespace detent::store
