#pragma once

#include <map>
#include <span>
#include <vector>

#include "input/connection.hpp"

namespace detent::service {

// Tells a device that drops off and comes back by itself from everything else that makes devices
// come and go. It has no clock. These are no drop-outs:
//
//   it was not in use            a wireless device fell asleep
//   it was away for long         a hand unplugged it
//   it came back elsewhere       the same
//   others left with it          a switch, a dock or a hub took them all
//   it came back changed         its maker's software changed its mode
//   it kept its system path      it never left: `detent permit --undo` had udev announce it anew
//   the computer had just woken
class DropOutFinder {
 public:
  // A device's nodes come one by one, so a return is judged this long afterwards.
  static constexpr input::Duration settling = input::leaving_together;

  struct Plugged {
    input::DeviceId id = 0;
    input::AttachedDevice device;
  };
  struct DropOut {
    input::DeviceId id = 0;
    input::MonotonicTime began;
    input::Duration length{};
  };

  void on_use(input::DeviceId id, input::MonotonicTime at) { used_at_[id] = at; }
  void on_waking(input::MonotonicTime at) { woke_at_ = at; }
  // Every real device that is plugged in.
  void on_devices(std::span<const Plugged> plugged, input::MonotonicTime at);

  // Whether a return has yet to be judged.
  [[nodiscard]] bool is_waiting() const;
  [[nodiscard]] std::vector<DropOut> take(input::MonotonicTime now);

 private:
  struct Present {
    Plugged plugged;                                   // as it was with the most nodes
    std::optional<input::MonotonicTime> came_back_at;  // from what may be a drop-out
  };
  struct Absence {
    Plugged was;
    input::MonotonicTime left_at;
    bool is_excused = false;
    std::optional<input::MonotonicTime> back_at;
    input::Handle back_as = 0;
    std::size_t back_in_mode = 0;
    std::string back_at_path;
  };

  [[nodiscard]] bool was_in_use(const Present& gone, input::MonotonicTime at) const;
  void on_left(const Present& gone, input::MonotonicTime at);
  void on_arrived(Present& fresh, input::MonotonicTime at);

  std::map<input::Handle, Present> present_;
  std::map<input::DeviceId, input::MonotonicTime> used_at_;
  std::vector<Absence> absences_;
  std::optional<input::MonotonicTime> woke_at_;
};

}  // namespace detent::service
