#pragma once

#include <map>
#include <memory>
#include <set>

#include "repair/filter.hpp"
#include "repair/trial.hpp"
#include "service/watch/kept_relay.hpp"
#include "service/watch/monitoring.hpp"
#include "service/watch/repair_status.hpp"

namespace detent::service {

// The mice for which the user has turned repair on. Such a mouse is relayed while it is plugged in
// and has a part that shows wear, and only such parts are filtered.
class Repairs {
 public:
  static constexpr std::chrono::seconds time_to_confirm{15};

  Repairs(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
          Monitoring& monitoring, LiveFeed& feed, const Environment& environment);

  // What it would have done in the last week, or since a part's latest fix. A part is on in the
  // plan if it needs repair.
  [[nodiscard]] repair::Trial preview(DeviceId device, repair::Strength strength);
  // What keeps it from being turned on.
  [[nodiscard]] std::optional<Problem> obstacle() const;
  [[nodiscard]] std::string_view warning() const { return environment_.relay_warning; }
  // Whether it is off, and would help this mouse now.
  [[nodiscard]] bool is_worth_offering(DeviceId device) const;

  struct Wish {
    std::optional<repair::Strength> strength;  // with none it stays as it is, at first normal
    // The desktop may not take the relayed mouse. If repair was off, it then ends again unless the
    // owner keeps it in time, and nothing is stored until then.
    bool needs_confirming = false;
  };

  // Runs `work` once the history is up to date and may be changed, as the next two need it to be.
  void when_stored(const std::function<void()>& work) {
    journal_.flush([this, work](const auto& /*error*/) { journal_.when_free(work); });
  }
  // These throw NotFound or Conflict.
  void turn_on(DeviceId device, const Wish& wish);
  void keep(DeviceId device);
  // This needs neither the history nor a free journal.
  void turn_off(DeviceId device);

  [[nodiscard]] RepairStatus status(DeviceId device) const;

  // Takes the counts from the filters, and passes them to the journal.
  void collect();

 private:
  struct Record {
    input::UtcTime since;
    repair::Plan plan;
    repair::ByPart<repair::HoldTuner> tuners;
    repair::ByPart<std::int64_t> dropped;
    std::shared_ptr<repair::Shared> shared = std::make_shared<repair::Shared>();
    std::optional<input::MonotonicTime> confirm_by;
    bool has_worked = false;

    [[nodiscard]] Repair as_stored() const;
    [[nodiscard]] bool is_needed() const;
  };

  using Node = std::pair<input::Handle, std::string>;
  struct Link {
    DeviceId device = 0;
    std::unique_ptr<KeptRelay> relay;
    std::optional<input::MonotonicTime> heard_at;  // by the capture, while it was working
  };

  void load();
  [[nodiscard]] repair::Replay recent_use(DeviceId device);
  [[nodiscard]] bool needs_repair(DeviceId device, input::EventType type) const;
  [[nodiscard]] bool can_relay(DeviceId device) const;
  [[nodiscard]] std::map<Node, DeviceId> wanted_nodes() const;
  void update();
  void update_links();
  void on_relay_status(DeviceId device, const platform::RelayStatus& status);
  void end_unconfirmed();
  void on_heard(const EventsArrived& heard);
  void restart_deaf_hooks();
  void tune(DeviceId device, wear::Part part,
            const std::function<void(repair::Tuning&, repair::HoldTuner&)>& change);

  History& history_;
  EventLoop& loop_;
  Journal& journal_;
  const Registry& registry_;
  Monitoring& monitoring_;
  const LiveFeed& feed_;
  const Environment& environment_;
  std::map<DeviceId, Record> records_;
  std::map<Node, Link> links_;
  std::set<DeviceId> not_confirmed_;
  bool was_paused_ = false;
  std::unique_ptr<Timer> update_;  // news can come from the middle of a change
  std::unique_ptr<Timer> collect_;
  std::unique_ptr<Timer> confirmation_;
};

}  // namespace detent::service
