#include "platform/linux/grab_guard.hpp"

#include <fcntl.h>
#include <linux/uinput.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <tuple>

#include "platform/linux/clone.hpp"
#include "platform/linux/lights.hpp"

namespace detent::platform {
namespace {

using Relaying = GrabGuard::Relaying;

// A stall is noticed within two ticks, before the kernel's buffer is full at 1,000 Hz.
constexpr long tick_ms = 15;
constexpr int ticks_of_patience = 32;
constexpr int ticks_until_sleep = 10;
constexpr long between_reads_ms = 2;
constexpr int relay_has_died = SIGUSR1;

void close_all_but(std::array<int, 4> kept) {
  std::ranges::sort(kept);
  unsigned from = 0;
  for (const int fd : kept) {
    if (static_cast<unsigned>(fd) > from) close_range(from, static_cast<unsigned>(fd) - 1, 0);
    from = static_cast<unsigned>(fd) + 1;
  }
  close_range(from, ~0U, 0);
}

// Both the mouse and a timer wake the guard with SIGCONT. That signal also resumes a process that
// was stopped, so the guard works even when it was stopped together with the daemon.
class Alarms {
 public:
  explicit Alarms(int mouse) : mouse_{mouse} {
    sigemptyset(&resume_);
    sigaddset(&resume_, SIGCONT);
    sigaddset(&resume_, relay_has_died);
    fcntl(mouse, F_SETOWN, getpid());
    fcntl(mouse, F_SETSIG, SIGCONT);
    sigevent event{.sigev_signo = SIGCONT, .sigev_notify = SIGEV_SIGNAL};
    syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer_);
  }

  void sleep_until_input() {
    tick_every(0);
    signal_input(1);
    std::ignore = is_tick_within(0);  // one that is left over
    if (pollfd input{mouse_, POLLIN, 0}; !is_orphaned_ && poll(&input, 1, 0) == 0)
      std::ignore = is_tick(sigwaitinfo(&resume_, nullptr));
    tick_every(tick_ms);
    signal_input(0);
  }

  [[nodiscard]] bool is_tick_within(long ms) {
    const timespec limit{ms / 1000, ms % 1000 * 1'000'000};
    return is_tick(sigtimedwait(&resume_, nullptr, &limit));
  }

  [[nodiscard]] bool is_orphaned() const { return is_orphaned_; }

  void tick_every(long ms) const {
    const timespec period{.tv_nsec = ms * 1'000'000};
    const itimerspec ticks{period, period};
    syscall(SYS_timer_settime, timer_, 0, &ticks, nullptr);
  }

 private:
  [[nodiscard]] bool is_tick(int signal) {
    is_orphaned_ = is_orphaned_ || signal == relay_has_died;
    return signal == SIGCONT;
  }

  void signal_input(int is_on) const { ioctl(mouse_, FIOASYNC, &is_on); }

  int mouse_;
  sigset_t resume_{};
  int timer_ = 0;
  bool is_orphaned_ = false;
};

// Returns when the relay has died, or has been stalled for too long. It counts ticks and reads no
// clock, so the time that both have spent frozen or suspended does not count.
void watch_relay(int mouse, GrabReader& reader, const std::atomic<unsigned>& progress,
                 pid_t relay_thread) {
  Alarms alarms{mouse};
  alarms.tick_every(tick_ms);
  unsigned seen = 0;
  int ticks = 0;  // without progress
  bool has_backlog = false;
  while (!alarms.is_orphaned()) {
    const bool is_tick = alarms.is_tick_within(has_backlog ? between_reads_ms : 1000);
    if (const unsigned latest = progress; std::exchange(seen, latest) != latest) {
      ticks = 0;
      has_backlog = false;
      continue;
    }
    const auto state = static_cast<Relaying>(seen);
    const bool is_passing_on = state != Relaying::not_yet && state != Relaying::leaving;
    const auto kept = is_passing_on ? reader.keep() : GrabReader::Kept::nothing;
    has_backlog = has_backlog || kept == GrabReader::Kept::some;
    if (state == Relaying::streaming) tgkill(getppid(), relay_thread, SIGURG);
    if (is_tick) ++ticks;
    if (kept == GrabReader::Kept::too_much || ticks > ticks_of_patience) return;
    const bool is_at_work = state != Relaying::not_yet && state != Relaying::awaiting_input;
    if (has_backlog || is_at_work || ticks <= ticks_until_sleep) continue;
    alarms.sleep_until_input();
    ticks = 0;
  }
}

}  // namespace

GrabGuard::GrabGuard(int mouse, int clone, GrabReader& reader)
    : line_{start(mouse, clone, reader)} {}

Descriptor GrabGuard::start(int mouse, int clone, GrabReader& reader) {
  Pipe line = Pipe::make();
  struct sigaction interruption {};
  interruption.sa_handler = [](int /*signal*/) {};
  sigaction(SIGURG, &interruption, nullptr);
  // The guard keeps every signal blocked, so that none of the daemon's handlers runs in it.
  sigset_t all{};
  sigset_t before{};
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t daemon = getpid();
  const pid_t thread = gettid();
  process_ = fork();
  // This is a fork of a process with threads, so it makes nothing but system calls.
  if (process_ == 0) {
    prctl(PR_SET_PDEATHSIG, relay_has_died);
    if (getppid() != daemon) _exit(0);
    prctl(PR_SET_NAME, "mouse-guard");
    setsid();  // out of the reach of Ctrl-Z
    close_all_but({mouse, clone, line.in.get(), reader.keeping_fd()});
    watch_relay(mouse, reader, progress_->word, thread);
    std::ignore = write(line.in.get(), "!", 1);
    end_grab(mouse);
    ioctl(clone, UI_DEV_DESTROY);
    if (progress_->is_clone_taken) ring_for_remappers(clone);
    _exit(0);
  }
  const int error = errno;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (process_ < 0) throw_errno("the guard of the device cannot be started", error);
  return std::move(line.out);
}

GrabGuard::~GrabGuard() {
  kill(process_, SIGKILL);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

bool GrabGuard::has_gone() const {
  pollfd last_word{fd(), POLLIN, 0};
  return poll(&last_word, 1, 0) == 1;
}

}  // namespace detent::platform
