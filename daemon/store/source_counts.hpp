#pragma once

#include <functional>
#include <string>

#include "input/key.hpp"
#include "store/sqlite.hpp"
#include "wear/health.hpp"

// Records where a device's counts came from, so that importing a file twice counts nothing twice.
// A source is one device's entry in one copy of the database, and its counts only grow. An import
// therefore adds only what a source has counted beyond what is recorded for it here.
//
// The table "shares" holds the counts of the other sources, and the other tables those of the
// device's own. Nothing is stored twice, so whatever is lost can be imported again.
namespace detent::store {

enum class Span : std::uint8_t { lifetime, day, hour, fault };
constexpr auto names_of(Span /*tag*/) { return names("lifetime", "day", "hour", "fault"); }

// What one row of counts is about, such as the wheel on one day.
struct Slot {
  Span span{};
  wear::Part part{};
  std::int64_t period = 0;  // the day or the hour, counted from 1970
  wear::Cause cause;        // of a day's faults of one kind
};

using SlotCounts = std::pair<Slot, wear::Counts>;

std::vector<std::string> sources_of(Database& db, DeviceId device);
void each_count(Database& db, DeviceId device, const std::string& source,
                const std::function<void(SlotCounts&)>& take);

// The device that has counts from this source, or 0.
DeviceId device_with_source(Database& db, const std::string& source);

void add_source(Database& db, DeviceId device, const std::string& source);

// Returns false, and does nothing, if another source's counts for that slot are here already.
bool add_share(Database& db, DeviceId device, const std::string& source, const SlotCounts& row);

// Raises what a source is known to have counted. Returns what was new.
wear::Counts merge_counts(Database& db, DeviceId device, const std::string& source,
                          const SlotCounts& row);

// Records each device's own counts under its present source, and gives it a new source id. A copied
// database must do this, or the two copies would count different things under one id.
void renew_sources(Database& db);

}  // namespace detent::store
