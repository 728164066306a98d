#pragma once

#include <functional>
#include <string>

#include "input/key.hpp"
#include "store/sqlite.hpp"
#include "wear/health.hpp"

// A share is the portion of a device's counts that one source counted. A source is one entry in one
// copy of the database, and its counts only grow. So an import adds what a source has counted
// beyond the share that is here already, and nothing twice. The share of a device's own source is
// not stored: it is what the others leave of the totals.
namespace detent::store {

enum class Span : std::uint8_t { lifetime, day, hour, key };
constexpr auto names_of(Span /*tag*/) { return names("lifetime", "day", "hour", "key"); }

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
DeviceId holder_of(Database& db, const std::string& source);

// `add_source` records a source that has no counts yet, so that the next import recognises it.
void add_source(Database& db, DeviceId device, const std::string& source);
void save_share(Database& db, DeviceId device, const std::string& source, const SlotCounts& row);

// Adds one source's counts from elsewhere to a device, slot by slot.
class CatchUp {
 public:
  CatchUp(Database& db, DeviceId device, std::string source);
  // Returns what was new.
  wear::Counts add(const SlotCounts& row);

 private:
  Database& db_;
  DeviceId device_;
  std::string source_;
  bool is_own_;
};

// Stores each device's own share as it is now, and has it count on under a new source. A copy of a
// database must do so, or two copies would count different things under one name.
void renew_sources(Database& db);

}  // namespace detent::store
