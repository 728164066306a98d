#pragma once

#include <set>

#include "service/devices/capture_queue.hpp"
#include "service/devices/registry.hpp"
#include "wear/device_wear.hpp"

namespace detent::service {

// Runs each device's events through its detectors and judges, and passes on what they find.
class Monitoring final : public platform::InputSink {
 public:
  Monitoring(History& history, EventLoop& loop, Journal& journal, Registry& registry,
             LiveFeed& feed, const KeyChannel& keystrokes);
  ~Monitoring() override;

  void on_devices(std::vector<input::AttachedDevice> devices) override;
  void on_events(input::Handle handle, std::span<const input::Event> events) override;
  void on_keys(input::Handle handle, std::span<const input::Keystroke> keystrokes) override;

  // Waking the loop costs far more than judging an event. So while nobody is looking, input is left
  // in the queue and fetched only now and then.
  void gather_in(CaptureQueue& queue, std::function<bool()> is_anyone_looking);
  // Brings the counts up to date, and has the next input come at once.
  void catch_up();

  // Decides on the last ticks of every device, without waiting for more.
  void settle();

  // Everyday use alone. `Facts` has the parts' states.
  [[nodiscard]] const wear::DeviceWear& wear_of(DeviceId device);

  // A mouse that has never been used, and may be a phantom or an empty slot of a receiver.
  [[nodiscard]] bool is_unused(DeviceId device);

  // How often events were lost to a full buffer since the daemon started.
  [[nodiscard]] std::int64_t overflows(DeviceId device);

  void set_sensitivity(wear::Sensitivity sensitivity) { sensitivity_ = sensitivity; }
  void start_over(DeviceId device, wear::Part part);
  void forget(DeviceId device);

 private:
  class Monitor;
  void load(History& history);
  Monitor& monitor(DeviceId device);
  // Returns the device behind a handle, or nothing if its input must be dropped.
  std::optional<DeviceId> admit(input::Handle handle, input::MonotonicTime at);
  [[nodiscard]] bool has_missed_input(DeviceId device) const;
  input::Duration let_input_gather();
  void store();

  EventLoop& loop_;
  Journal& journal_;
  Registry& registry_;
  const LiveFeed& feed_;
  const KeyChannel& keystrokes_;
  std::map<DeviceId, std::unique_ptr<Monitor>> monitors_;
  std::set<DeviceId> interrupted_;  // those whose latest events were thrown away
  wear::Sensitivity sensitivity_{};
  CaptureQueue* queue_ = nullptr;
  std::function<bool()> is_anyone_looking_ = [] { return true; };
  std::unique_ptr<Timer> store_timer_;  // runs from the oldest input that may not be stored yet
};

}  // namespace detent::service
