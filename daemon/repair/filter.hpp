#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "repair/key_filter.hpp"
#include "repair/switch_filter.hpp"
#include "repair/wheel_filter.hpp"

namespace detent::repair {

// One device's filter. `WheelFilter`, `SwitchFilter` and `KeyFilter` say which signals are held.
// Whatever comes after a held signal waits behind it, so nothing changes places. A button's press
// waits for no other part: it ends the holds. So does a key, but it waits behind a key's press.
//
// A change of a switch is dropped only together with the change that undoes it, so the desktop
// ends up in the device's state. There are two exceptions, which are hidden for as long as they are
// down: a switch that the owner has switched off, and a key that another has brought with it.
class Filter {
 public:
  // Called once for each signal, in their order, with the time of the decision.
  using OnDecision = std::function<void(const input::Decision&, input::MonotonicTime)>;

  explicit Filter(OnDecision on_decision) : on_decision_{std::move(on_decision)} {}

  void set(input::DesktopNeeds desktop) { desktop_ = desktop; }
  void set_learning(bool is_on) { wheel_.set_learning(is_on); }
  // `tuning` is that of the signal's part. A gap ends every hold.
  void on_signal(const input::Signal& signal, const Tuning& tuning);
  void on_event(const input::Event& event, const Plan& plan);
  // For a signal that no rule may touch. Unless it is dropped, it ends every hold.
  void on_decided(const input::Decision& decision);
  void on_time(input::MonotonicTime now);
  void end_holds(input::MonotonicTime now);
  // Releases the keys and buttons that have been switched off since they went down.
  void release_where(const std::function<bool(Sender)>& is_switched_off, input::MonotonicTime now);
  void finish() { on_time(input::MonotonicTime::max() - input::Duration{1}); }
  [[nodiscard]] std::optional<input::MonotonicTime> deadline() const;

 private:
  static constexpr input::MonotonicTime no_time = input::MonotonicTime::max();

  struct Waiting {
    input::Decision decision;
    bool is_held = false;
    // Of a switch. A change that is only held to see whether another key follows is not undone.
    input::MonotonicTime until = no_time;
    bool may_be_undone = true;
    Rules rules;
  };
  // A key or button that is down on the device.
  struct Down {
    Sender sender{};
    input::MonotonicTime since;
    bool is_hidden = false;
    std::optional<Sender> brought_by;
    // If a hidden key is still down then, a finger is on it, and its press is delivered after all.
    input::MonotonicTime shown_at = no_time;
    bool is_shown_before_next_key = false;
  };

  void on_wheel(const input::Signal& report, const Tuning& tuning);
  void on_switch(const input::Signal& change, const Tuning& tuning);
  void on_key_without_holds(const input::Signal& change, input::Duration hold);
  void show(Down& key, input::MonotonicTime at);
  [[nodiscard]] bool hides_press(const input::Signal& press, const Tuning& tuning);
  [[nodiscard]] bool hides_release(const input::Signal& release);
  void hide_keys_brought_by(const input::Signal& press);
  [[nodiscard]] bool undoes_held(const input::Signal& change);
  void end_holds_for(const input::Signal& change);
  void end_holds_where(const std::function<bool(const Waiting&)>& is_over);
  void hand_on(input::MonotonicTime at);

  OnDecision on_decision_;
  input::DesktopNeeds desktop_;
  RepeatFilter repeats_;
  WheelFilter wheel_;
  std::map<Sender, SwitchFilter> switches_;
  std::map<Sender, KeyFilter> keys_;  // only the repaired ones
  std::vector<Down> down_;
  std::deque<Waiting> line_;
  // The held ones in the line. A deque keeps them in place while it changes at its ends.
  std::deque<Waiting*> held_reports_;
  std::vector<Waiting*> held_changes_;
};

// The events that would be delivered, with every tick at the time that the wheel made it.
std::vector<input::Event> with_wheel_repaired(std::span<const input::Event> events);

}  // namespace detent::repair
