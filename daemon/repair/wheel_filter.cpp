#include "repair/wheel_filter.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "wear/shapes.hpp"

namespace detent::repair {
namespace {

using namespace std::chrono_literals;

std::int64_t travel_of(std::span<const input::Event> reports) {
  std::int64_t travel = 0;
  for (const input::Event& report : reports) travel += report.value;
  return std::abs(travel);
}

}  // namespace

// In a fast spin, true ticks come as close together as repeats do. For a hand that spins the wheel
// so fast, a repeat must follow a longer pause.
bool RepeatFilter::drops(const input::Event& report, input::Duration window) {
  constexpr int ticks_in_spin = 3;
  constexpr int ticks_of_care = 300;
  const input::Duration gap = report.at - last_.at;
  const input::Duration least_pause = careful_for_ > 0
                                          ? wear::pause_around_repeat(gap)
                                          : std::max<input::Duration>(12ms, gap + gap / 2);
  const bool is_alike = std::abs(report.value) >= input::notch &&
                        (report.value > 0) == (last_.value > 0) &&
                        std::abs(report.value) <= std::abs(last_.value);
  // Two reports with one time come from a coarse clock, and may have been far apart.
  if (gap <= input::Duration{}) return false;
  if (is_alike && gap <= window && pause_before_last_ >= least_pause) return true;
  quick_ticks_ = gap <= window * 3 / 2 ? quick_ticks_ + 1 : 0;
  careful_for_ = quick_ticks_ >= ticks_in_spin ? ticks_of_care : std::max(0, careful_for_ - 1);
  pause_before_last_ = gap;
  last_ = report;
  return false;
}

void WheelFilter::on_report(const input::Event& report, const Tuning& tuning) {
  tuning_ = tuning;
  const bool follows_rest =
      report.at - std::exchange(last_at_, report.at) >= wear::rest_before_start;
  // The gentle strength drops nothing that a hand could have meant.
  if (follows_rest && tuning.rules.start_ms > 0 && tuning.strength != Strength::gentle) {
    decide();
    start_held_until_ = report.at + 1ms * tuning.rules.start_ms;
  } else if (start_.empty()) {
    return pass_on(report);
  }
  start_.push_back(report);
  weigh_start();
}

// A high-resolution wheel sends each notch in pieces.
void WheelFilter::weigh_start() {
  const auto turn = std::ranges::find_if(start_, [this](const input::Event& report) {
    return (report.value > 0) != (start_.front().value > 0);
  });
  const std::span first{start_.begin(), turn};
  if (first.size() > 1 && travel_of(first) > input::notch) {
    end_start(0);
  } else if (travel_of({turn, start_.end()}) >= input::notch / 2) {
    // A turn that no finger can make is a bounce, of which the second tick is the false one.
    const bool is_bounce = turn->at - first.back().at < wear::quickest_notch;
    end_start(is_bounce || (start_.back().value > 0) == (first.front().value > 0) ? 0
                                                                                  : first.size());
  }
}

void WheelFilter::end_start(std::size_t false_reports) {
  const std::vector<input::Event> reports = std::exchange(start_, {});
  decisions_.insert(decisions_.end(), false_reports, false);
  for (const input::Event& report : std::span{reports}.subspan(false_reports)) pass_on(report);
}

void WheelFilter::pass_on(const input::Event& report) {
  if (tuning_.is_on) {
    reversals_.on_report(report, tuning_.strength);
    return take_decided();
  }
  reversals_.decide();
  take_decided();
  decisions_.push_back(true);
}

void WheelFilter::take_decided() {
  while (const auto passes = reversals_.take_decision()) decisions_.push_back(*passes);
}

void WheelFilter::decide() {
  if (!start_.empty()) end_start(0);
  reversals_.decide();
  take_decided();
}

void WheelFilter::drop_held() {
  reversals_.drop_held();
  take_decided();
  end_start(start_.size());
}

std::optional<bool> WheelFilter::take_decision() {
  if (decisions_.empty()) return std::nullopt;
  const bool passes = decisions_.front();
  decisions_.pop_front();
  return passes;
}

std::optional<input::MonotonicTime> WheelFilter::deadline() const {
  return start_.empty() ? reversals_.deadline() : start_held_until_;
}

}  // namespace detent::repair
