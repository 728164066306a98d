#pragma once

#include <set>

#include "service/devices/registry.hpp"
#include "service/runtime/background_work.hpp"
#include "service/runtime/environment.hpp"

namespace detent::service {

// The devices' battery levels. Reading one can wake its device and can block, so it is done off the
// loop, and only when the device has just shown that it is awake. That takes no timer.
class Batteries {
 public:
  // A day's level is stored among the counts under this name, as `up.uses` of 100 uses. So it is
  // exported, merged and deleted like them, and two computers' levels add up to their mean.
  static constexpr wear::Part stored_as{"battery"};
  static constexpr int low_percent = 20;

  Batteries(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
            LiveFeed& feed, const Environment& environment);

  // Reads the level, unless that was done within `max_age`.
  void on_awake(DeviceId device, input::Duration max_age);
  void on_level(DeviceId device, input::BatteryLevel level, input::UtcTime at);

  // The latest that is known.
  [[nodiscard]] std::optional<input::BatteryLevel> level_of(DeviceId device) const;
  // In percent. Throws NotFound.
  [[nodiscard]] std::map<input::LocalDay, int> daily_levels(DeviceId device,
                                                            input::LocalDay since = {}) const;
  // Whether most of the part's latest faults came while the battery was low.
  [[nodiscard]] bool is_likely_cause(DeviceId device, wear::Part part) const;

 private:
  struct Faults {
    std::int64_t all = 0;
    std::int64_t at_low_level = 0;
  };
  struct Known {
    std::optional<input::BatteryLevel> level;
    std::optional<input::LocalDay> stored_on;
    std::optional<input::MonotonicTime> asked_at;
    bool is_being_read = false;
    std::map<std::pair<input::LocalDay, wear::Part>, Faults> faults;
  };

  void load();
  void on_devices_changed();
  void on_counted(DeviceId device, wear::Part part, const wear::Counts& counts);
  void read(DeviceId device, const platform::BatteryReader& reader);

  History& history_;
  EventLoop& loop_;
  Journal& journal_;
  const Registry& registry_;
  const LiveFeed& feed_;
  const Environment& environment_;
  std::map<DeviceId, Known> known_;
  std::optional<std::set<input::Handle>> attached_;  // none until the first list
  BackgroundWork reading_{loop_};
};

}  // namespace detent::service
