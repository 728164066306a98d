#pragma once

#include <map>

#include "service/watch/monitoring.hpp"
#include "service/watch/part_facts.hpp"

namespace detent::service {

// Keeps the findings and the log of every part, in memory and in the journal alike. Whoever wants
// a part's state asks here.
class Facts {
 public:
  Facts(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
        Monitoring& monitoring, LiveFeed& feed);

  // These throw NotFound. The first has the parts that are worth listing.
  [[nodiscard]] std::vector<wear::Health> health(DeviceId device) const;
  [[nodiscard]] wear::Health health_of(DeviceId device, wear::Part part) const;

  [[nodiscard]] const PartFacts& of(DeviceId device, wear::Part part) const;

  // The worst state that `into` would have, after taking over `from` with these judges.
  [[nodiscard]] wear::State after_merge(DeviceId from, DeviceId into,
                                        const wear::JudgeMemories& judges) const;

  // Fills in the result's id, and what its findings have from it. They count at once, but only
  // `store` stores them, since a sheet's details follow from the state that they lead to.
  void take_in(WholeResult& whole);
  void store(const WholeResult& whole);
  void remove(const TestResult& result);

  // Fills in the note's id and the figures before it.
  void add(Note& note);
  // For any entry but a fix. See `Transfer::take_back_note`.
  void remove(const Note& note);

  void forget(DeviceId device);

 private:
  using Place = std::pair<DeviceId, wear::Part>;

  void load();
  // Announces each device that loses one.
  void drop_findings(FactsChanged::By by, const std::function<bool(const wear::Finding&)>& is_gone);
  void drop_expired();
  void on_counted(DeviceId device, wear::Part part, const wear::Counts& counts);
  void announce(DeviceId device, FactsChanged::By by, input::UtcTime at) const;

  History& history_;
  EventLoop& loop_;
  Journal& journal_;
  const Registry& registry_;
  Monitoring& monitoring_;
  const LiveFeed& feed_;
  std::map<Place, PartFacts> parts_;
};

}  // namespace detent::service
