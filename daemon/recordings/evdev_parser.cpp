#include "recordings/evdev_parser.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "input/text.hpp"

namespace detent::recordings {
namespace {

using input::EventType;

enum Axis : std::uint8_t {
  x = 0,
  y = 1,
  hwheel = 6,
  wheel = 8,
  fine_wheel = 11,
  fine_hwheel = 12,
  axes = 16
};

// A paste that went through grep has no SYN_REPORT, and old kernels stamp each event of one report
// anew. Reports are 125 microseconds apart at the least.
constexpr input::Duration longest_report{100};

}  // namespace

Track& EvdevParser::track() { return *(track_ != nullptr ? track_ : track_ = &tracks_[""]); }

void EvdevParser::begin_device(std::string_view key) {
  end_report();
  track_ = &tracks_[key];
  header_ = {};
  wheel_ = hwheel_ = {};
}

// With no event at all, a controller's header still tells where its axes were.
void EvdevParser::finish() {
  end_report();
  if (track_ == nullptr || tracks_.has_events()) return;
  for (const input::Axis& axis : track_->controls.axes) {
    if (axis.value && axis.most > axis.least)
      return add_control({}, ev_abs, axis.code, *axis.value);
  }
}

void EvdevParser::set_name(std::string_view text) {
  text = input::trimmed(text);
  if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"'))
    text = text.substr(1, text.size() - 2);
  track().set_name(text);
}

void EvdevParser::read_capability(const Scanner& line) {
  header_.read(line, track().controls);
  if (line.has("input_prop_pointing_stick"))
    track().description.kind = input::DeviceKind::pointing_stick;
  if (line.has("btn_tool_finger")) track().description.kind = input::DeviceKind::touchpad;
}

void EvdevParser::add(input::Duration at, std::int64_t type, std::int64_t code,
                      std::int64_t value) {
  const bool is_axis = type == ev_rel && code >= 0 && code < axes;
  const std::uint32_t bit = is_axis ? 1U << static_cast<unsigned>(code) : 0;
  if (type == ev_syn || type == ev_key || (axes_seen_ & bit) != 0 ||
      std::chrono::abs(at - report_at_) > longest_report) {
    end_report();
  }
  if (type == ev_syn && code == syn_dropped) track().add(at, EventType::gap);
  if (type == ev_key) add_key(at, code, value);
  if (type == ev_abs || type == ev_key) add_control(at, type, code, value);
  if (!is_axis) return;
  if (axes_seen_ == 0) report_at_ = at;
  axes_seen_ |= bit;
  const auto delta = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(value, -input::largest_delta, input::largest_delta));
  if (code == x) right_ = delta;
  if (code == y) down_ = delta;
  if (code == wheel) wheel_.add_notches(delta);
  if (code == fine_wheel) wheel_.add_fine(delta);
  if (code == hwheel) hwheel_.add_notches(delta);
  if (code == fine_hwheel) hwheel_.add_fine(delta);
}

void EvdevParser::add_key(input::Duration at, std::int64_t code, std::int64_t value) {
  constexpr std::int64_t auto_repeat = 2;
  if (value == auto_repeat && code < input::key_codes) track().add_time(at);
  if (value != 0 && value != 1) return;
  if (const auto button = button_for(code)) track().add(at, *button, static_cast<int>(value));
  if (code > 0 && code < input::key_codes)
    track().add_key(at, static_cast<input::KeyCode>(code), value == 1);
}

void EvdevParser::add_control(input::Duration at, std::int64_t type, std::int64_t code,
                              std::int64_t value) {
  namespace control = input::control;
  if (type == ev_key) header_.on_button(code);
  const bool is_control = type == ev_abs ? code >= 0 && code <= control::hat_y
                                         : code >= control::first_joystick_button &&
                                               code < control::first_pad_button + 16;
  const auto is_mouse_button = [](input::ControlCode button) {
    return button_for(button).has_value();
  };
  const std::vector<input::ControlCode>& buttons = track().controls.buttons;
  const bool is_tablet = std::ranges::any_of(buttons, is_mouse_button) &&
                         std::ranges::count(buttons, control::first_pad_button) == 0;
  if (!is_control || header_.rules_out_controller() || is_tablet ||
      track().description.kind == input::DeviceKind::touchpad)
    return;
  using Limits = std::numeric_limits<std::int32_t>;
  track().add_control(
      at, static_cast<input::ControlCode>(code),
      static_cast<std::int32_t>(std::clamp<std::int64_t>(value, Limits::min(), Limits::max())));
}

void EvdevParser::end_report() {
  if (std::exchange(axes_seen_, 0) == 0) return;
  if (right_ != 0 || down_ != 0)
    track().add_motion(report_at_, std::exchange(right_, 0), std::exchange(down_, 0));
  if (const auto delta = wheel_.end_report(); delta != 0)
    track().add(report_at_, EventType::wheel, delta);
  if (const auto delta = hwheel_.end_report(); delta != 0)
    track().add(report_at_, EventType::hwheel, delta);
}

}  // namespace detent::recordings
