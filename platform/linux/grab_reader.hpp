#pragma once

#include <linux/input.h>

#include <atomic>
#include <bitset>
#include <span>
#include <vector>

#include "input/time.hpp"
#include "platform/linux/shared_memory.hpp"

namespace detent::platform {

// Reads a grabbed node. The kernel keeps only some 40 reports for it, and throws all of them away
// when more come. So while the relay is stalled its guard reads the node, and keeps a backlog.
class GrabReader {
 public:
  // Throws std::system_error.
  explicit GrabReader(int node);

  // The relay's side. The events are whole frames, in order, and valid until the next call.
  struct Batch {
    std::span<const input_event> events;
    bool is_late = false;  // many come from the backlog
  };
  [[nodiscard]] Batch take();
  // Whether `take` waits for events. The guard's reading ends that.
  void set_waiting(bool waits) const;
  // Those that are down after the last batch.
  [[nodiscard]] std::vector<unsigned> keys_down() const;
  // For the start of a grab, when the desktop has no key down. What was sent until then is left
  // out, since the desktop has had it.
  void start_after(input::MonotonicTime seen_until) {
    down_.reset();
    seen_until_ = seen_until;
  }
  [[nodiscard]] int backlog_fd() const { return backlog_.out.get(); }

  // The guard's side, which makes nothing but system calls.
  enum class Kept : std::uint8_t { nothing, some, too_much };
  [[nodiscard]] Kept keep();
  [[nodiscard]] int keeping_fd() const { return backlog_.in.get(); }

 private:
  struct Turns {
    std::atomic<unsigned> count;  // odd while the guard has events in hand
  };
  static constexpr std::size_t most_at_once = 512;
  static constexpr ssize_t most_of_short_backlog = 24;

  [[nodiscard]] ssize_t read_node();
  void add_backlog();
  [[nodiscard]] bool is_known(const input_event& raw);

  int node_;
  std::vector<unsigned> keys_;  // that the node has
  Pipe backlog_ = Pipe::make();
  SharedMemory<Turns> turns_;
  unsigned turns_seen_ = 0;
  std::vector<input_event> buffer_;
  std::vector<input_event> batch_;
  std::bitset<KEY_CNT> down_;
  input::MonotonicTime seen_until_;
};

}  // namespace detent::platform
