#pragma once

#include <memory>

#include "service/runtime/environment.hpp"
#include "service/watch/facts.hpp"

namespace detent::service {

// Asks the owner about what may be a fault or may be their own hand, at most once a week. The
// question and its answers are entries in the device's log, so they are exported, merged and
// deleted like any other. The owner can also say yes or no of any part unasked.
class Questions {
 public:
  Questions(EventLoop& loop, const Registry& registry, Facts& facts, LiveFeed& feed,
            const Environment& environment);

 private:
  void update();
  [[nodiscard]] bool has_asked_lately() const;
  void notify(const Device& device, const wear::Health& health);
  void log(Note note, NoteKind kind);

  EventLoop& loop_;
  const Registry& registry_;
  Facts& facts_;
  const Environment& environment_;
  std::unique_ptr<Timer> update_;  // news can come from the middle of a change
  input::MonotonicTime next_check_ = input::MonotonicTime::min();
  input::MonotonicTime next_attempt_ = input::MonotonicTime::min();
};

}  // namespace detent::service
