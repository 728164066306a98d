#pragma once

#include <functional>
#include <span>

#include "input/event.hpp"
#include "store/sqlite.hpp"

namespace detent::store {

// `at` is when the first of the packed events happened.
void add_events(Database& db, DeviceId device, input::UtcTime at, const Blob& packed);

// A device's stored events since a time, oldest first, in batches. Times are exact within a batch;
// between batches they rest on the wall clock, and where that stepped back a gap is put in.
void replay_events(Database& db, DeviceId device, input::UtcTime since,
                   const std::function<void(std::span<const input::Event>)>& take);

// From when a page replays a device's events. That is the last week, or if that would take too
// long, about the last 50,000 events, which is a heavy day.
input::UtcTime start_of_recent_use(Database& db, DeviceId device, input::UtcTime now);

}  // namespace detent::store
