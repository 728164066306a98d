#include "platform/linux/grab_reader.hpp"

#include <algorithm>
#include <thread>

#include "platform/linux/node_codes.hpp"
#include "platform/linux/report_framer.hpp"

namespace detent::platform {

GrabReader::GrabReader(int node)
    : node_{node},
      keys_{codes_in(node, EVIOCGBIT(EV_KEY, bitmap_bytes))},
      buffer_(most_at_once + keys_.size() + 1) {
  // Room for a second at 8,000 Hz. If it is refused, the guard gives up sooner.
  fcntl(keeping_fd(), F_SETPIPE_SZ, 1 << 20);
}

// Returns the number of events, or -1. After an overflow, it adds a frame with every key's state.
ssize_t GrabReader::read_node() {
  const ssize_t size = read(node_, buffer_.data(), most_at_once * sizeof(input_event));
  if (size <= 0) return errno == EAGAIN || errno == EINTR ? 0 : -1;
  auto end = buffer_.begin() + size / ssize_t{sizeof(input_event)};
  if (CodeBits down{}; std::any_of(buffer_.begin(), end, is_overflow) &&
                       ioctl(node_, EVIOCGKEY(bitmap_bytes), down.data()) >= 0) {
    timeval at = end[-1].time;
    const timeval moment{.tv_usec = 1};
    timeradd(&at, &moment, &at);
    for (const unsigned key : keys_)
      *end++ = {at, EV_KEY, static_cast<std::uint16_t>(key), has_code(down, key) ? 1 : 0};
    *end++ = {at, EV_SYN, SYN_REPORT};
  }
  return end - buffer_.begin();
}

void GrabReader::set_waiting(bool waits) const {
  const int returns_at_once = waits ? 0 : 1;
  ioctl(node_, FIONBIO, &returns_at_once);
}

GrabReader::Kept GrabReader::keep() {
  set_waiting(false);
  ++turns_->count;
  const ssize_t size = read_node() * ssize_t{sizeof(input_event)};
  const bool fits =
      size <= 0 || write(keeping_fd(), buffer_.data(), static_cast<std::size_t>(size)) == size;
  ++turns_->count;
  if (!fits) return Kept::too_much;
  return size > 0 ? Kept::some : Kept::nothing;
}

GrabReader::Batch GrabReader::take() {
  const ssize_t count = read_node();
  if (count < 0) throw_errno("the device cannot be read");
  batch_.assign(buffer_.begin(), buffer_.begin() + count);
  if (turns_->count != turns_seen_) add_backlog();
  const bool is_late = std::ssize(batch_) > count + most_of_short_backlog;
  std::erase_if(batch_, [this](const input_event& raw) {
    return time_of(raw) <= seen_until_ || is_known(raw);
  });
  return {batch_, is_late};
}

std::vector<unsigned> GrabReader::keys_down() const {
  std::vector<unsigned> down = keys_;
  std::erase_if(down, [this](unsigned key) { return !down_[key]; });
  return down;
}

// The two may have read by turns, so the times give the order.
void GrabReader::add_backlog() {
  for (int tries = 0; turns_->count % 2 == 1 && tries < 200; ++tries)
    std::this_thread::sleep_for(std::chrono::microseconds{100});
  turns_seen_ = turns_->count;
  const std::size_t own = batch_.size();
  while (true) {
    const ssize_t size = read(backlog_fd(), buffer_.data(), most_at_once * sizeof(input_event));
    if (size <= 0) break;
    batch_.insert(batch_.end(), buffer_.begin(),
                  buffer_.begin() + size / ssize_t{sizeof(input_event)});
  }
  if (batch_.size() == own) return;
  std::ranges::stable_sort(batch_, {}, [](const input_event& raw) {
    return std::pair{time_of(raw), ends_frame(raw)};
  });
}

// True for a key's state that is no news, as most are after an overflow.
bool GrabReader::is_known(const input_event& raw) {
  if (raw.type != EV_KEY || raw.value == auto_repeat) return false;
  const bool was_down = down_[raw.code];
  down_[raw.code] = raw.value != 0;
  return was_down == down_[raw.code];
}

}  // namespace detent::platform
