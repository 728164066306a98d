#pragma once

#include <sys/eventfd.h>
#include <sys/inotify.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <string>
#include <thread>

#include "platform/linux/node_probe.hpp"
#include "platform/relay.hpp"

namespace detent::platform {

// A remapper that starts while repair holds a device cannot grab it, and grabs the clone instead.
// Its remaps would then end with the clone. So the remapper has the right of way: repair lets go,
// reminds it of the device, and goes on behind it. This watches for that, on a thread of its own.
//
// A remapper that tries its grab again needs no more than repair stepping aside for a moment,
// whenever a program opens the device.
class RightOfWay {
 public:
  // `on_change` is called on that thread, when the clone has been taken or let go. It is taken for
  // good if nothing that Detent can do would bring that program to the device.
  using OnChange = std::function<void(bool is_clone_taken, bool is_for_good)>;
  RightOfWay(const RelayRequest& request, const std::string& clone_node, OnChange on_change);
  RightOfWay(const RightOfWay&) = delete;
  RightOfWay& operator=(const RightOfWay&) = delete;
  ~RightOfWay();

  // Readable when the relay should let go. `take_call` makes it quiet again.
  [[nodiscard]] int fd() const { return call_.get(); }
  void take_call() const;
  // Whether a program has opened the device so lately that it may be about to grab it.
  [[nodiscard]] bool is_awaited() const;

  [[nodiscard]] bool is_clone_taken() const { return clone_.is_grabbed(); }
  // The clone is taken, and the remapper can be brought to take the device instead.
  [[nodiscard]] bool must_give_way() const { return is_clone_taken() && should_give_way(); }

 private:
  void watch();
  [[nodiscard]] bool sleep_for(std::chrono::milliseconds length) const;
  [[nodiscard]] bool take_openings() const;
  [[nodiscard]] bool should_give_way() const;
  void step_aside();
  void look_at_clone();

  const RelayRequest& request_;
  OnChange on_change_;
  bool is_real_;  // the node is the device's own, and no remapper's
  NodeProbe source_;
  NodeProbe clone_;  // for the relay's thread
  NodeProbe watched_clone_;
  Descriptor openings_{inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
  Descriptor call_{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  Descriptor stop_{eventfd(0, EFD_CLOEXEC)};
  std::atomic<input::MonotonicTime> awaited_until_{};
  bool was_taken_ = false;
  std::thread thread_;
};

// For how long the running remappers may need to grab a device that has just appeared.
std::chrono::milliseconds head_start_of_remappers();

// Reminds those that listen on D-Bus of the device with this name. `ring_for_remappers` is for the
// rest.
void remind_remappers_of(const std::string& name);

}  // namespace detent::platform
