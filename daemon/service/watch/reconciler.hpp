#pragma once

#include "service/watch/alerts.hpp"
#include "service/watch/facts.hpp"
#include "service/watch/repairs.hpp"

namespace detent::service {

// The one step that makes the alerts and repair's plans agree with the facts, whatever changed
// them. Nothing else opens or closes an alert.
class Reconciler {
 public:
  Reconciler(History& history, const EventLoop& loop, const Registry& registry,
             Monitoring& monitoring, const Facts& facts, Alerts& alerts, Repairs& repairs,
             LiveFeed& feed);

 private:
  void follow(const FactsChanged& change);
  void follow_all(FactsChanged::By by, input::UtcTime now);

  const Registry& registry_;
  Monitoring& monitoring_;
  const Facts& facts_;
  Alerts& alerts_;
  Repairs& repairs_;
  const LiveFeed& feed_;
};

}  // namespace detent::service
