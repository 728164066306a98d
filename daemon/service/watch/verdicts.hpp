#pragma once

#include "service/devices/batteries.hpp"
#include "service/watch/alerts.hpp"
#include "service/watch/facts.hpp"
#include "service/watch/relief.hpp"
#include "wear/verdict.hpp"

namespace detent::service {

// How a part's fault stands with its owner. Only one that is felt leads a page or colours the tray.
enum class Standing : std::uint8_t {
  felt,
  repaired,
  put_aside  // they have acknowledged it, or said that it is their own doing
};

// Gathers what bears on the words for `wear::verdict_for`, and is where every screen gets them.
class Verdicts {
 public:
  Verdicts(const EventLoop& loop, const Registry& registry, const Facts& facts, Alerts& alerts,
           const Batteries& batteries, const Relief& relief);

  // Only this one names the device in its sentence.
  [[nodiscard]] wear::Verdict of(DeviceId device, const wear::Health& health) const;

  // While an alert is open, its words follow the part.
  [[nodiscard]] wear::Verdict of(const Alert& alert) const;

  // For the parts that need fixing, worst first. None for a device that is gone.
  [[nodiscard]] std::vector<wear::Verdict> on_faults_of(std::optional<DeviceId> device) const;

  [[nodiscard]] Standing standing_of(DeviceId device, const wear::Health& health) const;
  [[nodiscard]] const Relief& relief() const { return relief_; }
  [[nodiscard]] const Facts& facts() const { return facts_; }

 private:
  [[nodiscard]] wear::Circumstances circumstances_of(DeviceId device,
                                                     const wear::Health& health) const;

  const EventLoop& loop_;
  const Registry& registry_;
  const Facts& facts_;
  const Alerts& alerts_;
  const Batteries& batteries_;
  const Relief& relief_;
};

}  // namespace detent::service
