#pragma once

#include <map>
#include <optional>

#include "input/controls.hpp"
#include "scoring/hands_off.hpp"

namespace detent::scoring {

// Turns a controller's axes and buttons into what a hands-off watch counts. An axis acts when it
// moves, so a stick that drifts but lies still does not. A stick is down while it is far out.
class ControlActs {
 public:
  explicit ControlActs(input::DeviceId device) : device_{device} {}

  void pass_on(const input::ControlStream& stream, input::MonotonicTime now,
               HandsOffScorer& scorer);

 private:
  struct FollowedAxis {
    input::Axis declared;
    std::optional<wear::Part> part;  // none for a throttle or the like, which need not rest
    std::optional<double> settled;   // from 0 to 1, where its last act left it
    bool is_far_out = false;
  };

  void on_axis(const input::ControlChange& change, HandsOffScorer& scorer);

  input::DeviceId device_;
  bool has_sticks_ = false;
  std::map<input::ControlCode, FollowedAxis> axes_;
};

}  // namespace detent::scoring
