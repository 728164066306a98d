#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "scoring/control_acts.hpp"
#include "scoring/hands_off.hpp"
#include "service/devices/registry.hpp"
#include "service/runtime/environment.hpp"

namespace detent::service {

// Tells a hands-off scorer what the devices do. Between watches it only knows what is held down,
// because a key that is stuck when a watch starts never goes down during it.
class HandsOffInput {
 public:
  HandsOffInput(const Registry& registry, LiveFeed& feed, KeyChannel& keystrokes,
                const Environment& environment);

  // `scorer` must last until `end`.
  void begin(scoring::HandsOffScorer& scorer);
  // Takes what the pointers and controllers have sent, and opens those that are new.
  void collect(input::MonotonicTime now);
  void end();

  // The devices that have been read since `begin`.
  [[nodiscard]] const std::set<DeviceId>& devices() const { return devices_; }

  [[nodiscard]] bool is_reading() const { return !devices_.empty() || !readers_.empty(); }
  [[nodiscard]] bool was_always_read(DeviceId device) const { return !gone_.contains(device); }

 private:
  struct Reader {
    DeviceId device = 0;
    std::unique_ptr<platform::ReportReader> reports;
    std::optional<scoring::ControlActs> controls;  // none for a mouse
  };

  void on_events(const EventsArrived& arrived);
  void on_press(const scoring::Actor& actor, input::MonotonicTime at, bool is_down);
  void release_all_of(DeviceId device);
  void on_devices_changed();
  void open(const input::AttachedDevice& device);
  [[nodiscard]] bool is_judged(DeviceId device) const;

  const Registry& registry_;
  const Environment& environment_;
  scoring::HandsOffScorer* scorer_ = nullptr;
  std::vector<scoring::Actor> held_;
  std::map<input::Handle, Reader> readers_;
  std::set<DeviceId> devices_;
  std::set<DeviceId> gone_;  // those of them that were unplugged at some time
};

}  // namespace detent::service
