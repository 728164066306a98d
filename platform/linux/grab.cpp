#include "platform/linux/grab.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "input/clock.hpp"
#include "platform/linux/clone.hpp"
#include "platform/linux/frame_filter.hpp"
#include "platform/linux/grab_guard.hpp"
#include "platform/linux/handover.hpp"
#include "platform/linux/priority.hpp"
#include "platform/linux/report_framer.hpp"
#include "platform/linux/right_of_way.hpp"

namespace detent::platform {
namespace {

using namespace std::chrono_literals;
using Relaying = GrabGuard::Relaying;

// The guard frees the mouse sooner than this. Input is older only if both have been frozen.
constexpr auto longest_delay = 700ms;
// Two of these are less than a real-time thread may run without sleeping.
constexpr auto between_checks = 80ms;
// For a remapper to take the device, for the scan to see that, and for the owner to see to it.
constexpr auto time_for_remapper = 20s;
constexpr auto time_for_scan = 12s;
constexpr auto time_for_owner = 120s;
// While more events than this wait for the desktop, new motion is added up.
constexpr std::size_t longest_queue = 240;

// Up to a few ms early, but it reads no hardware, which is slow on some computers.
input::MonotonicTime roughly_now() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return input::MonotonicTime{now.tv_sec * 1s + now.tv_nsec / 1000 * 1us};
}

// libinput holds back nearly half a notch of Logitech's finest wheels, and one step of others.
FrameFilter filter_for(const RelayRequest& request) {
  return {request.make_filter(), request.device.identity.model.starts_with("046d:") ? 47 : 0};
}

std::string name_of_node(int node) {
  std::array<char, 256> name{};
  ioctl(node, EVIOCGNAME(name.size() - 1), name.data());
  return name.data();
}

long sleeps_of_this_thread() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw;
}

// The kernel keeps 5 ms of a fast mouse's reports, and a timer can be later than that. So while it
// relays, this waits only in ways that the mouse's next report ends.
class Grab {
 public:
  Grab(const RelayRequest& request, GrabAlarms alarms, Tap& tap)
      : request_{request}, alarms_{alarms}, tap_{tap} {}

  bool run() try {
    // A remapper moves its settings to a clone as soon as one appears.
    if (is_real_ && !pause(head_start_of_remappers())) return false;
    if (probe_.is_grabbed()) throw AlreadyGrabbed{};
    const Ending ending = relay();
    if (ending == Ending::gave_way) await_remapper();
    return ending == Ending::interrupted;
  } catch (const AlreadyGrabbed&) {
    // The scan is about to find the remapper's own node, and this relay then ends.
    request_.on_status({});
    if (!VirtualDevices::find().remappers.empty() && !pause(time_for_scan)) return false;
    throw;
  }

 private:
  enum class Ending : std::uint8_t { stopped, interrupted, gave_way };

  Ending relay() {
    Clone clone{mouse_.get(), request_.node};
    if (!wait_for(clone)) return Ending::stopped;
    const GrabGuard guard{mouse_.get(), clone.fd(), reader_};
    const RightOfWay way{request_, clone.node(), [&](bool is_taken, bool is_for_good) {
                           guard.set_clone_taken(is_taken);
                           tell(&RelayStatus::is_copy_taken, is_for_good);
                         }};
    const auto leave_to_remapper = [&] {
      if (!way.is_clone_taken()) return;
      ring_for_remappers(clone.fd());
      remind_remappers_of(name_of_node(mouse_.get()));
    };
    try {
      const Ending ending = take_turns(clone, guard, way);
      leave_to_remapper();
      return ending;
    } catch (const std::runtime_error&) {
      leave_to_remapper();
      throw;
    }
  }

  Ending take_turns(const Clone& clone, const GrabGuard& guard, const RightOfWay& way) {
    std::optional<PriorityRequest> priority;
    while (!way.must_give_way()) {
      if (!take_over(guard)) return Ending::stopped;
      tell(&RelayStatus::is_working, true);
      if (!priority) {
        priority.emplace(Priority::real_time,
                         std::vector<PriorityRequest::Thread>{{guard.process(), guard.process()},
                                                              {getpid(), gettid()}},
                         [this](bool is_granted) { tell(&RelayStatus::has_priority, is_granted); });
      }
      priority_ = &*priority;
      try {
        pass_on(clone, guard, way);
        hand_back(clone, guard);
      } catch (const std::system_error&) {
        // The guard may have removed the clone while this thread was about to write to it.
        if (guard.has_gone()) return Ending::interrupted;
        hand_back(clone, guard);
        throw;
      }
      if (guard.has_gone()) return Ending::interrupted;
      if (!stand_aside(way, guard)) return Ending::stopped;
    }
    return Ending::gave_way;
  }

  // Returns false if the relay was stopped first.
  [[nodiscard]] bool stand_aside(const RightOfWay& way, const GrabGuard& guard) {
    for (; pause(0ms) && way.is_awaited(); std::ignore = pause(20ms)) {
      std::ignore = reader_.take();  // the desktop has had this
      guard.report(Relaying::not_yet);
    }
    way.take_call();
    filter_ = filter_for(request_);
    return pause(0ms);
  }

  // The owner is told if it does not come, and then gets the time to set it up again.
  void await_remapper() {
    const auto comes_within = [this](std::chrono::seconds time) {
      for (const auto until = input::monotonic_now() + time; input::monotonic_now() < until;) {
        if (!pause(200ms)) return true;
        if (probe_.is_grabbed()) throw AlreadyGrabbed{};
      }
      return false;
    };
    request_.on_status({});
    if (comes_within(time_for_remapper)) return;
    const std::string why = "it has let go of the device for a remapper, which has not taken it";
    request_.on_status({.failure = why, .has_ended_remaps = true});
    if (!comes_within(time_for_owner)) throw std::runtime_error{why};
  }

  // The priority and the right of way report from threads of their own.
  void tell(bool RelayStatus::*fact, bool is_so) {
    const std::scoped_lock lock{telling_};
    if (std::exchange(status_.*fact, is_so) != is_so) request_.on_status(status_);
  }

  // Returns false if the relay was stopped first.
  [[nodiscard]] bool pause(std::chrono::milliseconds length) const {
    pollfd stop{alarms_.stop, POLLIN, 0};
    return poll(&stop, 1, static_cast<int>(length.count())) <= 0;
  }

  [[nodiscard]] bool take_over(const GrabGuard& guard) {
    const auto is_switched_off = [this](unsigned key) { return filter_.is_switched_off(key); };
    while (true) {
      std::ignore = reader_.take();  // the desktop has had this
      guard.report(Relaying::busy);
      if (const auto seen_until = handover_.try_to_take(is_switched_off)) {
        reader_.start_after(*seen_until);
        return true;
      }
      guard.report(Relaying::not_yet);
      std::array<pollfd, 3> polled{
          {{alarms_.stop, POLLIN}, {alarms_.plan_changed, POLLIN}, {mouse_.get(), POLLIN}}};
      poll(polled.data(), polled.size(), static_cast<int>(handover_.next_try_in().count()));
      if (polled[0].revents != 0) return false;
      if (eventfd_t count = 0; polled[1].revents != 0) eventfd_read(alarms_.plan_changed, &count);
    }
  }

  [[nodiscard]] bool wait_for(Clone& clone) const {
    for (int tries = 0; tries < 600 && !clone.was_announced(); ++tries) {
      if (!pause(50ms)) return false;
    }
    if (clone.node().empty())
      throw std::runtime_error{"udev did not announce the copy of the device"};
    if (!clone.has_speed_of_source())
      throw NeedsPermit{"the copy of the device would move at another speed"};
    return pause(300ms);  // for the desktop to open it
  }

  void pass_on(const Clone& clone, const GrabGuard& guard, const RightOfWay& way) {
    const Descriptor watched{epoll_create1(EPOLL_CLOEXEC)};
    for (const int fd : {alarms_.stop, alarms_.plan_changed, guard.fd(), way.fd(), clone.fd(),
                         reader_.backlog_fd(), mouse_.get()}) {
      epoll_event wanted{EPOLLIN, {.fd = fd}};
      if (epoll_ctl(watched.get(), EPOLL_CTL_ADD, fd, &wanted) != 0)
        throw_errno("the device cannot be waited for");
    }
    for (std::array<epoll_event, 7> ready{};;) {
      const auto left = time_to_wait();
      guard.report(left >= 0ms ? Relaying::busy : Relaying::awaiting_input);
      const int count =
          epoll_wait(watched.get(), ready.data(), ready.size(), static_cast<int>(left.count()));
      guard.report(Relaying::busy);
      for (const epoll_event& one : std::span{ready}.first(std::max(0, count))) {
        if (one.data.fd == alarms_.stop || one.data.fd == guard.fd() || one.data.fd == way.fd())
          return;
        if (one.data.fd == clone.fd()) clone.copy_lights_to_source();
        if (one.data.fd == alarms_.plan_changed) on_plan_changed();
      }
      if (pass_batch(clone)) stream(clone, guard);
    }
  }

  // Negative for as long as it takes.
  [[nodiscard]] std::chrono::milliseconds time_to_wait() const {
    if (!unsent_.empty()) return 1ms;
    const auto due = filter_.deadline();
    if (!due) return -1ms;
    return std::max(0ms,
                    std::chrono::ceil<std::chrono::milliseconds>(*due - input::monotonic_now()));
  }

  void on_plan_changed() {
    eventfd_t count = 0;
    eventfd_read(alarms_.plan_changed, &count);
    filter_.on_plan_changed(input::monotonic_now());
  }

  // Motion comes in long runs. Waiting for it inside `read` saves one system call in three.
  void stream(const Clone& clone, const GrabGuard& guard) {
    reader_.set_waiting(true);
    for (const auto check_at = check_at_; check_at == check_at_;) {
      guard.report(Relaying::streaming);
      if (!pass_batch(clone)) break;
    }
    reader_.set_waiting(false);
  }

  // Returns whether it was motion, and nothing is held or left to send.
  bool pass_batch(const Clone& clone) {
    const auto [events, is_late] = reader_.take();
    const input::MonotonicTime now = filter_.deadline() ? input::monotonic_now() : roughly_now();
    const auto oldest =
        std::min(filter_.deadline().value_or(now), events.empty() ? now : time_of(events.front()));
    if (now - oldest > longest_delay) {
      filter_ = filter_for(request_);
      clone.send(std::exchange(unsent_, {}));
      clone.release_keys(reader_.keys_down());
    } else {
      filter_.set({tap_.is_modifier_down ? input::Holding::briefly : input::Holding::freely,
                   is_real_ && !request_.device.description.unjudged.buttons});
      send_some(filter_.pass(events, now, is_late || unsent_.size() > longest_queue), clone);
    }
    tap_.write(events);
    if (now >= check_at_) check(now);
    return !events.empty() && is_plain_motion(events.front()) && !filter_.deadline() &&
           unsent_.empty();
  }

  // What the desktop cannot take at once goes with the next report, or a moment later.
  void send_some(std::span<const input_event> events, const Clone& clone) {
    if (unsent_.empty() && events.size() <= Clone::most_at_once) return clone.send(events);
    unsent_.insert(unsent_.end(), events.begin(), events.end());
    const std::size_t count = std::min(unsent_.size(), Clone::most_at_once);
    clone.send(std::span{unsent_}.first(count));
    unsent_.erase(unsent_.begin(), unsent_.begin() + static_cast<std::ptrdiff_t>(count));
    sched_yield();  // the desktop may be waiting for this processor
  }

  void check(input::MonotonicTime now) {
    check_at_ = now + between_checks;
    // An open node would stay readable after another user had taken the seat.
    if (access(request_.node.c_str(), R_OK) != 0) throw_errno("the device cannot be read");
    // A real-time thread must sleep now and then, however busy the mouse is.
    if (sleeps_of_this_thread() == sleeps_) std::this_thread::sleep_for(20us);
    sleeps_ = sleeps_of_this_thread();
    priority_->renew(now);
  }

  // What the device sent while it was still grabbed can reach the desktop only through the clone.
  void hand_back(const Clone& clone, const GrabGuard& guard) {
    if (guard.has_gone()) return;
    clone.send(std::exchange(unsent_, {}));
    clone.send(filter_.end_holds(input::monotonic_now()));
    reader_.set_waiting(false);
    guard.report(Relaying::leaving);
    const std::vector<input_event> missed = handover_.give_back();
    clone.send(filter_.pass(missed, input::monotonic_now(), false));
    clone.send(filter_.end_holds(input::monotonic_now()));
    clone.release_keys({});
    handover_.press_held_modifiers([this](unsigned key) { return filter_.is_switched_off(key); });
    guard.report(Relaying::not_yet);
    std::this_thread::sleep_for(30ms);  // for the desktop to read that before the clone goes
  }

  const RelayRequest& request_;
  GrabAlarms alarms_;
  Tap& tap_;
  FrameFilter filter_ = filter_for(request_);
  Descriptor mouse_ = open_node(request_.node, O_RDWR);  // it is written to for its lights
  // The desktop never debounced a remapper's node for being a real mouse.
  bool is_real_ = input::detour_at(request_.device, request_.node) == nullptr;
  NodeProbe probe_{request_.node};
  Handover handover_{mouse_.get(), request_.node};
  GrabReader reader_{mouse_.get()};
  std::vector<input_event> unsent_;
  input::MonotonicTime check_at_;
  long sleeps_ = 0;
  PriorityRequest* priority_ = nullptr;  // while it relays
  std::mutex telling_;
  RelayStatus status_;
};

}  // namespace

bool grab_and_pass_on(const RelayRequest& request, GrabAlarms alarms, Tap& tap) {
  return Grab{request, alarms, tap}.run();
}

}  // namespace detent::platform
