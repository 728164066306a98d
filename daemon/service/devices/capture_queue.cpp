#include "service/devices/capture_queue.hpp"

#include <utility>

namespace detent::service {

void CaptureQueue::on_devices(std::vector<input::AttachedDevice> devices) {
  const std::scoped_lock lock{mutex_};
  items_.emplace_back(std::move(devices));
  wake_loop();
}

[[gnu::flatten]] void CaptureQueue::on_events(input::Handle device,
                                              std::span<const input::Event> events) {
  const std::scoped_lock lock{mutex_};
  if (!make_room(device, events.front().at, events.size())) return;
  // A batch costs the loop more than an event does. A gap is kept apart, because one that comes
  // alone may not be stored.
  auto* last = items_.empty() ? nullptr : std::get_if<Batch>(&items_.back());
  const auto is_gap = [](const input::Event& event) { return event.type == input::EventType::gap; };
  if (last == nullptr || last->device != device || last->events.empty() ||
      is_gap(last->events.back()) || is_gap(events.front()))
    last = &std::get<Batch>(items_.emplace_back(Batch{device}));
  last->events.insert(last->events.end(), events.begin(), events.end());
}

void CaptureQueue::on_keys(input::Handle device, std::span<const input::Keystroke> keystrokes) {
  const std::scoped_lock lock{mutex_};
  if (make_room(device, keystrokes.front().at, keystrokes.size()))
    items_.emplace_back(Batch{device, {}, {keystrokes.begin(), keystrokes.end()}});
}

bool CaptureQueue::make_room(input::Handle device, input::MonotonicTime start, std::size_t count) {
  if (start >= held_until_ || events_held_ >= most_events / 8) wake_loop();
  if (events_held_ < most_events) {
    events_held_ += count;
    return true;
  }
  if (overflowed_.insert(device).second)
    items_.emplace_back(Batch{device, {{start, input::EventType::gap, input::overflow}}});
  return false;
}

void CaptureQueue::hold_until(input::MonotonicTime time) {
  const std::scoped_lock lock{mutex_};
  held_until_ = time;
  if (time <= loop_.now() && !items_.empty()) wake_loop();
}

void CaptureQueue::wake_loop() {
  if (!std::exchange(has_woken_loop_, true)) loop_.post([this] { drain(); });
}

void CaptureQueue::drain() {
  std::vector<Item> items;
  {
    const std::scoped_lock lock{mutex_};
    items.swap(items_);
    has_woken_loop_ = false;
    events_held_ = 0;
    overflowed_.clear();
  }
  for (Item& item : items) {
    if (const auto* batch = std::get_if<Batch>(&item)) {
      batch->events.empty() ? receiver_.on_keys(batch->device, batch->keystrokes)
                            : receiver_.on_events(batch->device, batch->events);
    } else {
      receiver_.on_devices(std::get<1>(std::move(item)));
    }
  }
}

}  // namespace detent::service
