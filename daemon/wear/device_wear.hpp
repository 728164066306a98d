#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "input/device.hpp"
#include "wear/detector.hpp"
#include "wear/health.hpp"
#include "wear/judge.hpp"

namespace detent::wear {

class WearObserver {
 public:
  virtual ~WearObserver() = default;

  virtual void on_counts(Part /*part*/, input::MonotonicTime /*at*/, const Counts& /*counts*/) {}

  // `counted` is how many it adds to the totals: none for a doubtful fault on a sound part.
  virtual void on_fault(Part /*part*/, const Fault& /*fault*/, std::int64_t /*counted*/) {}

  virtual void on_dismissed(Part /*part*/, const Dismissal& /*dismissal*/) {}

  // The part's detector has begun or ceased to have a question for the owner.
  virtual void on_question(Part /*part*/) {}

  // The judge's state has just changed.
  virtual void on_verdict(Part /*part*/, input::MonotonicTime /*at*/, const Judge& /*judge*/) {}
};

using JudgeMemories = std::map<Part, JudgeMemory>;

// One device's detectors and judges. The daemon, `detent analyze`, the demo and the benchmarks all
// go through this class.
class DeviceWear {
 public:
  DeviceWear(const input::Description& device, WearObserver& observer,
             const JudgeMemories& memories = {});
  ~DeviceWear();

  void describe(const input::Description& device);
  void set_sensitivity(Sensitivity sensitivity);
  void on_event(const input::Event& event);
  void on_events(std::span<const input::Event> events);
  void on_keys(std::span<const input::Keystroke> keystrokes);

  // Call at the end of the stream, or after `settling_time` without events.
  void settle();
  // A key that stays down sends nothing more. Call the second once the first has passed.
  [[nodiscard]] std::optional<input::MonotonicTime> deadline() const;
  void on_time(input::MonotonicTime now);

  // For a part that has no events of its own: the connection.
  void on_use(Part part, input::MonotonicTime at);
  void on_fault(Part part, const Fault& fault);

  void start_over(Part part);

  // What everyday use shows, for the parts that `is_listed`.
  [[nodiscard]] std::vector<Health> health() const;
  // Also for a part that this device has no judge for.
  [[nodiscard]] Health health_of(Part part) const;
  // The wheel, if the device declares one, and every other part that has been used or is faulty.
  // The connection is left out until it has a verdict or a fault.
  [[nodiscard]] bool is_listed(const Health& health) const;
  [[nodiscard]] std::vector<Part> parts() const;
  [[nodiscard]] const Judge& judge(Part part) const;
  // All that the part needs to carry on after a restart.
  [[nodiscard]] JudgeMemory memory(Part part) const;
  [[nodiscard]] JudgeMemories memories() const;

 private:
  class PartWear;
  class Lookout;
  [[nodiscard]] PartWear& find(Part part) const;

  std::vector<std::unique_ptr<PartWear>> parts_;
  // For each type of event, and for keystrokes, the detectors that need it.
  std::array<std::vector<Lookout*>, names_of(input::EventType{}).size()> listeners_;
  std::vector<Lookout*> key_listeners_;
  bool has_wheel_ = false;
};

}  // namespace detent::wear
