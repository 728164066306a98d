#include "platform/linux/frame_filter.hpp"

#include <algorithm>
#include <utility>

#include "platform/linux/report_framer.hpp"

namespace detent::platform {
namespace {

using input::EventType;

input::Sender sender_of_code(unsigned key) {
  const auto button = button_for(key);
  return button ? input::sender_of(*button) : input::sender_of_key(key);
}

std::uint16_t code_of(input::Sender sender) {
  for (std::uint16_t button = BTN_LEFT; button <= BTN_EXTRA; ++button) {
    if (sender_of_code(button) == sender) return button;
  }
  return static_cast<std::uint16_t>(static_cast<unsigned>(sender) - input::first_key_sender);
}

// None for what the filter is not asked about.
std::optional<input::Sender> sender_in(const input_event& raw) {
  if (raw.type == EV_KEY && raw.value != auto_repeat) return sender_of_code(raw.code);
  if (raw.type == EV_REL && raw.code == REL_WHEEL_HI_RES) return input::sender_of(EventType::wheel);
  if (is_overflow(raw)) return input::sender_of(EventType::gap);
  return std::nullopt;
}

input_event with_code(input_event raw, std::uint16_t code, std::int32_t value) {
  raw.type = EV_REL;
  raw.code = code;
  raw.value = value;
  return raw;
}

// Each run of frames that have nothing but motion becomes one frame, at the time of its last.
std::vector<input_event> with_motion_added_up(std::span<const input_event> events) {
  std::vector<input_event> result;
  bool ends_with_motion = false;
  while (!events.empty()) {
    const auto end = std::ranges::find_if(events, ends_frame);
    const std::span frame{events.begin(), end == events.end() ? end : end + 1};
    events = events.subspan(frame.size());
    const bool is_motion = ends_frame(frame.back()) && std::ranges::all_of(frame, is_plain_motion);
    const bool adds = std::exchange(ends_with_motion, is_motion);
    if (!is_motion) {
      result.insert(result.end(), frame.begin(), frame.end());
      continue;
    }
    std::array<std::int32_t, 2> sum{};
    if (adds) {
      sum = {result.end()[-3].value, result.end()[-2].value};
      result.resize(result.size() - 3);
    }
    for (const input_event& raw : frame.first(frame.size() - 1)) sum.at(raw.code) += raw.value;
    result.insert(result.end(), {with_code(frame.back(), REL_X, sum[0]),
                                 with_code(frame.back(), REL_Y, sum[1]), frame.back()});
  }
  return result;
}

}  // namespace

FrameFilter::FrameFilter(std::unique_ptr<input::EventFilter> filter, std::int32_t start_of_notch)
    : filter_{std::move(filter)},
      vertical_{REL_WHEEL, start_of_notch},
      sideways_{REL_HWHEEL, start_of_notch} {}

std::span<const input_event> FrameFilter::pass(std::span<const input_event> arrived,
                                               input::MonotonicTime now, bool is_late) {
  const bool has_waited = !line_.empty();
  for (const input_event& raw : arrived) take(raw);
  if (filter_->deadline()) filter_->on_time(now, decisions_);
  return take_decided(has_waited || is_late);
}

std::span<const input_event> FrameFilter::end_holds(input::MonotonicTime now) {
  filter_->end_holds(now, decisions_);
  return take_decided(true);
}

bool FrameFilter::is_switched_off(unsigned key) const {
  return filter_->is_switched_off(sender_of_code(key));
}

void FrameFilter::take(const input_event& raw) {
  if (raw.type == EV_REL) {
    switch (raw.code) {
      case REL_WHEEL: return vertical_.axis.add_notches(raw.value);
      case REL_HWHEEL: return sideways_.axis.add_notches(raw.value);
      case REL_WHEEL_HI_RES: return vertical_.axis.add_fine(raw.value);
      case REL_HWHEEL_HI_RES: return sideways_.axis.add_fine(raw.value);
      default: break;
    }
  }
  if (ends_frame(raw)) {
    if (const std::int32_t delta = vertical_.axis.end_report(); delta != 0)
      line_up(with_code(raw, REL_WHEEL_HI_RES, delta));
    if (const std::int32_t delta = sideways_.axis.end_report(); delta != 0)
      line_up(with_code(raw, REL_HWHEEL_HI_RES, delta));
  }
  // A light's event is only the echo of what was written to the node.
  if (raw.type != EV_LED) line_up(raw);
}

void FrameFilter::line_up(const input_event& raw) {
  line_.push_back(raw);
  if (const auto sender = sender_in(raw))
    filter_->on_signal({time_of(raw), *sender, raw.value}, decisions_);
}

std::span<const input_event> FrameFilter::take_decided(bool adds_up_motion) {
  out_.clear();
  auto decision = decisions_.begin();
  const auto write_all_added = [&] {
    for (; decision != decisions_.end() && decision->is_added; ++decision)
      write_added(decision->signal);
  };
  auto next = line_.begin();
  for (; next != line_.end(); ++next) {
    if (sender_in(*next)) {
      write_all_added();
      if (decision == decisions_.end()) break;
      if ((decision++)->is_dropped || is_overflow(*next)) continue;
    }
    write(*next);
  }
  write_all_added();
  line_.erase(line_.begin(), next);
  decisions_.clear();
  if (adds_up_motion) out_ = with_motion_added_up(out_);
  return out_;
}

void FrameFilter::write(const input_event& raw) {
  if (raw.type == EV_REL && raw.code == REL_WHEEL_HI_RES) return vertical_.write(raw, out_);
  if (raw.type == EV_REL && raw.code == REL_HWHEEL_HI_RES) return sideways_.write(raw, out_);
  if (raw.type == EV_KEY && raw.value != auto_repeat) delivered_down_[raw.code] = raw.value != 0;
  // The kernel would pass on the repeats of a key whose press was dropped.
  if (raw.type != EV_KEY || raw.value != auto_repeat || delivered_down_[raw.code])
    out_.push_back(raw);
}

void FrameFilter::write_added(const input::Signal& signal) {
  write({.type = EV_KEY, .code = code_of(signal.sender), .value = signal.value});
  write({.type = EV_SYN, .code = SYN_REPORT});
}

// A wheel with steps under a quarter of a notch stirs when it is only touched. So libinput holds
// back its first travel after a turn or half a second of rest, but not for a virtual device.
void FrameFilter::Wheel::write(input_event fine, std::vector<input_event>& out) {
  const input::MonotonicTime at = time_of(fine);
  smallest_step = std::min(smallest_step, std::abs(fine.value));
  if (std::exchange(is_up, fine.value > 0) != is_up) scrolls_until = input::MonotonicTime::min();
  held_back += fine.value;
  if (at > scrolls_until && smallest_step < input::notch / 4 &&
      std::abs(held_back) <= std::max(smallest_step, start_of_notch))
    return;
  scrolls_until = at + std::chrono::milliseconds{500};
  fine.value = std::exchange(held_back, 0);
  if ((fine.value > 0) != (part_of_notch > 0)) part_of_notch = 0;
  part_of_notch += fine.value;
  out.insert(out.end(), {with_code(fine, coarse_code, part_of_notch / input::notch), fine});
  part_of_notch %= input::notch;
}

}  // namespace detent::platform
