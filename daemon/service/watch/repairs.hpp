#pragma once

#include <map>
#include <memory>

#include "repair/filter.hpp"
#include "repair/trial.hpp"
#include "service/runtime/environment.hpp"
#include "service/watch/monitoring.hpp"

namespace detent::service {

enum class RepairState : std::uint8_t {
  off,
  working,
  starting,
  not_needed,  // no part shows wear, so the mouse is left alone
  waiting,     // for the mouse to be plugged in, or for its user to be back
  failed,
};

constexpr auto names_of(RepairState /*tag*/) {
  return names("off", "working", "starting", "not_needed", "waiting", "failed");
}

struct RepairStatus {
  struct Part {
    wear::Part part;
    repair::Tuning tuning;
    std::int64_t dropped = 0;
  };

  RepairState state = RepairState::off;
  std::optional<input::UtcTime> since;
  std::optional<repair::Strength> strength;
  std::vector<Part> parts;  // those that are filtered, or have been
  std::optional<Problem> problem;
};

// "Repair is on, and has dropped 12 false ticks."
std::string words_for(const RepairStatus& status);

// The mice for which the user has turned repair on. Such a mouse is relayed while it is plugged in
// and has a part that shows wear, and only such parts are filtered.
class Repairs {
 public:
  Repairs(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
          Monitoring& monitoring, LiveFeed& feed, const Environment& environment);

  // What it would have done in the last week. A part is on in the plan if it needs repair.
  [[nodiscard]] repair::Trial preview(DeviceId device, repair::Strength strength);
  // What keeps it from being turned on.
  [[nodiscard]] std::optional<Problem> obstacle() const;
  [[nodiscard]] std::string_view warning() const { return environment_.relay_warning; }

  // These throw NotFound or Conflict. With no strength, it stays as it is, which at first is
  // normal.
  void turn_on(DeviceId device, std::optional<repair::Strength> strength = {});
  void turn_off(DeviceId device);

  [[nodiscard]] RepairStatus status(DeviceId device) const;

  // Takes the counts from the filters, and passes them to the journal.
  void collect();

 private:
  struct Record {
    input::UtcTime since;
    repair::Plan plan;
    repair::ByPart<std::int64_t> dropped;
    std::shared_ptr<repair::Shared> shared = std::make_shared<repair::Shared>();

    [[nodiscard]] Repair as_stored() const;
    [[nodiscard]] bool is_needed() const;
  };

  // One attachment's relay.
  struct Link {
    DeviceId device = 0;
    std::vector<std::string> nodes;
    std::unique_ptr<platform::Relay> relay;
    std::shared_ptr<platform::RelayStatus> status;
    input::MonotonicTime retry_at;
    input::Duration patience = std::chrono::seconds{5};
  };

  void load();
  [[nodiscard]] repair::Replay last_week(DeviceId device);
  [[nodiscard]] bool needs_repair(DeviceId device, input::EventType type) const;
  [[nodiscard]] bool is_wanted(const input::AttachedDevice& mouse) const;
  void update();
  void start(Link& link, const input::AttachedDevice& mouse);
  void on_heard(const EventsArrived& heard);
  void on_fault(const FaultFound& found);

  History& history_;
  EventLoop& loop_;
  Journal& journal_;
  const Registry& registry_;
  Monitoring& monitoring_;
  const LiveFeed& feed_;
  const Environment& environment_;
  std::map<DeviceId, Record> records_;
  std::map<input::Handle, Link> links_;
  bool was_paused_ = false;
  std::unique_ptr<Timer> update_;  // news can come from the middle of a change
  std::unique_ptr<Timer> collect_;
};

}  // namespace detent::service
