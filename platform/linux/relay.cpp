// Grabs a mouse's node and passes it on through a clone. Each node has a thread of its own, which
// takes no lock while it holds the grab.

#include "platform/relay.hpp"

#include <poll.h>
#include <spdlog/spdlog.h>
#include <sys/eventfd.h>

#include <list>
#include <thread>

#include "input/clock.hpp"
#include "input/roles.hpp"
#include "platform/linux/clone.hpp"
#include "platform/linux/frame_filter.hpp"
#include "platform/linux/grab_guard.hpp"
#include "platform/linux/node_owner.hpp"
#include "platform/shared_instance.hpp"

namespace detent::platform {
namespace {

using namespace std::chrono_literals;

struct NeedsPermit : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// One grab of one node, from the making of its clone to the end of either.
class Grab {
 public:
  // `stop` becomes readable when the relay is to end.
  Grab(const std::string& path, int stop, Tap& tap, std::unique_ptr<input::EventFilter> filter)
      : path_{path}, stop_{stop}, tap_{tap}, filter_{std::move(filter)} {}
  Grab(const Grab&) = delete;
  Grab& operator=(const Grab&) = delete;

  // The desktop must have read the last releases before the clone goes.
  ~Grab() {
    ioctl(mouse_.get(), EVIOCGRAB, 0);
    try {
      filter_.deliver_held(input::monotonic_now(), out_);
      clone_.send(out_);
      clone_.release_keys();
      std::this_thread::sleep_for(30ms);
    } catch (const std::system_error& error) {
      spdlog::debug("The clone has gone already: {}", error.what());
    }
  }

  // Returns false if the relay was stopped first.
  bool wait_for_clone() const {
    for (int tries = 0; !clone_.is_announced(); ++tries) {
      if (tries == 200) throw std::runtime_error{"udev did not announce the copy of the mouse"};
      if (!pause(50ms)) return false;
    }
    if (!clone_.has_speed_of_source())
      throw NeedsPermit{"the copy of the mouse would move at another speed"};
    return pause(300ms);  // for the desktop to open it
  }

  // Returns when the relay is stopped, or the guard has freed the mouse.
  void run(const std::function<void()>& on_grabbed) {
    const GrabGuard guard{mouse_.get(), clone_.fd()};
    try {
      pass_on(guard, on_grabbed);
    } catch (const std::system_error&) {
      // The guard may have removed the clone while this thread was about to write to it.
      if (!guard.has_gone()) throw;
    }
  }

 private:
  void pass_on(const GrabGuard& guard, const std::function<void()>& on_grabbed) {
    std::array<pollfd, 3> polled{{{stop_, POLLIN}, {guard.fd(), POLLIN}, {mouse_.get(), POLLIN}}};
    bool is_grabbed = false;
    bool was_used = true;
    while (true) {
      if (!is_grabbed && try_to_grab()) {
        is_grabbed = true;
        on_grabbed();
      }
      wait(polled);
      if (polled[0].revents != 0) return;
      if (polled[1].revents != 0) {
        if (!guard.answer(std::exchange(was_used, false) || filter_.deadline())) return;
        check_access();
      }
      if (polled[2].revents != 0) {
        was_used = true;
        if (is_grabbed) read_mouse();
      } else if (filter_.deadline()) {
        filter_.on_time(input::monotonic_now(), out_);
      }
      clone_.send(out_);
      out_.clear();
      tap_.write(tapped_);
      tapped_.clear();
    }
  }

  static Descriptor open_mouse(const std::string& path) {
    Descriptor node{open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
    const int clock = CLOCK_MONOTONIC;
    if (!node || ioctl(node.get(), EVIOCSCLOCKID, &clock) != 0)
      throw_errno("the mouse cannot be read");
    return node;
  }

  [[nodiscard]] bool pause(std::chrono::milliseconds length) const {
    pollfd stopped{stop_, POLLIN, 0};
    return poll(&stopped, 1, static_cast<int>(length.count())) <= 0;
  }

  void wait(std::span<pollfd> polled) const {
    timespec left{};
    if (const auto due = filter_.deadline())
      left.tv_nsec = std::max(0ns, std::chrono::nanoseconds{*due - input::monotonic_now()}).count();
    for (pollfd& one : polled) one.revents = 0;
    ppoll(polled.data(), polled.size(), filter_.deadline() ? &left : nullptr, nullptr);
  }

  // An open node would stay readable after another user had taken the seat.
  void check_access() const {
    if (access(path_.c_str(), R_OK) != 0) throw_errno("the mouse cannot be read");
  }

  // The desktop would never see the release of a button that was down at the grab.
  bool try_to_grab() {
    const bool is_held = !keys_down(mouse_.get()).empty();
    while (read(mouse_.get(), arrived_.data(), sizeof arrived_) > 0) {
    }
    if (is_held) return false;
    if (ioctl(mouse_.get(), EVIOCGRAB, 1) != 0) {
      if (errno != EBUSY) throw_errno("the mouse cannot be grabbed");
      throw std::runtime_error{"another program, such as a remapper, has grabbed the mouse"};
    }
    if (keys_down(mouse_.get()).empty()) return true;
    ioctl(mouse_.get(), EVIOCGRAB, 0);
    return false;
  }

  void read_mouse() {
    const ssize_t size = read(mouse_.get(), arrived_.data(), sizeof arrived_);
    if (size < 0 && errno != EAGAIN && errno != EINTR) throw_errno("the mouse cannot be read");
    const auto count = static_cast<std::size_t>(std::max<ssize_t>(size, 0)) / sizeof(input_event);
    for (const input_event& raw : std::span{arrived_}.first(count)) {
      frame_.push_back(raw);
      if (raw.type == EV_SYN && raw.code == SYN_REPORT) end_frame();
    }
    if (count > 0 && filter_.deadline()) filter_.on_time(time_of(arrived_.at(count - 1)), out_);
  }

  void end_frame() {
    const auto is_motion = [](const input_event& raw) {
      return raw.type == EV_SYN ? raw.code == SYN_REPORT : raw.type == EV_REL && raw.code <= REL_Y;
    };
    const auto is_overflow = [](const input_event& raw) {
      return raw.type == EV_SYN && raw.code == SYN_DROPPED;
    };
    if (tap_.wants_motion || !std::ranges::all_of(frame_, is_motion))
      tapped_.insert(tapped_.end(), frame_.begin(), frame_.end());
    if (std::ranges::any_of(frame_, is_overflow)) {
      // A release may be among what was lost.
      filter_.deliver_held(time_of(frame_.back()), out_);
      clone_.send(std::exchange(out_, {}));
      clone_.copy_keys();
    } else {
      filter_.on_frame(frame_, out_);
    }
    frame_.clear();
  }

  const std::string& path_;
  int stop_;
  Tap& tap_;
  FrameFilter filter_;
  Descriptor mouse_ = open_mouse(path_);
  Clone clone_{mouse_.get()};
  std::array<input_event, 256> arrived_{};
  std::vector<input_event> frame_;
  std::vector<input_event> out_;
  std::vector<input_event> tapped_;
};

class GrabbingRelay final : public Relay {
 public:
  explicit GrabbingRelay(RelayRequest request) : request_{std::move(request)} {
    for (const std::string& path :
         input::find_role(request_.mouse, input::DeviceKind::mouse)->nodes)
      threads_.emplace_back([this, path] { run(path); });
  }

  ~GrabbingRelay() override { eventfd_write(stop_.get(), 1); }

 private:
  void run(const std::string& path) try {
    pthread_setname_np(pthread_self(), "repair");
    if (!stop_) throw_errno("its thread cannot be started");
    const std::shared_ptr<Tap> tap = owner_->tap_for(path);
    for (pollfd stopped{stop_.get(), POLLIN, 0}; poll(&stopped, 1, 0) == 0;) {
      Grab grab{path, stop_.get(), *tap, request_.make_filter()};
      if (grab.wait_for_clone()) grab.run([this] { request_.on_status({.is_working = true}); });
      request_.on_status({});
    }
  } catch (const NeedsPermit& error) {
    request_.on_status({.failure = error.what(), .needs_permit = true});
  } catch (const std::runtime_error& error) {
    request_.on_status({.failure = error.what()});
  }

  RelayRequest request_;
  std::shared_ptr<NodeOwner> owner_ = shared_instance<NodeOwner>();
  Descriptor stop_{eventfd(0, EFD_CLOEXEC)};
  std::list<std::jthread> threads_;
};

}  // namespace

const char* const relay_warning =
    "Detent takes hold of this mouse and passes it on through a virtual copy with the same name. "
    "If Detent crashes or hangs, the mouse is freed within a second.";

bool may_relay() { return access(uinput_path, W_OK) == 0; }

std::unique_ptr<Relay> start_relay(const RelayRequest& request) {
  return std::make_unique<GrabbingRelay>(request);
}

}  // namespace detent::platform
