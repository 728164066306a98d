#include "wear/filter_advice.hpp"

#include <algorithm>

namespace detent::wear {
namespace {

constexpr std::int64_t fewest_glitches = 5;
// A wheel that ignores its user annoys more than one that jumps.
constexpr std::int64_t cost_of_swallowing = 3;

// How long after the last true tick the false run ended. A run that opens a stroke has no such
// tick, and no window catches it.
std::optional<input::Duration> window_needed(const Evidence& evidence) {
  if (evidence.first_false == 0) return std::nullopt;
  const input::Event& before = evidence.events.at(evidence.first_false - 1);
  const input::Event& last = evidence.events.at(evidence.first_false + evidence.false_count - 1);
  if ((before.value > 0) == (last.value > 0)) return std::nullopt;
  return last.at - before.at;
}

}  // namespace

FilterAdviser::FilterAdviser() {
  for (const int ms : {10, 20, 30, 40, 50, 75, 100, 150, 200, 300}) {
    advice_.windows.push_back({.window = std::chrono::milliseconds{ms}});
  }
}

void FilterAdviser::on_events(std::span<const input::Event> events) {
  for (const input::Event& event : events) detector_.on_event(event, *this);
}

void FilterAdviser::on_fault(const Fault& fault) {
  ++advice_.glitches;
  const auto needed = window_needed(fault.evidence);
  for (FilterWindow& filter : advice_.windows) {
    if (needed && *needed <= filter.window) ++filter.glitches_caught;
  }
}

void FilterAdviser::on_deliberate_turn(input::Duration gap) {
  ++advice_.reversals;
  for (FilterWindow& filter : advice_.windows) {
    if (gap <= filter.window) ++filter.reversals_swallowed;
  }
}

// The shortest window that gets within 5% of the best balance of good done and harm done.
FilterAdvice FilterAdviser::finish() {
  detector_.settle(*this);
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
