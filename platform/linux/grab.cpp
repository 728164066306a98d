#include "platform/linux/grab.hpp"

#include <poll.h>
#include <sys/epoll.h>

#include <algorithm>
#include <thread>

#include "input/clock.hpp"
#include "platform/linux/clone.hpp"
#include "platform/linux/frame_filter.hpp"
#include "platform/linux/grab_guard.hpp"
#include "platform/linux/priority.hpp"
#include "platform/linux/report_framer.hpp"

namespace detent::platform {
namespace {

using namespace std::chrono_literals;
using Relaying = GrabGuard::Relaying;

// The guard frees the mouse sooner than this. Input is older only if both have been frozen.
constexpr auto longest_delay = 700ms;
constexpr auto between_checks = 100ms;

// Up to a few ms early, but it reads no hardware, which is slow on some computers.
input::MonotonicTime roughly_now() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return input::MonotonicTime{now.tv_sec * 1s + now.tv_nsec / 1000 * 1us};
}

// It is written to for its lights.
Descriptor open_mouse(const std::string& path) {
  Descriptor node{open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC)};
  const int clock = CLOCK_MONOTONIC;
  if (!node || ioctl(node.get(), EVIOCSCLOCKID, &clock) != 0)
    throw_errno("the device cannot be read");
  return node;
}

// libinput holds back nearly half a notch of Logitech's finest wheels, and one step of others.
FrameFilter filter_for(const RelayRequest& request) {
  return {request.make_filter(), request.device.identity.model.starts_with("046d:") ? 47 : 0};
}

class Grab {
 public:
  Grab(const RelayRequest& request, int stop, Tap& tap)
      : request_{request}, stop_{stop}, tap_{tap} {}

  // A remapper moves its settings to a clone as soon as one appears. So the grab is tried first.
  bool run() {
    if (!grab_when_free([](Relaying /*state*/) {})) return false;
    let_go();
    const Clone clone{mouse_.get()};
    if (!wait_for(clone)) return false;
    const GrabGuard guard{mouse_.get(), clone.fd(), reader_};
    if (!grab_when_free([&guard](Relaying state) { guard.report(state); })) return false;
    request_.on_status({.is_working = true});
    const PriorityRequest priority{
        Priority::real_time, {{guard.process(), guard.process()}, {getpid(), gettid()}}, [this] {
          request_.on_status({.is_working = true, .has_priority = true});
        }};
    try {
      pass_on(clone, guard);
      hand_back(clone, guard);
    } catch (const std::system_error&) {
      // The guard may have removed the clone while this thread was about to write to it.
      if (guard.has_gone()) return true;
      hand_back(clone, guard);
      throw;
    }
    return guard.has_gone();
  }

 private:
  // Returns false if the relay was stopped first.
  [[nodiscard]] bool pause(std::chrono::milliseconds length, int or_until_readable = -1) const {
    std::array<pollfd, 2> polled{{{stop_, POLLIN}, {or_until_readable, POLLIN}}};
    poll(polled.data(), polled.size(), static_cast<int>(length.count()));
    return polled[0].revents == 0;
  }

  // The desktop would never see the release of a button that was down at the grab.
  [[nodiscard]] bool grab_when_free(const std::function<void(Relaying)>& report) {
    for (auto wait = 0ms; pause(wait, mouse_.get()); wait = -1ms) {
      std::ignore = reader_.take();  // the desktop has had this
      if (!keys_down(mouse_.get()).empty()) continue;
      reader_.forget_keys();
      report(Relaying::busy);
      if (ioctl(mouse_.get(), EVIOCGRAB, 1) != 0) {
        if (errno != EBUSY) throw_errno("the device cannot be grabbed");
        throw std::runtime_error{"another program, such as a remapper, has grabbed the device"};
      }
      if (keys_down(mouse_.get()).empty()) return true;
      let_go();
      report(Relaying::not_yet);
    }
    return false;
  }

  // The end of a grab makes the kernel set the lights as the text console has them.
  void let_go() const {
    const std::vector<input_event> lights = lights_of(mouse_.get());
    ioctl(mouse_.get(), EVIOCGRAB, 0);
    set_lights(mouse_.get(), lights);
  }

  [[nodiscard]] bool wait_for(const Clone& clone) const {
    for (int tries = 0; !clone.is_announced(); ++tries) {
      if (tries == 200) throw std::runtime_error{"udev did not announce the copy of the device"};
      if (!pause(50ms)) return false;
    }
    if (!clone.has_speed_of_source())
      throw NeedsPermit{"the copy of the device would move at another speed"};
    return pause(300ms);  // for the desktop to open it
  }

  void pass_on(const Clone& clone, const GrabGuard& guard) {
    const Descriptor watched{epoll_create1(EPOLL_CLOEXEC)};
    for (const int fd : {stop_, guard.fd(), clone.fd(), reader_.backlog_fd(), mouse_.get()}) {
      epoll_event wanted{EPOLLIN, {.fd = fd}};
      if (epoll_ctl(watched.get(), EPOLL_CTL_ADD, fd, &wanted) != 0)
        throw_errno("the device cannot be waited for");
    }
    for (std::array<epoll_event, 5> ready{};;) {
      const auto due = filter_.deadline();
      const auto left = due ? std::max(0ms, std::chrono::ceil<std::chrono::milliseconds>(
                                                *due - input::monotonic_now()))
                            : -1ms;
      guard.report(due ? Relaying::busy : Relaying::awaiting_input);
      const int count =
          epoll_wait(watched.get(), ready.data(), ready.size(), static_cast<int>(left.count()));
      guard.report(Relaying::busy);
      for (const epoll_event& one : std::span{ready}.first(std::max(0, count))) {
        if (one.data.fd == stop_ || one.data.fd == guard.fd()) return;
        if (one.data.fd == clone.fd()) clone.copy_lights_to_source();
      }
      if (pass_batch(clone)) stream(clone, guard);
    }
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

  // Returns whether it was motion, and nothing is held.
  bool pass_batch(const Clone& clone) {
    const auto [events, is_late] = reader_.take();
    const input::MonotonicTime now = filter_.deadline() ? input::monotonic_now() : roughly_now();
    const auto oldest =
        std::min(filter_.deadline().value_or(now), events.empty() ? now : time_of(events.front()));
    if (now - oldest > longest_delay) {
      filter_ = filter_for(request_);
      clone.release_keys(reader_.keys_down());
    } else {
      filter_.set({tap_.is_modifier_down ? input::Holding::briefly : input::Holding::freely,
                   !request_.device.description.unjudged.buttons});
      clone.send(filter_.pass(events, now, is_late));
    }
    tap_.write(events);
    if (now >= check_at_) check(now);
    return !events.empty() && is_plain_motion(events.front()) && !filter_.deadline();
  }

  void check(input::MonotonicTime now) {
    check_at_ = now + between_checks;
    // An open node would stay readable after another user had taken the seat.
    if (access(request_.node.c_str(), R_OK) != 0) throw_errno("the device cannot be read");
    std::this_thread::sleep_for(20us);  // a real-time thread must sleep, however busy the mouse is
  }

  // The desktop must have read the last releases before the clone goes.
  void hand_back(const Clone& clone, const GrabGuard& guard) {
    if (guard.has_gone()) return;
    clone.send(filter_.end_holds(input::monotonic_now()));
    clone.release_keys({});
    let_go();
    guard.report(Relaying::not_yet);
    std::this_thread::sleep_for(30ms);
  }

  const RelayRequest& request_;
  int stop_;
  Tap& tap_;
  FrameFilter filter_ = filter_for(request_);
  Descriptor mouse_ = open_mouse(request_.node);
  GrabReader reader_{mouse_.get()};
  input::MonotonicTime check_at_;
};

}  // namespace

bool grab_and_pass_on(const RelayRequest& request, int stop, Tap& tap) {
  return Grab{request, stop, tap}.run();
}

}  // namespace detent::platform
