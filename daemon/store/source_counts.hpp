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
// The table "shares" holds the counts of the other sources. Those of the device's own source are
// not stored, because they are its totals less all the others.
namespace detent::store {

enum class Span : std::uint8_t { lifetime, day, hour, key };
constexpr auto names_of(Span /*tag*/) { return names("lifetime", "day", "hour", "key"); }

// What one row of counts is about, such as the wheel on one day.
struct Slot {
  Span span{};
  wear::Part part{};
  std::int64_t period = 0;  // the day or the hour, counted from 1970
  input::KeyCode key = 0;
};

using SlotCounts = std::pair<Slot, wear::Counts>;

std::vector<std::string> sources_of(Database& db, DeviceId device);
void each_count(Database& db, DeviceId device, const std::string& source,
                const std::function<void(SlotCounts&)>& take);

// The device that has counts from this source, or 0.
DeviceId device_with_source(Database& db, const std::string& source);

// `add_source` records a source that has no counts yet, so that the next import recognises it.
void add_source(Database& db, DeviceId device, const std::string& source);
void save_source_counts(Database& db, DeviceId device, const std::string& source,
                        const SlotCounts& row);

// Adds to a device what one source has counted elsewhere and is not here yet.
class SourceMerger {
 public:
  SourceMerger(Database& db, DeviceId device, std::string source);
  // Returns what was new.
  wear::Counts add(const SlotCounts& row);

 private:
  Database& db_;
  DeviceId device_;
  std::string source_;
  bool is_own_;
};

// Records each device's own counts under its present source, and gives it a new source id. A copied
// database must do this, or the two copies would count different things under one id.
void renew_sources(Database& db);

}  // namespace detent::store
