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

  // `counted` is false for a doubtful fault on a sound part.
  virtual void on_fault(Part /*part*/, const Fault& /*fault*/, bool /*counted*/) {}

  virtual void on_dismissed(Part /*part*/, const Dismissal& /*dismissal*/) {}

  // The part's detector has begun or ceased to have a question for the owner.
  virtual void on_question(Part /*part*/) {}

  // The judge's state has just changed.
  virtual void on_verdict(Part /*part*/, input::MonotonicTime /*at*/, const Judge& /*judge*/) {}
};

using KeyFaults = std::map<input::KeyCode, std::int64_t>;

// The names of the worst three: "Space, E".
std::string worst_keys(const KeyFaults& faults);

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
  void on_events(std::span<const input::Event> events);
  void on_keys(std::span<const input::Keystroke> keystrokes);

  // Call at the end of the stream, or after `settling_time` without events.
  void settle();

  void on_test(input::MonotonicTime at, const TestedWear& found);

  // For a part that has no events of its own: the connection.
  void on_use(Part part, input::MonotonicTime at);
  void on_fault(Part part, const Fault& fault);

  // The faults that tests found in a part, and that still stand.
  void set_findings(Part part, std::vector<Finding> findings);
  // What the owner said to the part's question. Returns whether that is news.
  bool set_answer(Part part, Answer answer);
  void start_over(Part part);

  // The wheel, if the device declares one, and every other part that has been used or is faulty.
  // The connection is left out until it has a verdict or a fault.
  [[nodiscard]] std::vector<Health> health() const;
  [[nodiscard]] Health health_of(Part part) const;
  // Also for a part that this device has no judge for.
  [[nodiscard]] State state_of(Part part) const;
  [[nodiscard]] const Judge& judge(Part part) const;
  // All that the part needs to carry on after a restart.
  [[nodiscard]] JudgeMemory memory(Part part) const;
  [[nodiscard]] JudgeMemories memories() const;
  // The faults of each key that has chattered since construction or `start_over`.
  [[nodiscard]] const KeyFaults& key_faults() const;

 private:
  class PartWear;
  [[nodiscard]] PartWear& find(Part part) const;

  std::vector<std::unique_ptr<PartWear>> parts_;
  // For each type of event, the parts whose detectors need it.
  std::array<std::vector<PartWear*>, names_of(input::EventType{}).size()> listeners_;
  bool has_wheel_ = false;
};

}  // namespace detent::wear
