#pragma once

#include <functional>
#include <map>
#include <vector>

#include "repair/shown_faults.hpp"
#include "service/watch/facts.hpp"

namespace detent::service {

// Knows which of repair's costly rules each device needs. It also watches the devices for which
// repair is off, so that a fault which the owner has just shown is hidden at once. What it knows
// of those is only in memory.
class RuleWatch {
 public:
  using Rules = std::map<repair::RuleId, repair::ShownFaults::Rule>;

  RuleWatch(EventLoop& loop, const Facts& facts, LiveFeed& feed,
            std::function<void(DeviceId)> on_change);

  [[nodiscard]] Rules of(DeviceId device) const;
  void restore(DeviceId device, const Rules& rules);
  void forget_where(const std::function<bool(DeviceId)>& is_gone) {
    std::erase_if(devices_, [&is_gone](const auto& entry) { return is_gone(entry.first); });
  }

  // Ends the rules for what has been fixed, or what the owner calls their own hand. While repair is
  // on, it begins those for the faults that are known.
  void follow_facts(DeviceId device, bool is_repair_on);
  // For these parts and keys, or for any if there are none.
  void on_turned_on(DeviceId device, const std::vector<repair::Sender>& named);

 private:
  struct Watched {
    repair::ShownFaults shown;
    std::map<wear::Part, input::UtcTime> fixed_at;
  };

  Watched& watched(DeviceId device);
  [[nodiscard]] std::map<wear::Part, input::UtcTime> latest_fixes(DeviceId device) const;
  [[nodiscard]] bool is_denied(DeviceId device, const repair::RuleId& rule) const;
  void on_shape(DeviceId device, wear::Part part, const wear::ShapeSeen& shape);

  EventLoop& loop_;
  const Facts& facts_;
  std::function<void(DeviceId)> on_change_;
  std::map<DeviceId, Watched> devices_;
};

}  // namespace detent::service
