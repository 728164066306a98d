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
  static constexpr int low_percent = 20;

  Batteries(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
            LiveFeed& feed, const Environment& environment);

  // Reads the level, unless that was done within `max_age`.
  void on_awake(DeviceId device, input::Duration max_age);
  void on_level(DeviceId device, input::BatteryLevel level, input::UtcTime at);

  // The latest that is known.
  [[nodiscard]] std::optional<input::BatteryLevel> level_of(DeviceId device) const;
  // Throws NotFound.
  [[nodiscard]] std::vector<BatteryDay> days(DeviceId device) const;

  // Whether most of the part's latest faults came while the battery was low.
  [[nodiscard]] bool is_likely_cause(DeviceId device, wear::Part part) const;

 private:
  struct Known {
    std::optional<BatteryDay> level;
    std::optional<input::MonotonicTime> asked_at;
    bool is_being_read = false;
    std::vector<BatteryFaults> faults;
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
