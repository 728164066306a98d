#include "wear/filter_advice.hpp"

#include <algorithm>

namespace detent::wear {
namespace {

constexpr std::int64_t fewest_glitches = 5;
// Losing a true click annoys more than letting a false one through.
constexpr std::int64_t cost_of_swallowing = 3;

}  // namespace

FilterAdviser::FilterAdviser(Part button) : detector_{spec_of(button).make_detector()} {
  for (const int ms : {4, 8, 12, 16, 20, 25, 30, 40, 50, 60}) {
    advice_.windows.push_back({.window = std::chrono::milliseconds{ms}});
  }
}

void FilterAdviser::on_events(std::span<const input::Event> events) {
  for (const input::Event& event : events) detector_->on_event(event, *this);
}

void FilterAdviser::on_fault(const Fault& fault) {
  ++advice_.glitches;
  for (FilterWindow& filter : advice_.windows) {
    if (fault.window && *fault.window <= filter.window) ++filter.glitches_caught;
  }
}

void FilterAdviser::on_second_press(input::Duration gap) {
  ++advice_.reversals;
  for (FilterWindow& filter : advice_.windows) {
    if (gap <= filter.window) ++filter.reversals_swallowed;
  }
}

// The shortest window that gets within 5% of the best balance of good done and harm done.
FilterAdvice FilterAdviser::finish() {
  detector_->settle(*this);
  const auto gain = [](const FilterWindow& filter) {
    return filter.glitches_caught - cost_of_swallowing * filter.reversals_swallowed;
  };
  const std::int64_t best = gain(std::ranges::max(advice_.windows, {}, gain));
  if (advice_.glitches >= fewest_glitches && best > 0) {
    advice_.recommended = std::ranges::find_if(advice_.windows, [&](const FilterWindow& filter) {
                            return 20 * gain(filter) >= 19 * best;
                          })->window;
  }
  return advice_;
}

}  // namespace detent::wear
