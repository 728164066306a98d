#include "platform/linux/event_node.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <array>
#include <climits>
#include <ctime>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "input/clock.hpp"
#include "platform/linux/node_codes.hpp"

namespace detent::platform {
namespace {

using input::EventType;

// The release of a remapper's tap has its true time, but may take this long to come through a
// relay.
constexpr std::chrono::milliseconds longest_way{30};

// Has the kernel drop the other codes of this type, or for EV_SYN the other types, for this reader
// alone.
bool deliver_only(int fd, unsigned type, const std::vector<unsigned>& codes) {
  constexpr unsigned width = sizeof(unsigned long) * CHAR_BIT;
  std::array<unsigned long, KEY_CNT / width> bits{};
  for (const unsigned code : codes) bits.at(code / width) |= 1UL << (code % width);
  const input_mask mask{type, sizeof bits, reinterpret_cast<std::uintptr_t>(bits.data())};
  return ioctl(fd, EVIOCSMASK, &mask) == 0;
}

void follow_modifiers(const input::Keystroke& keystroke, std::set<unsigned>& down) {
  if (!keystroke.is_down) down.erase(keystroke.key);
  if (keystroke.is_down && is_modifier_key(keystroke.key)) down.insert(keystroke.key);
}

}  // namespace

input::Controls controls_of(int fd) {
  input::Controls controls;
  for (const unsigned code : codes_in(fd, EVIOCGBIT(EV_ABS, bitmap_bytes))) {
    const auto axis = static_cast<input::ControlCode>(code);
    if (input_absinfo about{}; input::is_axis(axis) && ioctl(fd, EVIOCGABS(code), &about) == 0)
      controls.axes.push_back({axis, about.minimum, about.maximum, about.value});
  }
  for (const unsigned code : codes_in(fd, EVIOCGBIT(EV_KEY, bitmap_bytes))) {
    const bool is_button = (code >= BTN_JOYSTICK && code < BTN_DIGI) ||
                           (code >= BTN_DPAD_UP && code <= BTN_DPAD_RIGHT) ||
                           code >= BTN_TRIGGER_HAPPY;
    if (is_button) controls.buttons.push_back(static_cast<input::ControlCode>(code));
  }
  return controls;
}

EventNode::EventNode(const std::string& path)
    : fd_{open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)} {
  if (!fd_) throw_errno("cannot open " + path);
  // Changing the clock throws away what has arrived, so it comes first.
  const int clock = CLOCK_MONOTONIC;
  if (ioctl(fd(), EVIOCSCLOCKID, &clock) != 0) throw_errno("cannot set the clock of " + path);
}

void EventNode::listen_for(Wanted wanted, input::Pace pace) {
  if (pace != input::Pace{} && !macros_)
    macros_ = {input::MacroRemover{pace}, input::MacroRemover{pace}};
  if (std::exchange(wanted_, wanted) != wanted && !set_masks())
    throw_errno("cannot mask its events");
}

void EventNode::add_reader(input::DeviceKind role, std::shared_ptr<ReportBuffer> buffer) {
  if (role == input::DeviceKind::controller) {
    if (input::Controls controls = controls_of(fd()); !controls.axes.empty())
      buffer->declare(std::move(controls));
  }
  readers_.push_back({role, std::move(buffer)});
  if (!set_masks()) throw_errno("cannot mask its events");
}

// Masking fails only on a device that is gone, which the next read finds out.
void EventNode::drop_closed_readers() {
  if (std::erase_if(readers_, [](const auto& reader) { return !reader.buffer->is_open(); }) > 0)
    std::ignore = set_masks();
}

std::shared_ptr<Tap> EventNode::tap() {
  if (!tap_) tap_ = std::make_shared<Tap>();
  tap_->wants_motion = !readers_.empty();
  return tap_;
}

EventNode::Mode EventNode::mode() const {
  if (!readers_.empty()) return Mode::full;
  return wanted_ == Wanted{} ? Mode::unused : Mode::quiet;
}

bool EventNode::set_masks() {
  const auto is_read_as = [this](input::DeviceKind role) {
    return std::ranges::count(readers_, role, &ReportFramer::role) > 0;
  };
  const bool has_keys = wanted_.keys || is_read_as(input::DeviceKind::keyboard);
  const unsigned first_key = has_keys ? 0 : input::key_codes;
  const unsigned end_of_keys =
      is_read_as(input::DeviceKind::controller) ? KEY_CNT : input::key_codes;
  std::vector<unsigned> keys(end_of_keys - first_key);
  std::iota(keys.begin(), keys.end(), first_key);
  std::vector<unsigned> axes;
  std::vector<unsigned> types{EV_SYN, EV_KEY, EV_REL};
  if (wanted_.pointer) {
    keys.insert(keys.end(), {BTN_LEFT, BTN_RIGHT, BTN_MIDDLE, BTN_SIDE, BTN_EXTRA});
    axes = {REL_WHEEL, REL_HWHEEL, REL_WHEEL_HI_RES, REL_HWHEEL_HI_RES};
  }
  if (is_read_as(input::DeviceKind::mouse) || is_read_as(input::DeviceKind::controller)) {
    axes.insert(axes.end(), {REL_X, REL_Y});
    types.push_back(EV_ABS);
  }
  if (tap_) tap_->wants_motion = !readers_.empty();
  return deliver_only(fd(), EV_KEY, keys) && deliver_only(fd(), EV_REL, axes) &&
         deliver_only(fd(), EV_SYN, types);
}

EventNode::Outcome EventNode::read(std::vector<input::Event>& events,
                                   std::vector<input::Keystroke>& keys) {
  if (!macros_) return read_all(events, keys);
  const input::MonotonicTime began = input::monotonic_now();
  const Outcome outcome = read_all(events, keys);
  remove_macros(events, keys,
                outcome == Outcome::more_to_come ? input::MonotonicTime{} : began - longest_way);
  return outcome;
}

void EventNode::remove_macros(std::vector<input::Event>& events,
                              std::vector<input::Keystroke>& keys,
                              input::MonotonicTime heard_until) {
  std::vector<input::Signal> kept;
  for (const input::Event& event : std::exchange(events, {})) {
    macros_->pointer.add(input::Signal::of(event));
    macros_->pointer.take(event.at, kept);
  }
  for (const auto& [at, key, is_down] : std::exchange(keys, {})) {
    macros_->keys.add({at, input::sender_of_key(key), is_down ? 1 : 0});
    macros_->keys.take(at, kept);
  }
  macros_->pointer.take(heard_until, kept);
  macros_->keys.take(heard_until, kept);
  for (const input::Signal& signal : kept) {
    if (const auto event = signal.event()) {
      events.push_back(*event);
    } else {
      const unsigned key = static_cast<unsigned>(signal.sender) - input::first_key_sender;
      keys.push_back({signal.at, static_cast<input::KeyCode>(key), signal.value != 0});
    }
  }
}

std::optional<input::MonotonicTime> EventNode::deadline() const {
  if (!macros_) return std::nullopt;
  const auto pointer = macros_->pointer.deadline();
  const auto keys = macros_->keys.deadline();
  if (!pointer && !keys) return std::nullopt;
  constexpr input::MonotonicTime latest = input::MonotonicTime::max();
  return std::min(pointer.value_or(latest), keys.value_or(latest)) + longest_way;
}

EventNode::Outcome EventNode::read_all(std::vector<input::Event>& events,
                                       std::vector<input::Keystroke>& keys) {
  std::array<input_event, 128> arrived;
  ssize_t size = ::read(fd(), arrived.data(), sizeof arrived);
  if (size < 0 && errno == EAGAIN && tap_)
    size = ::read(tap_->fd(), arrived.data(), sizeof arrived);
  if (size <= 0) return errno == EAGAIN || errno == EINTR ? Outcome::nothing : Outcome::gone;
  const std::size_t count = static_cast<std::size_t>(size) / sizeof(input_event);
  for (const input_event& raw : std::span{arrived}.first(count)) {
    // After the kernel's buffer has overflowed, the rest of that frame is all that is left of it.
    if (is_frame_partial_ && !is_overflow(raw)) {
      is_frame_partial_ = raw.type != EV_SYN;
      continue;
    }
    for (ReportFramer& reader : readers_) reader.on_event(raw);
    if (is_overflow(raw)) {
      modifiers_.clear();
      is_frame_partial_ = true;
      std::ignore = wheel_.end_report();
      std::ignore = hwheel_.end_report();
      events.push_back({time_of(raw), EventType::gap, input::overflow});
    } else if (raw.type != EV_KEY || raw.code >= input::key_codes) {
      if (wanted_.pointer) translate(raw, events);
    } else if (wanted_.keys && raw.value != auto_repeat) {
      keys.push_back({time_of(raw), raw.code, raw.value != 0});
      follow_modifiers(keys.back(), modifiers_);
    }
  }
  return count == arrived.size() ? Outcome::more_to_come : Outcome::some;
}

void EventNode::translate(const input_event& raw, std::vector<input::Event>& events) {
  if (raw.type == EV_REL) {
    if (raw.code == REL_WHEEL) wheel_.add_notches(raw.value);
    if (raw.code == REL_WHEEL_HI_RES) wheel_.add_fine(raw.value);
    if (raw.code == REL_HWHEEL) hwheel_.add_notches(raw.value);
    if (raw.code == REL_HWHEEL_HI_RES) hwheel_.add_fine(raw.value);
  } else if (raw.type == EV_KEY) {
    const auto button = button_for(raw.code);
    if (button && raw.value != auto_repeat) events.push_back({time_of(raw), *button, raw.value});
  } else if (ends_frame(raw)) {
    if (const auto delta = wheel_.end_report(); delta != 0) {
      events.push_back({time_of(raw), EventType::wheel, delta});
    }
    if (const auto delta = hwheel_.end_report(); delta != 0) {
      events.push_back({time_of(raw), EventType::hwheel, delta});
    }
  }
}

}  // namespace detent::platform
