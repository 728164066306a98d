#pragma once

#include <linux/input.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <span>
#include <vector>

#include "platform/linux/handles.hpp"
#include "platform/linux/report_framer.hpp"

namespace detent::platform {

// A grab hides a node's events from every other reader. This pipe carries them, unfiltered, from
// the relay that holds the grab to the node's owner. Writing to it never waits.
class Tap {
 public:
  [[nodiscard]] int fd() const { return pipe_.out.get(); }

  // The owner sets these two. Motion is left out unless a test wants it, so that it wakes nobody.
  std::atomic<bool> wants_motion = false;
  std::atomic<bool> is_modifier_down = false;  // on another node

  void write(std::span<const input_event> frames) {
    if (wants_motion) return send(frames);
    wanted_.clear();
    for (auto begin = frames.begin(); begin != frames.end();) {
      auto end = std::find_if(begin, frames.end(), ends_frame);
      if (end != frames.end()) ++end;
      if (!std::all_of(begin, end, is_plain_motion)) wanted_.insert(wanted_.end(), begin, end);
      begin = end;
    }
    send(wanted_);
  }

 private:
  // What does not fit is lost, and marked as the kernel marks its own overflows.
  void send(std::span<const input_event> events) {
    constexpr std::size_t most_at_once = PIPE_BUF / sizeof(input_event);
    const int in = pipe_.in.get();
    while (!events.empty()) {
      const std::array<input_event, 2> mark{
          {{events.front().time, EV_SYN, SYN_DROPPED}, {events.front().time, EV_SYN, SYN_REPORT}}};
      const auto piece = events.first(std::min(events.size(), most_at_once));
      has_overflowed_ = (has_overflowed_ && ::write(in, mark.data(), sizeof mark) < 0) ||
                        ::write(in, piece.data(), piece.size_bytes()) < 0;
      events = events.subspan(piece.size());
    }
  }

  Pipe pipe_ = Pipe::make();
  std::vector<input_event> wanted_;
  bool has_overflowed_ = false;
};

}  // namespace detent::platform
