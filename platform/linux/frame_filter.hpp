#pragma once

#include <linux/input.h>

#include <bitset>
#include <memory>
#include <span>
#include <vector>

#include "input/event_filter.hpp"
#include "input/wheel_axis.hpp"

namespace detent::platform {

// Runs a node's wheel, buttons and keys through a filter. What comes out is what came in, in the
// same order, less what the filter drops.
class FrameFilter {
 public:
  // `start_of_notch` is the travel that a fine wheel must pass before it scrolls. Its own smallest
  // step is taken if that is larger.
  FrameFilter(std::unique_ptr<input::EventFilter> filter, std::int32_t start_of_notch);

  // Returns what is to be delivered now, which is valid until the next call. Motion that has had to
  // wait, or that `is_late`, is added up: as a burst it would overflow the desktop's buffer, and be
  // taken for a very fast hand.
  [[nodiscard]] std::span<const input_event> pass(std::span<const input_event> arrived,
                                                  input::MonotonicTime now, bool is_late);
  // Returns all that was held and is not dropped.
  [[nodiscard]] std::span<const input_event> end_holds(input::MonotonicTime now);

  // For when the filter may have something new to say although nothing has arrived.
  void on_plan_changed(input::MonotonicTime now) { filter_->on_time(now, decisions_); }
  [[nodiscard]] bool is_switched_off(unsigned key) const;

  void set(input::DesktopNeeds desktop) { filter_->set(desktop); }
  [[nodiscard]] auto deadline() const { return filter_->deadline(); }

 private:
  // Linux reports a wheel both in whole notches and in 120ths. Only the second goes through the
  // filter, and the first is made again from what passes.
  struct Wheel {
    void write(input_event fine, std::vector<input_event>& out);

    std::uint16_t coarse_code = 0;
    std::int32_t start_of_notch = 0;
    input::WheelAxis axis;
    std::int32_t smallest_step = input::notch;
    std::int32_t held_back = 0;
    std::int32_t part_of_notch = 0;  // delivered, but not yet as a whole notch
    bool is_up = false;
    input::MonotonicTime scrolls_until = input::MonotonicTime::min();
  };

  void take(const input_event& raw);
  void line_up(const input_event& raw);
  void write(const input_event& raw);
  void write_added(const input::Signal& signal);
  std::span<const input_event> take_decided(bool adds_up_motion);

  std::unique_ptr<input::EventFilter> filter_;
  Wheel vertical_;
  Wheel sideways_;
  std::vector<input_event> line_;  // the first of these awaits the filter's decision
  input::Decisions decisions_;
  std::vector<input_event> out_;
  std::bitset<KEY_CNT> delivered_down_;
};

}  // namespace detent::platform
