#pragma once

#include <linux/input.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "input/device.hpp"
#include "input/event.hpp"
#include "platform/report_buffer.hpp"

namespace detent::platform {

// The node's clock must have been set to CLOCK_MONOTONIC.
input::MonotonicTime time_of(const input_event& raw);

// The value of a key's event that the kernel repeats while the key is held.
inline constexpr int auto_repeat = 2;

inline bool ends_frame(const input_event& raw) {
  return raw.type == EV_SYN && raw.code == SYN_REPORT;
}

// The kernel's mark that its buffer was full, and that events are missing here.
inline bool is_overflow(const input_event& raw) {
  return raw.type == EV_SYN && raw.code == SYN_DROPPED;
}

// True for every event of a frame that has nothing but motion.
inline bool is_plain_motion(const input_event& raw) {
  return ends_frame(raw) || (raw.type == EV_REL && raw.code <= REL_Y);
}

// The button with this code, if it is one of the five.
std::optional<input::EventType> button_for(unsigned code);

// Reduces each evdev frame to one report. Key codes and positions go no further than this.
struct ReportFramer {
  void on_event(const input_event& raw);

  input::DeviceKind role{};
  std::shared_ptr<ReportBuffer> buffer;
  bool has_news = false;
  bool has_press = false;
  std::int64_t x = 0;
  std::int64_t y = 0;
};

}  // namespace detent::platform
