#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "input/device.hpp"
#include "input/time.hpp"
#include "wear/part.hpp"

namespace detent::scoring {

// One wheel, button, key, stick or trigger of one device.
struct Actor {
  input::DeviceId device = 0;
  wear::Part part;
  std::optional<std::uint16_t> code;  // of a key, or of a controller's button
  auto operator<=>(const Actor&) const = default;
};

// What one actor did while nobody should have touched it.
struct Stray {
  enum class Kind : std::uint8_t {
    unsure,  // too seldom to tell from a knock, or from a tap that wakes the screen
    by_itself,
    stuck
  };
  Actor actor;
  Kind kind{};
  std::int64_t times = 0;
  input::Duration held_for{};
};

struct HandsOffResult {
  input::Duration watched{};  // while nobody used the computer
  std::vector<Stray> strays;
};

// Judges a time in which the owner has promised to touch nothing. They still have to walk away and
// to come back:
//
//   start                                                              end
//   ├─ still using it ─┤─ leaving ─┤──────── judged ────────┤─ back ─┤
//
// The pointer moving, or several things being pressed in a row, shows that someone is there. Early
// on, that starts the judged time afresh. Later it ends the watch, so that no work is ever judged.
class HandsOffScorer {
 public:
  // Less than this shows nothing, and a press that lasts longer is stuck.
  static constexpr std::chrono::seconds shortest_watch{30};

  HandsOffScorer(input::MonotonicTime start, input::Duration length);

  // A notch, a press or a move.
  void on_act(const Actor& actor, input::MonotonicTime at);
  // `at` may be from before the start.
  void on_down(const Actor& actor, input::MonotonicTime at);
  void on_up(const Actor& actor, input::MonotonicTime at);
  // Whatever the device held down may have come up unseen.
  void on_gap(input::DeviceId device);
  void on_pointer_moved(input::MonotonicTime at);

  // When someone came back to the computer, if they have.
  [[nodiscard]] std::optional<input::MonotonicTime> returned_at() const { return returned_at_; }
  [[nodiscard]] HandsOffResult finish(input::MonotonicTime end) const;

 private:
  struct Act {
    Actor actor;
    input::MonotonicTime at;
  };
  struct Stretch {
    input::MonotonicTime from;
    input::MonotonicTime to;
  };
  struct Record {
    std::vector<input::MonotonicTime> acts;  // at most one a second
    std::optional<input::MonotonicTime> down_since;
    std::vector<Stretch> long_holds;
  };

  void on_use(input::MonotonicTime at);
  [[nodiscard]] std::optional<Stray> judge(const Actor& actor, const Record& record,
                                           Stretch alone) const;

  input::MonotonicTime start_;
  input::MonotonicTime left_at_;
  input::Duration time_to_leave_;
  std::optional<input::MonotonicTime> returned_at_;
  std::optional<Stretch> earlier_;  // the last time alone that was too short to end the watch
  std::deque<Act> latest_;          // each of another actor
  std::map<Actor, Record> records_;
};

}  // namespace detent::scoring
