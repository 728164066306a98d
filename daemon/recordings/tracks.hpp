#pragma once

#include <map>
#include <optional>
#include <string>

#include "recordings/recording.hpp"

namespace detent::recordings {

// One device's events on their way to the sink. Where the recording's clock goes back, as between
// two pasted pieces, it puts in a gap and carries on from there.
class Track {
 public:
  explicit Track(RecordingSink& sink) : recording_{sink} {}

  void add(input::Duration at, input::EventType type, std::int32_t value = 0) {
    const input::MonotonicTime time = place(at);
    device_->on_event({time, type, value});
  }
  void add_key(input::Duration at, input::KeyCode key, bool is_down) {
    // Many a log begins with the release of the Enter that started its tool.
    if (!is_down && !has_events()) return;
    const input::MonotonicTime time = place(at);
    device_->on_key({time, key, is_down});
  }
  void add_time(input::Duration at) {
    if (!has_events()) return;
    const input::MonotonicTime time = place(at);
    device_->on_time(time);
  }

  void add_control(input::Duration at, input::ControlCode code, std::int32_t value) {
    const input::MonotonicTime time = place(at);
    device_->on_control(controls, {time, code, value});
  }
  void add_motion(input::Duration at, std::int64_t right, std::int64_t down) {
    const input::MonotonicTime time = place(at);
    device_->on_motion(input::moved_by(time, right, down));
  }
  // Where the format does not say which way. `travel` is 0 if it does not say how far either.
  void add_undirected_motion(input::Duration at, std::uint16_t travel) {
    const input::MonotonicTime time = place(at);
    device_->on_motion({time, input::ReportKind::moved, travel});
  }
  void add_connection(input::Duration at) {
    const input::MonotonicTime time = place(at);
    device_->on_connected(time);
  }
  void add_drop_out(input::Duration at, const DropOut& drop_out) {
    const input::MonotonicTime time = place(at);
    device_->on_drop_out(time, drop_out);
  }

  // Makes the device a part of the recording, even if no event follows.
  DeviceSink& begin() {
    if (device_ != nullptr) return *device_;
    device_ = &recording_.add_device(description);
    if (cpi) device_->on_cpi(*cpi);
    return *device_;
  }
  [[nodiscard]] bool has_events() const { return device_ != nullptr; }

  // These take effect only before the first event. The name may also tell the kind of device.
  void set_name(std::string_view name);
  input::Description description;
  input::Controls controls;
  std::optional<double> cpi;

 private:
  input::MonotonicTime place(input::Duration at) {
    if (device_ == nullptr || input::MonotonicTime{at + offset_} < latest_) start_anew(at);
    return latest_ = input::MonotonicTime{at + offset_};
  }
  void start_anew(input::Duration at);

  RecordingSink& recording_;
  DeviceSink* device_ = nullptr;
  input::Duration offset_{};
  input::MonotonicTime latest_;
};

class Tracks {
 public:
  static constexpr std::size_t most_devices = 128;

  explicit Tracks(RecordingSink& sink) : sink_{sink} {}
  // `key` is whatever the format tells devices apart by. Throws BadLine past `most_devices`.
  Track& operator[](std::string_view key);
  [[nodiscard]] bool has_events() const;

 private:
  RecordingSink& sink_;
  std::map<std::string, Track, std::less<>> tracks_;
};

// Turns the readings of a millisecond clock that wraps at 32 bits into the time since the first.
class WrappingClock {
 public:
  input::Duration advance_to(std::int64_t reading) {
    const auto ms = static_cast<std::uint32_t>(reading);
    now_ += std::chrono::milliseconds{static_cast<std::int32_t>(ms - latest_.value_or(ms))};
    latest_ = ms;
    return now_;
  }

 private:
  std::optional<std::uint32_t> latest_;
  input::Duration now_{};
};

// A wheel's travel in 120ths of a notch, held to the range of an event's value.
std::int32_t as_delta(double travel);

// Three thousand years is enough for times since 1970, and cannot overflow.
inline constexpr double latest_ms = 1e14;

// The button with this Linux code, if it is one of the five.
std::optional<input::EventType> button_for(std::int64_t code);

}  // namespace detent::recordings
