#pragma once

#include <sys/types.h>

#include "platform/linux/grab_reader.hpp"

namespace detent::platform {

// A second process, which looks after a grabbed mouse when the relay stalls, hangs or is stopped.
// While the mouse is in use it looks at the relay's progress every 15 ms, and while the mouse lies
// still it sleeps. If there is no progress, it keeps the mouse's events for the relay. After half a
// second it ends the grab, removes the clone, and exits.
//
// It does the same at once when the thread that made it dies, and so puts the lights right after a
// crash. It is killed with this object.
class GrabGuard {
 public:
  // Throws std::system_error.
  GrabGuard(int mouse, int clone, GrabReader& reader);
  GrabGuard(const GrabGuard&) = delete;
  GrabGuard& operator=(const GrabGuard&) = delete;
  ~GrabGuard();

  // The relay says what it is doing whenever that changes, and each time counts as progress.
  // While `streaming` it waits inside `read`, and the guard interrupts that once the motion ends.
  enum class Relaying : std::uint8_t { not_yet, busy, streaming, awaiting_input, leaving };
  void report(Relaying state) const { progress_->word = ++reports_ << 8U | unsigned(state); }

  // While a remapper has the clone, the guard rings for it after it has freed the mouse.
  void set_clone_taken(bool is_taken) const { progress_->is_clone_taken = is_taken; }

  [[nodiscard]] pid_t process() const { return process_; }
  // Ready once the guard has gone.
  [[nodiscard]] int fd() const { return line_.get(); }
  [[nodiscard]] bool has_gone() const;

 private:
  struct Progress {
    std::atomic<unsigned> word;  // a count, and in its lowest byte the state
    std::atomic<bool> is_clone_taken;
  };

  Descriptor start(int mouse, int clone, GrabReader& reader);

  SharedMemory<Progress> progress_;
  mutable unsigned reports_ = 0;
  pid_t process_ = 0;
  Descriptor line_;
};

}  // namespace detent::platform
