#include "platform/linux/handover.hpp"

#include <sys/ioctl.h>

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include "input/clock.hpp"
#include "input/key.hpp"
#include "platform/linux/lights.hpp"
#include "platform/linux/node_codes.hpp"
#include "platform/linux/report_framer.hpp"

namespace detent::platform {
namespace {

constexpr std::chrono::seconds longest_wait_for_key{2};

std::vector<input_event> unread_events(int node) {
  std::vector<input_event> events;
  std::array<input_event, 128> some{};
  for (ssize_t size = 0; (size = read(node, some.data(), sizeof some)) > 0;)
    events.insert(events.end(), some.begin(), some.begin() + size / ssize_t{sizeof(input_event)});
  return events;
}

// The kernel takes it as if the device had sent it.
void inject_frame(int node, unsigned type, unsigned code, int value) {
  const std::array<input_event, 2> frame{
      {{{}, static_cast<std::uint16_t>(type), static_cast<std::uint16_t>(code), value}, {}}};
  std::ignore = write(node, frame.data(), sizeof frame);
}

// A finger may really be on these. The keys that never come up are those of a laptop's Fn row,
// and another press of one would switch its light or its radio again.
bool may_be_held(unsigned key) { return key <= KEY_DELETE || is_modifier_key(key); }

}  // namespace

Descriptor open_node(const std::string& path, int access) {
  Descriptor node{open(path.c_str(), access | O_NONBLOCK | O_CLOEXEC)};
  const int clock = CLOCK_MONOTONIC;
  if (!node || ioctl(node.get(), EVIOCSCLOCKID, &clock) != 0)
    throw_errno("the device cannot be read");
  return node;
}

Handover::Handover(int node, const std::string& path)
    : node_{node}, witness_{open_node(path, O_RDONLY)} {}

void Handover::grab() const {
  if (ioctl(node_, EVIOCGRAB, 1) == 0) return;
  if (errno != EBUSY) throw_errno("the device cannot be grabbed");
  throw AlreadyGrabbed{};
}

bool Handover::must_wait(const std::vector<unsigned>& down, const IsSwitchedOff& is_off) {
  const input::MonotonicTime now = input::monotonic_now();
  std::erase_if(down_since_,
                [&down](const auto& entry) { return std::ranges::count(down, entry.first) == 0; });
  for (const unsigned key : down) down_since_.try_emplace(key, now);
  awaits_button_ = std::ranges::any_of(
      down, [&](unsigned key) { return key >= input::key_codes && !is_off(key); });
  return awaits_button_ || std::ranges::any_of(down, [&](unsigned key) {
           return !is_off(key) && now - down_since_.at(key) < longest_wait_for_key;
         });
}

std::optional<input::MonotonicTime> Handover::try_to_take(const IsSwitchedOff& is_off) {
  const auto read_witness = [this] {
    std::vector<input_event> events = unread_events(witness_.get());
    if (!events.empty()) seen_until_ = time_of(events.back());
    return events;
  };
  read_witness();
  const std::vector<unsigned> down = keys_down(node_);
  if (must_wait(down, is_off)) return std::nullopt;
  for (const unsigned key : down) inject_frame(node_, EV_KEY, key, 0);
  grab();
  const std::vector<input_event> last_seen = read_witness();
  if (std::ranges::any_of(
          last_seen, [](const input_event& raw) { return raw.type == EV_KEY && raw.value == 1; })) {
    end_grab(node_);  // a key has gone down at the last moment
    return std::nullopt;
  }
  // The kernel would swallow the true release of a key that it takes to be up.
  for (const unsigned key : down) {
    if (may_be_held(key) || is_off(key)) inject_frame(node_, EV_KEY, key, 1);
  }
  return seen_until_;
}

std::vector<input_event> Handover::give_back() const {
  end_grab(node_);
  std::vector<input_event> missed = unread_events(node_);
  if (const std::vector<input_event> seen = unread_events(witness_.get()); !seen.empty()) {
    std::erase_if(
        missed, [&seen](const input_event& raw) { return time_of(raw) >= time_of(seen.front()); });
  }
  return missed;
}

void Handover::press_held_modifiers(const IsSwitchedOff& is_off) const {
  CodeBits down{};
  ioctl(node_, EVIOCGKEY(bitmap_bytes), down.data());
  for (unsigned key = 0; key < input::key_codes; ++key) {
    if (!has_code(down, key) || !is_modifier_key(key) || is_off(key)) continue;
    inject_frame(node_, EV_KEY, key, 0);
    inject_frame(node_, EV_KEY, key, 1);
  }
}

}  // namespace detent::platform
