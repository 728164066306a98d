#pragma once

#include <map>
#include <vector>

#include "service/runtime/environment.hpp"
#include "service/watch/facts.hpp"

namespace detent::service {

// Asks the owner about a wheel whose turns may be wear or may be their own hand. The question and
// its answers are entries in the device's log, so they are exported, merged and deleted like any
// other. The owner can also say yes or no of any part unasked.
class Questions {
 public:
  Questions(EventLoop& loop, const Registry& registry, Facts& facts, LiveFeed& feed,
            const Environment& environment);

 private:
  void update();
  void notify(const Device& device);
  void log(DeviceId device, NoteKind kind);

  EventLoop& loop_;
  const Registry& registry_;
  Facts& facts_;
  const Environment& environment_;
  std::unique_ptr<Timer> update_;  // news can come from the middle of a change
  input::MonotonicTime next_check_ = input::MonotonicTime::min();
  input::MonotonicTime next_attempt_ = input::MonotonicTime::min();
};

}  // namespace detent::service
