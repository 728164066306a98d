#include "repair/remapped_filter.hpp"

namespace detent::repair {

using input::MonotonicTime;
using input::Origin;

void RemappedFilter::on_signal(const input::Signal& signal, const Tuning& tuning) {
  if (!has_pace_) return filter_.on_signal(signal, tuning);
  macros_.add(signal, tuning.is_in_use());
  tunings_.push_back(tuning);
  hand_on(signal.at);
}

void RemappedFilter::hand_on(MonotonicTime now) {
  for (; const auto found = macros_.take(now); tunings_.pop_front()) {
    const auto& [signal, origin] = *found;
    const Tuning& tuning = tunings_.front();
    if (origin == Origin::hand || (tuning.is_switched_off && origin != Origin::macro)) {
      filter_.on_signal(signal, tuning);
    } else if (origin == Origin::echo_of_tap) {
      if (signal.value != 0) is_echo_dropped_[signal.sender] = tuning.is_on;
      filter_.on_decided({signal, is_echo_dropped_[signal.sender]});
    } else {
      filter_.on_decided({signal});
    }
  }
}

// A hold must not run out while the press that would undo it is waiting.
void RemappedFilter::on_time(MonotonicTime now) {
  hand_on(now);
  if (tunings_.empty()) filter_.on_time(now);
}

void RemappedFilter::end_holds(MonotonicTime now) {
  hand_on(MonotonicTime::max());
  filter_.end_holds(now);
}

void RemappedFilter::finish() {
  hand_on(MonotonicTime::max());
  filter_.finish();
}

std::optional<MonotonicTime> RemappedFilter::deadline() const {
  return tunings_.empty() ? filter_.deadline() : macros_.deadline();
}

}  // namespace detent::repair
