#pragma once

#include "scoring/findings.hpp"
#include "scoring/rests.hpp"
#include "service/devices/batteries.hpp"
#include "service/watch/facts.hpp"

namespace detent::service {

// Looks at each connected controller every few minutes. If a stick or a trigger rests in the same
// place on three days, that is stored as a controller result of the variant "rest", which then
// counts like a test. With no controller, it has no timer running.
class RestWatch {
 public:
  // The details of a result, as the API shows them.
  using Describe =
      std::function<std::string(const scoring::ControllerResult&, const scoring::Findings&)>;

  RestWatch(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
            Facts& facts, Batteries& batteries, LiveFeed& feed, const Environment& environment,
            Describe describe);

 private:
  struct Pad {
    std::vector<input::Axis> axes;  // at the last look
    int still_looks = 0;
  };

  void on_devices_changed();
  [[nodiscard]] std::vector<input::AttachedDevice> controllers() const;
  void look_at_all();
  void on_look(DeviceId device, const input::Controls& controls);
  void keep(DeviceId device, const scoring::ControllerResult& reading,
            const scoring::Findings& findings);

  History& history_;
  EventLoop& loop_;
  Journal& journal_;
  const Registry& registry_;
  Facts& facts_;
  Batteries& batteries_;
  const Environment& environment_;
  Describe describe_;
  std::map<DeviceId, scoring::ControllerRests> rests_;
  std::map<input::Handle, Pad> pads_;
  std::unique_ptr<Timer> timer_;
};

}  // namespace detent::service
