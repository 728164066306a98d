#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "input/event.hpp"
#include "input/key.hpp"
#include "wear/detector_state.hpp"
#include "wear/fault_kind.hpp"
#include "wear/reason.hpp"

namespace detent::wear {

// A fault with the events around it, for a person to look at.
struct Evidence {
  std::vector<input::Event> events;
  std::size_t first_false = 0;
  std::size_t false_count = 0;

  bool operator==(const Evidence&) const = default;
};

struct Fault {
  input::MonotonicTime at;
  Reason reason{};
  bool up = false;       // the way the user was scrolling
  bool certain = false;  // no hand does this; otherwise a hand only seldom does
  double weight = 0;     // as evidence of wear, where an ordinary certain fault weighs 1
  Evidence evidence;     // none for a key
  // How long after the last true event it came. Repair and the debounce advice go by this.
  std::optional<input::Duration> window;
  input::KeyCode key = 0;
  int count = 1;                 // more where earlier faults of the key are reported with this one
  FaultKind kind;                // if the detector leaves it out, it is that of the detector's row
  input::KeyCode other_key = 0;  // that came with `key`
  std::int64_t within_uses = 0;  // in which the earlier faults in `count` came, where that is known
  bool needs_owners_word = false;  // a habit could make as many, so it proves nothing

  [[nodiscard]] Cause cause() const { return {kind, key, other_key}; }
};

// Something suspicious that is not taken for a fault.
struct Dismissal {
  input::MonotonicTime at;
  Reason reason{};
  input::KeyCode key = 0;
  // As in a fault, for a shape that has not come often enough. Repair can be tuned by these.
  input::KeyCode other_key = 0;
  FaultKind kind;
  std::optional<input::Duration> window;
};

// Where a detector reports to.
class DetectorSink {
 public:
  virtual ~DetectorSink() = default;

  virtual void on_use(input::MonotonicTime at, std::int32_t count, bool up) = 0;
  virtual void on_fault(const Fault& fault) = 0;
  virtual void on_dismissed(const Dismissal& /*dismissal*/) {}

  // The answer of `Detector::doubts` has just changed.
  virtual void on_question() {}

  // A second press that the hand made, this long after the release.
  virtual void on_second_press(input::Duration /*gap*/) {}
};

// No detector looks further ahead than this: after such a silence `settle` changes no result.
inline constexpr input::Duration settling_time = std::chrono::seconds{1};

// A streaming state machine for one kind of part. It sees a device's events in order.
class Detector {
 public:
  virtual ~Detector() = default;

  // Events that it does not need may be kept from it, to save time.
  [[nodiscard]] virtual bool needs(input::EventType /*type*/) const { return true; }
  virtual void on_event(const input::Event& event, DetectorSink& sink) = 0;
  virtual void on_key(const input::Keystroke& /*keystroke*/, DetectorSink& /*sink*/) {}

  // For a part whose use and faults are no events, and are seen elsewhere.
  virtual void on_told_of_use(input::MonotonicTime at, DetectorSink& sink) {
    sink.on_use(at, 1, false);
  }
  virtual void on_told_of_fault(const Fault& fault, DetectorSink& sink) { sink.on_fault(fault); }

  // Decides whatever was waiting to see the next events.
  virtual void settle(DetectorSink& /*sink*/) {}
  // Nothing has come up to this time. That tells something only from the `deadline` on.
  virtual void on_time(input::MonotonicTime /*now*/, DetectorSink& /*sink*/) {}
  [[nodiscard]] virtual std::optional<input::MonotonicTime> deadline() const {
    return std::nullopt;
  }

  // Whether the driver sends values that no such part can make, so that nothing can be judged.
  [[nodiscard]] virtual bool gets_impossible_values() const { return false; }
  // Something that is no fault, but that the owner should know. Usually empty.
  [[nodiscard]] virtual std::string note() const { return {}; }
  // What it has seen that may be wear or may be the hand, so that only the owner can tell. As in a
  // fault, the kind may be left out.
  [[nodiscard]] virtual std::vector<Cause> doubts() const { return {}; }

  [[nodiscard]] virtual DetectorState state() const { return {}; }
  virtual void restore(const DetectorState& /*state*/) {}
};

}  // namespace detent::wear
