#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <variant>

#include "platform/input_source.hpp"
#include "service/runtime/event_loop.hpp"

namespace detent::service {

// Carries input from the capture thread to the loop, in order. When the loop falls too far behind,
// events are dropped and a gap stands in for them.
class CaptureQueue final : public platform::InputSink {
 public:
  static constexpr std::size_t most_events = 32768;

  // `receiver` is called on the loop.
  CaptureQueue(EventLoop& loop, platform::InputSink& receiver) : loop_{loop}, receiver_{receiver} {}

  void on_devices(std::vector<input::AttachedDevice> devices) override;
  void on_events(input::Handle device, std::span<const input::Event> events) override;
  void on_keys(input::Handle device, std::span<const input::Keystroke> keystrokes) override;

  // Delivers what is waiting. Loop only.
  void drain();

  // Input from before that time does not wake the loop, because the caller will drain it by then.
  void hold_until(input::MonotonicTime time);

 private:
  struct Batch {
    input::Handle device;
    std::vector<input::Event> events;
    std::vector<input::Keystroke> keystrokes;  // one of the two is empty
  };
  using Item = std::variant<Batch, std::vector<input::AttachedDevice>>;

  // These need the mutex.
  void wake_loop();
  [[nodiscard]] bool make_room(input::Handle device, input::MonotonicTime start, std::size_t count);

  EventLoop& loop_;
  platform::InputSink& receiver_;

  std::mutex mutex_;
  std::vector<Item> items_;
  bool has_woken_loop_ = false;
  input::MonotonicTime held_until_ = input::MonotonicTime::min();
  std::size_t events_held_ = 0;
  std::set<input::Handle> overflowed_;
};

}  // namespace detent::service
