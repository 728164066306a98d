#pragma once

#include <deque>
#include <optional>
#include <utility>

#include "input/macros.hpp"
#include "repair/filter.hpp"

namespace detent::repair {

// A `Filter` for a node that a remapper may send through. What the remapper has made up goes past
// the filter's rules, in its place in the order. To tell, a press of a repaired key or button waits
// for as long as one of the remapper's taps takes. With no pace, nothing waits.
class RemappedFilter {
 public:
  RemappedFilter(input::Pace pace, Filter::OnDecision on_decision)
      : has_pace_{pace != input::Pace{}}, macros_{pace}, filter_{std::move(on_decision)} {}

  void on_signal(const input::Signal& signal, const Tuning& tuning);
  void on_time(input::MonotonicTime now);
  void end_holds(input::MonotonicTime now);
  void finish();
  [[nodiscard]] std::optional<input::MonotonicTime> deadline() const;

  // For its settings.
  [[nodiscard]] Filter& rules() { return filter_; }

 private:
  void hand_on(input::MonotonicTime now);

  bool has_pace_;
  input::MacroFinder macros_;
  std::deque<Tuning> tunings_;  // of the signals that wait there
  ByPart<bool> is_echo_dropped_;
  Filter filter_;
};

}  // namespace detent::repair
