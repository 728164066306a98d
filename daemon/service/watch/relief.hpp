#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include <string>
#include <utility>

#include "service/watch/repairs.hpp"

namespace detent::service {

// What repair does for each part, as its owner feels it. Nothing of this is stored.
class Relief {
 public:
  Relief(EventLoop& loop, const Registry& registry, Repairs& repairs, LiveFeed& feed,
         const Environment& environment);

  // Repair is on for the part, and is working.
  [[nodiscard]] bool is_repaired(DeviceId device, wear::Part part) const;
  // Lately it has let more than half of the part's faults through.
  [[nodiscard]] bool is_overwhelmed(DeviceId device, wear::Part part) const;
  // "Worn, and repaired: 17 jumps stopped today." It is empty unless repair hides every fault that
  // the part has. It stays while the device sleeps.
  [[nodiscard]] std::string words_for(DeviceId device, const wear::Health& health) const;

 private:
  using Place = std::pair<DeviceId, wear::Part>;
  // The faults that Detent has counted since repair had stopped `stopped_before`.
  struct Round {
    std::int64_t stopped_before = 0;
    std::int64_t faults = 0;
    bool was_overwhelmed = false;  // in the round before
  };

  void on_counted(DeviceId device, wear::Part part, const wear::Counts& counts);
  void update();

  const Registry& registry_;
  Repairs& repairs_;
  const LiveFeed& feed_;
  const Environment& environment_;

  std::map<Place, Round> rounds_;
  std::unique_ptr<Timer> update_;  // news can come from the middle of a change
};

}  // namespace detent::service
