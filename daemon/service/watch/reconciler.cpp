#include "service/watch/reconciler.hpp"

#include "service/watch/alert_rules.hpp"

namespace detent::service {

Reconciler::Reconciler(History& history, const EventLoop& loop, const Registry& registry,
                       Monitoring& monitoring, const Facts& facts, Alerts& alerts, Repairs& repairs,
                       LiveFeed& feed)
    : registry_{registry},
      monitoring_{monitoring},
      facts_{facts},
      alerts_{alerts},
      repairs_{repairs},
      feed_{feed} {
  follow_all(FactsChanged::By::time, loop.utc_now());
  history.after_merge.listen(
      std::bind_front(&Reconciler::follow_all, this, FactsChanged::By::owner));
  feed.facts.listen([this](const FactsChanged& change) {
    follow(change);
    // A judge may move again within the same input, so its notification waits for the end of that.
    if (change.by == FactsChanged::By::measurement && !change.judged) alerts_.on_use(change.device);
  });
}

void Reconciler::follow_all(FactsChanged::By by, input::UtcTime now) {
  for (const auto& [id, device] : registry_.all()) follow({id, by, now});
}

void Reconciler::follow(const FactsChanged& change) {
  const Device& device = registry_.get(change.device);
  const wear::DeviceWear& parts = monitoring_.wear_of(device.id);
  for (const wear::Part part : parts.parts()) {
    const wear::Judge& judge = parts.judge(part);
    std::vector<Alert> alerts = alerts_.of(device.id, part);
    reconcile(alerts,
              {.health = facts_.health_of(device.id, part),
               .facts = facts_.of(device.id, part),
               .grounds = change.judged == part ? judge.grounds() : judge.recent(),
               .retired_at = device.retired ? std::optional{device.last_seen} : std::nullopt},
              change);
    for (const Alert& alert : alerts) alerts_.keep(device.id, alert);
  }
  repairs_.follow_facts(device.id);
  feed_.changes.publish(Subject::health);
}

}  // namespace detent::service
