// A relay is a grab on a thread of its own.

#include "platform/relay.hpp"

#include <sys/eventfd.h>

#include <future>
#include <thread>

#include "platform/linux/clone.hpp"
#include "platform/linux/grab.hpp"
#include "platform/linux/node_owner.hpp"
#include "platform/shared_instance.hpp"

namespace detent::platform {
namespace {

// What the thread needs, which may outlive its relay.
struct RelayJob {
  void run() try {
    pthread_setname_np(pthread_self(), "repair");
    if (!stop || !plan_changed) throw_errno("its thread cannot be started");
    const auto tap = shared_instance<NodeOwner>()->tap_for(request.node);
    if (grab_and_pass_on(request, {stop.get(), plan_changed.get()}, *tap))
      request.on_status({.was_interrupted = true});
  } catch (const NeedsPermit& error) {
    request.on_status({.failure = error.what(), .needs_permit = true});
  } catch (const std::runtime_error& error) {
    request.on_status({.failure = error.what()});
  }

  RelayRequest request;
  Descriptor stop{eventfd(0, EFD_CLOEXEC)};
  Descriptor plan_changed{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  std::atomic<bool> is_wanted = true;
};

class GrabbingRelay final : public Relay {
 public:
  explicit GrabbingRelay(const RelayRequest& request) {
    job_->request = request;
    job_->request.on_status = [job = job_.get(), tell = request.on_status](RelayStatus status) {
      if (job->is_wanted) tell(std::move(status));
    };
    std::packaged_task<void()> task{[job = job_] { job->run(); }};
    ended_ = task.get_future();
    thread_ = std::thread{std::move(task)};
  }

  // A thread that hangs is left behind. Its guard frees the mouse when that is next used.
  ~GrabbingRelay() override {
    job_->is_wanted = false;
    eventfd_write(job_->stop.get(), 1);
    const bool has_ended =
        ended_.wait_for(std::chrono::milliseconds{300}) == std::future_status::ready;
    has_ended ? thread_.join() : thread_.detach();
  }

  void on_plan_changed() override { eventfd_write(job_->plan_changed.get(), 1); }

 private:
  std::shared_ptr<RelayJob> job_ = std::make_shared<RelayJob>();
  std::future<void> ended_;
  std::thread thread_;
};

}  // namespace

const char* const relay_warning =
    "While repair is on, this mouse works through Detent, under the same name. "
    "If Detent crashes or hangs, the mouse works by itself again within a second.";

const char* const key_relay_warning =
    "While repair is on, this keyboard works through Detent, under the same name. Detent keeps "
    "nothing of what you type. If it crashes or hangs, the keyboard works by itself again within a "
    "second.";

const bool is_relay_a_hook = false;

bool may_relay() { return access(uinput_path, W_OK) == 0; }

std::unique_ptr<Relay> start_relay(const RelayRequest& request) {
  return std::make_unique<GrabbingRelay>(request);
}

}  // namespace detent::platform
