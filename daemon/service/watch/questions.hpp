#pragma once

#include <map>
#include <vector>

#include "service/watch/monitoring.hpp"

namespace detent::service {

// Asks the owner about a wheel whose turns may be wear or may be their own hand. The question and
// its answers are entries in the device's log, so they are exported, merged and deleted like any
// other. The owner can also say yes or no of any part unasked.
//
//   yes   stands until the part is replaced, or has been cleaned and has behaved since
//   no    stands for a year, unless false ticks that no hand can make begin to be counted
class Questions {
 public:
  Questions(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
            Monitoring& monitoring, LiveFeed& feed, const Environment& environment);

  // These keep the stored log and the answers in step.
  void add_to_log(Note& note);

  // When the owner said that the part's faults are their own doing, if that is their last word.
  [[nodiscard]] std::optional<input::UtcTime> denied_at(DeviceId device, wear::Part part) const;

 private:
  void load();
  void set_answers(DeviceId device);
  void update();
  [[nodiscard]] wear::Answer answer_for(DeviceId device, wear::Part part);
  void notify(const Device& device);
  void log(DeviceId device, NoteKind kind);

  History& history_;
  EventLoop& loop_;
  Journal& journal_;
  const Registry& registry_;
  Monitoring& monitoring_;
  const LiveFeed& feed_;
  const Environment& environment_;
  std::map<DeviceId, std::vector<Note>> logs_;  // newest first, without plain notes
  std::unique_ptr<Timer> update_;               // news can come from the middle of a change
  input::MonotonicTime next_check_ = input::MonotonicTime::min();
  input::MonotonicTime next_attempt_ = input::MonotonicTime::min();
};

}  // namespace detent::service
