#pragma once

#include <optional>
#include <vector>

#include "wear/shape_evidence.hpp"
#include "wear/shapes.hpp"

namespace detent::wear {

// Looks through keystrokes for late echoes, contacts that open for an instant, keys that come
// together, keys that type by themselves and keys that stay down. It remembers a key only while
// that is held, or could echo.
class KeyShapes {
 public:
  // What the detector has learnt of the key.
  struct Known {
    input::Duration usual_press;
    bool chatters = false;     // so its quick doubles are counted already
    bool is_hammered = false;  // so its quick doubles mean nothing
  };

  void on_key(const input::Keystroke& keystroke, Known known, DetectorSink& sink);
  void on_time(input::MonotonicTime now, DetectorSink& sink);
  // When the first of the keys that are held will count as stuck.
  [[nodiscard]] std::optional<input::MonotonicTime> deadline() const;
  void forget_released();
  // What came before is unknown, and so is which keys are held.
  void on_gap();

  ShapeEvidence evidence;

 private:
  struct RecentKey {
    input::KeyCode key = 0;
    Press press;
    std::optional<Press> earlier;
    input::KeyCode partner = 0;  // went down just before or after it
    int keys_beside = 0;         // that were pressed while it was held
    bool is_doubled = false;     // with no other key in between
    bool is_after_quiet = false;
    bool is_stuck = false;

    [[nodiscard]] std::optional<input::MonotonicTime> stuck_at() const;
  };

  [[nodiscard]] RecentKey* find(input::KeyCode key);
  void on_down(const input::Keystroke& keystroke, DetectorSink& sink);
  void look_for_echo(const RecentKey& released, Known known, DetectorSink& sink);
  void look_for_break(const RecentKey& released, Known known, DetectorSink& sink);
  void look_for_pair(RecentKey& released, DetectorSink& sink);
  void look_for_blip(const RecentKey& released, DetectorSink& sink);

  std::vector<RecentKey> recent_;  // in the order of their presses
  input::MonotonicTime active_at_;
  std::optional<Fault> lone_;  // a blip, with nothing near it so far
};

}  // namespace detent::wear
