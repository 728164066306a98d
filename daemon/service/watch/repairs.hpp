#pragma once

#include <map>
#include <memory>
#include <set>

#include "repair/trial.hpp"
#include "service/watch/facts.hpp"
#include "service/watch/kept_relay.hpp"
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
  [[nodiscard]] repair::Trial preview(DeviceId device, wear::Part part, repair::Strength strength);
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
  using Node = std::pair<input::Handle, std::string>;
  struct Link {
    DeviceId device = 0;
    input::DeviceKind role{};
    std::unique_ptr<KeptRelay> relay;
    std::optional<input::MonotonicTime> heard_at;  // by the capture, while it was working
  };

  void load();
  [[nodiscard]] repair::Replay use_since(DeviceId device, EventsFrom from);
  [[nodiscard]] bool needs_repair(DeviceId device, input::EventType type) const;
  [[nodiscard]] std::vector<input::KeyCode> chattering_keys(DeviceId device);
  [[nodiscard]] std::optional<input::AttachedDevice> attached_as(DeviceId device,
                                                                 input::DeviceKind role) const;
  [[nodiscard]] bool can_relay(DeviceId device, input::DeviceKind role) const;
  [[nodiscard]] RepairRecord new_record(DeviceId device);
  void check_role(DeviceId device, input::DeviceKind role, bool must_be_there) const;
  [[nodiscard]] input::DeviceKind role_for(DeviceId device, const RepairWish& wish,
                                           const RepairRecord& record);
  void choose_parts(DeviceId device, input::DeviceKind role, RepairWish& wish,
                    RepairRecord& record);
  [[nodiscard]] bool has_way_back(DeviceId device,
                                  const std::vector<repair::Sender>& without) const;
  void follow_rules(DeviceId device);
  void tell_of_quiet(DeviceId device);
  [[nodiscard]] std::map<Node, Link> wanted_links() const;
  [[nodiscard]] std::vector<input::KeyCode> keys_to_repair(DeviceId device) const;
  void find_needs(DeviceId device, RepairRecord& record) const;
  void update();
  void update_links();
  void on_relay_status(DeviceId device, const platform::RelayStatus& status);
  void end_unconfirmed();
  void on_heard(const EventsArrived& heard);
  void on_used(DeviceId device, input::DeviceKind role, input::MonotonicTime at);
  void restart_deaf_hooks();
  // `change` returns whether it has changed anything.
  void change_record(DeviceId device, const std::function<bool(RepairRecord&)>& change);

  History& history_;
  GatedLoop& loop_;
  Journal& journal_;
  const Registry& registry_;
  const Facts& facts_;
  const LiveFeed& feed_;
  const Environment& environment_;
  std::map<DeviceId, RepairRecord> records_;
  std::map<Node, Link> links_;
  std::set<DeviceId> not_confirmed_;
  RuleWatch rules_;
  std::unique_ptr<Timer> update_;  // news can come from the middle of a change
  std::unique_ptr<Timer> collect_;
  std::unique_ptr<Timer> confirmation_;
  std::unique_ptr<Timer> pause_;
};

}  // namespace detent::service
