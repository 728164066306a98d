#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <span>

#include "repair/key_filter.hpp"
#include "repair/switch_filter.hpp"
#include "repair/wheel_filter.hpp"

namespace detent::repair {

// One device's filter. `WheelFilter`, `SwitchFilter` and `KeyFilter` say which signals are held.
// Whatever comes after a held signal waits behind it, so nothing changes places. A button's press
// and a key wait for no other part: they end its holds.
class Filter {
 public:
  // Called once for each signal, in their order, with the time of the decision.
  using OnDecision = std::function<void(const input::Decision&, input::MonotonicTime)>;

  explicit Filter(OnDecision on_decision) : on_decision_{std::move(on_decision)} {}

  void set(input::Surroundings surroundings) { surroundings_ = surroundings; }
  // `tuning` is that of the signal's part. A gap ends every hold.
  void on_signal(const input::Signal& signal, Tuning tuning);
  void on_event(const input::Event& event, const Plan& plan);
  void on_time(input::MonotonicTime now);
  void end_holds(input::MonotonicTime now);
  void finish() { on_time(input::MonotonicTime::max()); }
  [[nodiscard]] std::optional<input::MonotonicTime> deadline() const;

 private:
  struct Waiting {
    input::Decision decision;
    bool is_held = false;
    input::MonotonicTime until = input::MonotonicTime::max();  // of a switch
  };

  void on_switch(const input::Signal& change, Tuning tuning);
  void on_wheel(const input::Signal& report, Tuning tuning);
  void hand_on(input::MonotonicTime at);

  OnDecision on_decision_;
  input::Surroundings surroundings_;
  WheelFilter wheel_;
  std::map<input::Sender, SwitchFilter> switches_;
  std::map<input::Sender, KeyFilter> keys_;  // only the repaired ones
  std::deque<Waiting> line_;
  // The held ones in the line. A deque keeps them in place while it changes at its ends.
  std::deque<Waiting*> held_reports_;
  std::vector<Waiting*> held_changes_;
};

// What the loop shares with the threads that filter. Neither ever waits for the other.
struct Shared {
  ByPart<std::atomic<Tuning>> plan;
  ByPart<std::atomic<std::int64_t>> dropped;  // ticks or clicks, until the loop takes them
  std::atomic<input::MonotonicTime> used_at{input::MonotonicTime::min()};
};

std::unique_ptr<input::EventFilter> make_live_filter(std::shared_ptr<Shared> shared);

// The events that would be delivered, with every tick at the time that the wheel made it.
std::vector<input::Event> with_wheel_repaired(std::span<const input::Event> events);

}  // namespace detent::repair
