#pragma once

#include <functional>
#include <span>

#include "input/event.hpp"
#include "store/sqlite.hpp"

namespace detent::store {

// `at` is when the first of the packed events happened.
void add_events(Database& db, DeviceId device, input::UtcTime at, const Blob& packed);

struct EventsFrom {
  input::UtcTime time;
  std::int64_t row = 0;  // the table has no index, so knowing this saves reading all of it
};

// A device's stored events, oldest first, in batches. Times are exact within a batch; between
// batches they rest on the wall clock, and where that stepped back a gap is put in.
void replay_events(Database& db, DeviceId device, EventsFrom from,
                   const std::function<void(std::span<const input::Event>)>& take);

// From where a page replays a device's events. That is the last week, or if that would take too
// long, about the last 25,000 events, which is half a heavy day.
EventsFrom start_of_recent_use(Database& db, DeviceId device, input::UtcTime now);

}  // namespace detent::store
