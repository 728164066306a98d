#pragma once

#include <optional>
#include <span>

#include "wear/press.hpp"

// The one place that decides whether a device's link delivered presses late. A wireless link or a
// busy computer holds reports up, and then delivers them all at once, or evenly at the link's own
// interval. Their times then say nothing about the hand or about wear.
namespace detent::wear {

// A queue drains at up to 8 ms on USB, and at up to 15 ms on Bluetooth.
inline constexpr input::Duration slowest_interval{15'500};
inline constexpr input::Duration link_jitter{1'200};

// How a hand has pressed throughout a test: how long it holds, and the time from click to click.
struct Rhythm {
  input::Duration usual_press;
  std::optional<input::Duration> beat;  // none for a button that was pressed only a few times
};

// Whether presses that came too close together in a test came out of a queue. A queue only moves
// presses, so each of them has a beat of its own since the click before, which a bounce has not.
[[nodiscard]] bool are_presses_late(std::span<const Press> close,
                                    std::optional<input::MonotonicTime> click_before,
                                    const Rhythm& rhythm);

// Judges presses, and remembers for a while that the link has been late, and at what interval.
//
//   15/15/15   late: the first press is squeezed too
//   300/8/8    late: the first press is long enough to hide a whole double click
//   80/8/8     on time: the first press is an ordinary one, so this is chatter on a 125 Hz mouse
class Link {
 public:
  // A press with no other near it.
  void on_lone_press(input::Duration length);
  void on_any_press();
  [[nodiscard]] bool is_late(const PressPair& pair, input::Duration usual_press);

  input::Duration interval{};  // of the latest queue
  int presses_to_distrust = 0;

 private:
  void on_queue(input::Duration spacing);
};

}  // namespace detent::wear
