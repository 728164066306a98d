#pragma once

#include <map>
#include <memory>
#include <set>

#include "service/watch/facts.hpp"
#include "service/watch/relay_links.hpp"
#include "service/watch/repair_checks.hpp"
#include "service/watch/repair_needs.hpp"
#include "service/watch/repair_record.hpp"
#include "service/watch/rule_watch.hpp"

namespace detent::service {

// The devices for which the user has turned repair on. Such a device is relayed while it is plugged
// in and has a part or a key to filter: one that shows wear, or that the owner has named.
class Repairs {
 public:
  static constexpr std::chrono::seconds time_to_confirm{15};
  static constexpr std::chrono::hours length_of_pause{1};

  Repairs(History& history, GatedLoop& loop, Journal& journal, const Registry& registry,
          const Facts& facts, LiveFeed& feed, const Environment& environment);

  // What it would have done in the last week, or since a part's latest fix. A part is on in the
  // plan if it needs repair. The strength is for `part`.
  [[nodiscard]] repair::Trial preview(DeviceId device, wear::Part part, repair::Strength strength) {
    return needs_.preview(device, part, strength);
  }
  // What keeps it from being turned on.
  [[nodiscard]] std::optional<Problem> obstacle() const;
  [[nodiscard]] std::string_view warning(DeviceId device) const;
  // Whether it is off, and would help this device now.
  [[nodiscard]] bool is_worth_offering(DeviceId device) const;

  // Runs `work` once the history is up to date and may be changed, as the next two need it to be.
  void when_stored(const std::function<void()>& work) {
    journal_.flush([work](const auto& /*error*/) { work(); });
  }
  // These throw NotFound or Conflict.
  // Where a mouse shows no wear and no part is named, it is for the wheel and every button.
  void turn_on(DeviceId device, RepairWish wish);
  void keep(DeviceId device);
  // This needs neither the history nor an open gate.
  void turn_off(DeviceId device);

  // For every device. A pause ends by itself, and with a restart.
  void set_paused(bool is_paused);
  [[nodiscard]] bool is_paused() const { return pause_->is_running(); }

  [[nodiscard]] RepairStatus status(DeviceId device) const;

  // For the `Reconciler`.
  void follow_facts(DeviceId device);

  // Takes the counts from the filters, and passes them to the journal.
  void collect();

 private:
  void load(History& history);
  [[nodiscard]] RepairRecord new_record(DeviceId device);
  [[nodiscard]] input::DeviceKind role_for(DeviceId device, const RepairWish& wish,
                                           const RepairRecord& record);
  void choose_parts(DeviceId device, input::DeviceKind role, RepairWish& wish,
                    RepairRecord& record);
  void follow_rules(DeviceId device);
  void tell_of_quiet(DeviceId device);
  void update();
  void update_links();
  void on_relay_status(DeviceId device, const platform::RelayStatus& status);
  void end_unconfirmed();
  void on_heard(const EventsArrived& heard);
  void on_used(DeviceId device, input::DeviceKind role, input::MonotonicTime at);
  // `change` returns whether it has changed anything.
  void change_record(DeviceId device, const std::function<bool(RepairRecord&)>& change);

  GatedLoop& loop_;
  Journal& journal_;
  const Registry& registry_;
  const Facts& facts_;
  const LiveFeed& feed_;
  const Environment& environment_;
  std::map<DeviceId, RepairRecord> records_;
  std::set<DeviceId> not_confirmed_;
  RepairNeeds needs_;
  RepairChecks checks_;
  RelayLinks links_;
  RuleWatch rules_;
  std::unique_ptr<Timer> update_;  // news can come from the middle of a change
  std::unique_ptr<Timer> collect_;
  std::unique_ptr<Timer> confirmation_;
  std::unique_ptr<Timer> pause_;
};

}  // namespace detent::service
