#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "input/event_filter.hpp"
#include "input/time.hpp"

// A remapper's virtual node carries what a hand did, mixed with what the remapper made up. The
// second comes far quicker than any switch closes and opens. Times are held / let go / held, in ms:
//
//   0.1/0.1/0.1    a macro's double letter
//   0.1/51/0.1     a macro that repeats
//   53/0.2/31      two keys that are mapped to one
//   Ctrl and C     at one instant, from one key
//   0.1            a lone tap, of a key that has another job when it is held
//   0.1/18/0.1     on a key whose taps mostly come alone: that key has bounced
//   1.4/1.6/57     a switch's own bounce
namespace detent::input {

// How quickly a remapper sends what it makes up. It is zero for a node that carries none of that.
struct Pace {
  Duration step{};  // at most, from one change to the next
  Duration tap{};   // at most, from a press to its release

  bool operator==(const Pace&) const = default;
};

inline constexpr Pace keyd_pace{std::chrono::microseconds{700}, std::chrono::microseconds{700}};

// A release has the origin of its press.
enum class Origin : std::uint8_t {
  hand,
  remapper,  // a press that lasts, but that came at one instant with another change
  macro,
  lone_tap,
  echo_of_tap,
};

// Says of each signal where it came from, in their order.
class MacroFinder {
 public:
  explicit MacroFinder(Pace pace) : pace_{pace} {}

  // A press has to wait for a moment to show whether it is a tap. One that may not is the hand's.
  void add(const Signal& signal, bool may_wait = true);

  struct Found {
    Signal signal;
    Origin origin{};
  };
  // The next signal, if it is decided by then.
  [[nodiscard]] std::optional<Found> take(MonotonicTime now);
  // None while no signal is waiting.
  [[nodiscard]] std::optional<MonotonicTime> deadline() const;

 private:
  static constexpr MonotonicTime never{Duration::min() / 2};

  struct Waiting {
    Found found;
    MonotonicTime until;
  };
  struct Switch {
    MonotonicTime pressed_at = never;
    MonotonicTime released_at = never;
    MonotonicTime tapped_at = never;
    bool came_alone = false;  // its latest press
    int lone_taps = 0;        // lately, less two for each that another tap has followed
    Origin delivered{};       // of its latest press
  };
  struct Tap {
    Sender sender{};
    MonotonicTime at = never;
    bool is_lone = false;
    bool is_after_rest = false;
  };

  void mark_what_came_with(const Signal& change);
  [[nodiscard]] Origin on_press(const Signal& press);
  void on_release(const Signal& release);
  [[nodiscard]] Origin on_tap(const Signal& release, Switch& tapped);

  Pace pace_;
  std::deque<Waiting> line_;
  std::map<Sender, Switch> switches_;
  MonotonicTime changed_at_ = never;        // any switch
  MonotonicTime plain_changed_at_ = never;  // any but Ctrl, Shift, Alt and Super
  Tap last_tap_;
};

// Leaves what a hand did, for the detectors and the tests. A key's lone tap becomes a press of an
// ordinary length, and its echo a bounce.
class MacroRemover {
 public:
  explicit MacroRemover(Pace pace) : finder_{pace} {}

  void add(const Signal& signal) { finder_.add(signal); }
  // Appends what is decided by then.
  void take(MonotonicTime now, std::vector<Signal>& signals);
  [[nodiscard]] std::optional<MonotonicTime> deadline() const;

 private:
  void pass_on(const MacroFinder::Found& found, std::vector<Signal>& signals);
  void end_tap(MonotonicTime at, std::vector<Signal>& signals);

  MacroFinder finder_;
  std::optional<Signal> end_of_tap_;
  MonotonicTime latest_;  // of what has been passed on
};

}  // namespace detent::input
