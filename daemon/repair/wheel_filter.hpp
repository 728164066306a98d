#pragma once

#include <deque>
#include <vector>

#include "repair/reversal_filter.hpp"

// A wheel's reports pass three rules in turn. The first two are only for a wheel that has shown
// their fault.
//
//   −      −−      −      a tick that repeats the last one at once is dropped, and nothing waits
//   (rest)  +  −  −  −    the first tick waits for the second, and is dropped if that turns round
//   −  −  +  −  −         `ReversalFilter` drops a tick against the direction of travel
namespace detent::repair {

class RepeatFilter {
 public:
  // Whether this report only repeats the last one.
  [[nodiscard]] bool drops(const input::Event& report, input::Duration window);

 private:
  input::Event last_{long_ago};
  input::Duration pause_before_last_ = input::Duration::max();
  int quick_ticks_ = 0;  // in a row
  int careful_for_ = 0;  // ticks, since the hand last spun the wheel about as fast as it repeats
};

// The second and third rule.
class WheelFilter {
 public:
  void on_report(const input::Event& report, const Tuning& tuning);
  // Decides on all the held reports.
  void decide();
  void drop_held();
  void set_learning(bool is_on) { reversals_.set_learning(is_on); }
  // Whether the next report passes, once that is decided. Each has one decision, in their order.
  [[nodiscard]] std::optional<bool> take_decision();
  [[nodiscard]] std::optional<input::MonotonicTime> deadline() const;

 private:
  void weigh_start();
  void end_start(std::size_t false_reports);
  void pass_on(const input::Event& report);
  void take_decided();

  Tuning tuning_;
  input::MonotonicTime last_at_ = long_ago;
  std::vector<input::Event> start_;  // the reports since a rest, while they are held
  input::MonotonicTime start_held_until_;
  ReversalFilter reversals_;
  std::deque<bool> decisions_;
};

}  // namespace detent::repair
