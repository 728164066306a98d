#pragma once

#include "service/runtime/environment.hpp"
#include "service/runtime/event_loop.hpp"

namespace detent::service {

// Keeps one node of a device relayed for as long as it lives, and logs what happens to the relay.
//
//   after a failure        it tries again when the device is used, less and less often
//   after an interruption  it starts again at once. From the third in a row it waits first, longer
//                          each time, and tells the owner
class KeptRelay {
 public:
  // `request.on_status` is called on the loop, after `status` has changed.
  KeptRelay(EventLoop& loop, const Environment& environment, std::string device_name,
            platform::RelayRequest request);
  KeptRelay(const KeptRelay&) = delete;
  KeptRelay& operator=(const KeptRelay&) = delete;
  ~KeptRelay();

  void on_use();
  void on_plan_changed() { relay_->on_plan_changed(); }
  void restart(std::string_view because);

  [[nodiscard]] const platform::RelayStatus& status() const { return *status_; }
  [[nodiscard]] int interruptions() const { return interruptions_; }

 private:
  void start();
  void on_status(const platform::RelayStatus& status);
  void on_interruption();
  void double_patience();
  void tell_of_lost_remaps() const;

  EventLoop& loop_;
  const Environment& environment_;
  std::string device_name_;
  platform::RelayRequest request_;
  // Each relay gets a new one, so that a late report from an earlier relay is ignored.
  std::shared_ptr<platform::RelayStatus> status_;
  std::unique_ptr<platform::Relay> relay_;
  std::unique_ptr<Timer> resume_;
  input::MonotonicTime started_at_;
  input::Duration patience_;
  int interruptions_ = 0;  // in a row
};

}  // namespace detent::service
