#pragma once

#include <map>
#include <set>

#include "service/devices/batteries.hpp"
#include "service/watch/monitoring.hpp"
#include "service/watch/part_record.hpp"
#include "service/watch/questions.hpp"
#include "wear/verdict.hpp"

namespace detent::service {

// Gathers all that is known of each part for `wear::verdict_for`, and is where every screen gets a
// device's words. It keeps the parts' states and alerts in step with what tests have found.
class Verdicts {
 public:
  Verdicts(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
           Monitoring& monitoring, Alerts& alerts, const Questions& questions,
           const Batteries& batteries, LiveFeed& feed);

  // Only this one names the device in its sentence.
  [[nodiscard]] wear::Verdict of(DeviceId device, const wear::Health& health) const;

  // While an alert is open, its words follow the part.
  [[nodiscard]] wear::Verdict of(const Alert& alert) const;

  // For the parts that need fixing, worst first. None for a device that is gone.
  [[nodiscard]] std::vector<wear::Verdict> on_faults_of(std::optional<DeviceId> device) const;

  void on_logged(const Note& note);

  // The worst state that the device would have, after taking over `from` with these judges.
  [[nodiscard]] wear::State after_merge(DeviceId from, DeviceId into,
                                        const wear::JudgeMemories& judges) const;

 private:
  using Place = std::pair<DeviceId, wear::Part>;

  void load();
  void load_device(DeviceId device);
  void add(DeviceId device, const wear::Finding& found);
  void on_counted(const Place& place, const wear::Counts& counts);
  void update(const Place& place);
  void update_soon(const Place& place);
  void catch_up();
  [[nodiscard]] wear::Circumstances circumstances_of(const Place& place) const;

  History& history_;
  EventLoop& loop_;
  const Registry& registry_;
  Monitoring& monitoring_;
  Alerts& alerts_;
  const Questions& questions_;
  const Batteries& batteries_;
  const LiveFeed& feed_;
  std::map<Place, PartRecord> records_;
  std::set<Place> waiting_;
  std::unique_ptr<Timer> catch_up_;  // news can come from the middle of a change
};

}  // namespace detent::service
