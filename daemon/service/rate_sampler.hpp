#pragma once

#include "service/registry.hpp"
#include "service/report_lease.hpp"

namespace detent::service {

// Keeps each mouse's polling rate up to date, from two seconds of its motion now and then. A click
// or a tick is the cue that the mouse is in use, so an idle one costs nothing.
class RateSampler {
 public:
  // With no `open`, it does nothing.
  RateSampler(EventLoop& loop, Registry& registry, LiveFeed& feed, platform::OpenReports open);

 private:
  void on_heard(const Heard& heard);
  void finish();

  EventLoop& loop_;
  Registry& registry_;
  const LiveFeed& feed_;
  platform::OpenReports open_;
  std::map<input::Handle, input::MonotonicTime> due_;
  std::optional<ReportLease> lease_;
  input::Handle sampled_ = 0;
  std::unique_ptr<Timer> timer_;
};

}  // namespace detent::service
