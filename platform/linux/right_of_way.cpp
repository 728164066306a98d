#include "platform/linux/right_of_way.hpp"

#include <poll.h>
#include <pthread.h>

#include <algorithm>
#include <array>
#include <utility>

#include "input/clock.hpp"
#include "platform/linux/bus.hpp"
#include "platform/linux/consents.hpp"

namespace detent::platform {
namespace {

using namespace std::chrono_literals;
using Reminder = input::Remapper::Reminder;

// input-remapper tries every 200 ms.
constexpr auto time_to_grab = 700ms;
// A remapper can also grab a node that it opened long ago, when its settings change.
constexpr auto between_looks = 10'000ms;

bool can_be_reminded(const input::Remapper* remapper) {
  return remapper->reminder != Reminder::udev_rule || has_current_repair_rules();
}

bool has_retrying_remapper() {
  return std::ranges::any_of(VirtualDevices::find().remappers, &input::Remapper::retries_grab);
}

bool may_be_grabbed_yet(std::chrono::milliseconds next_look) {
  const VirtualDevices found = VirtualDevices::find();
  return next_look < between_looks ? found.has_others : !found.remappers.empty();
}

}  // namespace

RightOfWay::RightOfWay(const RelayRequest& request, const std::string& clone_node,
                       OnChange on_change)
    : request_{request},
      on_change_{std::move(on_change)},
      is_real_{input::detour_at(request.device, request.node) == nullptr},
      source_{request.node},
      clone_{clone_node},
      watched_clone_{clone_node} {
  if (!call_ || !stop_) throw_errno("its thread cannot be started");
  for (const std::string& node : {request.node, clone_node})
    inotify_add_watch(openings_.get(), node.c_str(), IN_OPEN);
  thread_ = std::thread{[this] { watch(); }};
}

RightOfWay::~RightOfWay() {
  eventfd_write(stop_.get(), 1);
  thread_.join();
}

void RightOfWay::take_call() const {
  eventfd_t count = 0;
  eventfd_read(call_.get(), &count);
}

bool RightOfWay::is_awaited() const { return input::monotonic_now() < awaited_until_.load(); }

bool RightOfWay::should_give_way() const {
  // A remapper that reads the copy of its own output would send each key round for ever.
  if (!is_real_) return true;
  return std::ranges::any_of(VirtualDevices::find().remappers, [this](const auto* remapper) {
    // Behind a remapper whose node may not be read, repair would have to end.
    const bool stays_in_front = remapper->may_follow_copy &&
                                request_.role == input::DeviceKind::keyboard &&
                                !has_consent_to(request_.device.identity.model, *remapper);
    return can_be_reminded(remapper) && !stays_in_front;
  });
}

void RightOfWay::watch() {
  pthread_setname_np(pthread_self(), "right-of-way");
  // After an opening it looks soon, and then less and less often.
  for (auto next_look = time_to_grab;;) {
    std::array<pollfd, 2> polled{{{stop_.get(), POLLIN}, {openings_.get(), POLLIN}}};
    const bool is_idle = next_look > time_to_grab && !may_be_grabbed_yet(next_look);
    poll(polled.data(), polled.size(), is_idle ? -1 : static_cast<int>(next_look.count()));
    if (polled[0].revents != 0) return;
    if (take_openings()) {
      next_look = time_to_grab / 4;
      if (is_real_ && has_retrying_remapper()) step_aside();
    } else {
      next_look = std::min(2 * next_look, between_looks);
      look_at_clone();
    }
  }
}

bool RightOfWay::sleep_for(std::chrono::milliseconds length) const {
  pollfd stop{stop_.get(), POLLIN, 0};
  return poll(&stop, 1, static_cast<int>(length.count())) <= 0;
}

bool RightOfWay::take_openings() const {
  std::array<char, 4096> ignored{};
  return read(openings_.get(), ignored.data(), ignored.size()) > 0;
}

// Letting go would end a drag, or a key's repeats.
void RightOfWay::step_aside() {
  for (int tries = 0; source_.has_key_down(); ++tries) {
    if (tries == 30 || !sleep_for(50ms)) return;
  }
  awaited_until_ = input::monotonic_now() + time_to_grab;
  eventfd_write(call_.get(), 1);
}

void RightOfWay::look_at_clone() {
  const bool is_taken = watched_clone_.is_grabbed();
  if (is_taken && should_give_way()) eventfd_write(call_.get(), 1);
  if (std::exchange(was_taken_, is_taken) == is_taken) return;
  on_change_(is_taken,
             is_taken && std::ranges::none_of(VirtualDevices::find().remappers, can_be_reminded));
}

std::chrono::milliseconds head_start_of_remappers() {
  input::Duration longest{};
  for (const input::Remapper* remapper : VirtualDevices::find().remappers)
    longest = std::max(longest, remapper->head_start);
  return std::chrono::ceil<std::chrono::milliseconds>(longest);
}

// input-remapper loads a device's settings only once in 15 seconds, unless it was told to stop. It
// lists the devices anew when it is asked for one that it does not know.
void remind_remappers_of(const std::string& name) {
  if (std::ranges::count(VirtualDevices::find().remappers, Reminder::d_bus,
                         &input::Remapper::reminder) == 0)
    return;
  const Connection bus = connect(sd_bus_open_system);
  const auto call = [&bus](const char* method, const char* device) {
    constexpr const char* service = "inputremapper.Control";
    sd_bus_call_method_async(bus.get(), nullptr, service, "/inputremapper/Control", service, method,
                             nullptr, nullptr, "s", device);
  };
  if (!bus) return;
  call("stop_injecting", name.c_str());
  call("autoload_single", "no such device");
  call("autoload_single", name.c_str());
}

}  // namespace detent::platform
