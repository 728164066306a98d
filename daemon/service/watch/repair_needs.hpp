#pragma once

#include <vector>

#include "repair/trial.hpp"
#include "service/watch/facts.hpp"
#include "service/watch/repair_record.hpp"

namespace detent::service {

// What a device's facts and history say that repair should filter, and what that would do.
class RepairNeeds {
 public:
  RepairNeeds(History& history, const EventLoop& loop, const Facts& facts)
      : history_{history}, loop_{loop}, facts_{facts} {}

  [[nodiscard]] bool needs_repair(DeviceId device, input::EventType type) const;
  [[nodiscard]] std::vector<input::KeyCode> chattering_keys(DeviceId device);
  // Tells the record which parts are faulty, and when each was fixed.
  void find_needs(DeviceId device, RepairRecord& record) const;

  // The stored events, less those from before a part's latest fix.
  [[nodiscard]] repair::Replay use_since(DeviceId device, EventsFrom from);
  [[nodiscard]] repair::Trial preview(DeviceId device, wear::Part part, repair::Strength strength);

 private:
  [[nodiscard]] std::vector<input::KeyCode> keys_to_repair(DeviceId device) const;

  History& history_;
  const EventLoop& loop_;
  const Facts& facts_;
};

}  // namespace detent::service
