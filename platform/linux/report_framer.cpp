#include "platform/linux/report_framer.hpp"

#include "input/key.hpp"

namespace detent::platform {

using input::DeviceKind;
using input::EventType;
using input::ReportKind;

namespace {

// A key that a controller declares must not pass for one of its axes.
bool is_control(const input_event& raw) {
  return raw.type == EV_ABS ? input::is_axis(raw.code) : raw.code >= BTN_JOYSTICK;
}

}  // namespace

input::MonotonicTime time_of(const input_event& raw) {
  return input::MonotonicTime{std::chrono::seconds{raw.input_event_sec} +
                              std::chrono::microseconds{raw.input_event_usec}};
}

std::optional<EventType> button_for(unsigned code) {
  switch (code) {
    case BTN_LEFT: return EventType::left;
    case BTN_RIGHT: return EventType::right;
    case BTN_MIDDLE: return EventType::middle;
    case BTN_SIDE: return EventType::back;
    case BTN_EXTRA: return EventType::forward;
    default: return std::nullopt;
  }
}

void ReportFramer::on_event(const input_event& raw) {
  if (raw.type == EV_SYN) {
    const ReportKind key = has_press ? ReportKind::key_down : ReportKind::key_up;
    if (raw.code == SYN_DROPPED) {
      buffer->add(input::Report{time_of(raw), ReportKind::lost});
    } else if (has_news && role == DeviceKind::keyboard) {
      buffer->add(input::Report{time_of(raw), key});
    } else if (has_news) {
      buffer->add(input::moved_by(time_of(raw), x, y));
    }
    has_news = has_press = false;
    x = y = 0;
  } else if (role == DeviceKind::keyboard) {
    if (raw.type != EV_KEY || raw.code >= input::key_codes || raw.value == auto_repeat) return;
    has_news = true;
    has_press = has_press || raw.value != 0;
  } else if (raw.type == EV_REL && (raw.code == REL_X || raw.code == REL_Y)) {
    has_news = true;
    (raw.code == REL_X ? x : y) += raw.value;
  } else if (raw.type == EV_ABS || (raw.type == EV_KEY && role == DeviceKind::controller)) {
    has_news = true;
    if (role == DeviceKind::controller && is_control(raw))
      buffer->add(input::ControlChange{time_of(raw), raw.code, raw.value});
  }
}

}  // namespace detent::platform
