#pragma once

#include <vector>

#include "service/runtime/live_feed.hpp"
#include "service/watch/part_facts.hpp"

namespace detent::service {

// The one alert life cycle. It is pure. A part has at most one alert that is not closed:
//
//   worse than healthy                  open, which the owner may acknowledge or snooze
//   worse still                         escalated, and open again unless it is snoozed
//   healthy again, replaced or merged   closed
//   what closed it is undone            back as it was, with the owner's answer

struct PartStanding {
  const wear::Health& health;
  const PartFacts& facts;
  wear::Tally grounds;  // of its judge's state
  std::optional<input::UtcTime> retired_at;
};

// Makes all of one part's alerts, oldest first, agree with how it stands after that change. An
// alert that it adds has no id and no device.
void reconcile(std::vector<Alert>& alerts, const PartStanding& part, const FactsChanged& change);

// Whether the owner has said that this was them, and the part has got no worse since.
bool is_owners_doing(const Alert& alert, wear::State now, const PartFacts& facts);

// The exact time of a key's fault would tell when someone typed, so it is rounded down to the hour.
input::UtcTime hour_only_for_keys(wear::Part part, input::UtcTime at);

}  // namespace detent::service
