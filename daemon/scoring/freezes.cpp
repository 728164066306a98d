#include "scoring/freezes.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace detent::scoring {
namespace {

using namespace std::chrono_literals;

constexpr input::Duration shortest_freeze = 25ms;
// No hand lifts a mouse and lands it again within this time.
constexpr input::Duration shortest_lift = 50ms;
constexpr double fewest_frozen_intervals = 3;
// Nobody goes on moving a mouse for longer while its pointer stands still.
constexpr input::Duration longest_freeze = 5s;

// How much is looked at on each side of a gap, and how much of that is its edge.
constexpr input::Duration gap_side = 32ms;
constexpr input::Duration gap_edge = 6ms;
constexpr std::size_t fewest_beside_gap = 3;
constexpr std::size_t most_beside_gap = 1024;

// A hand is fast by either of these. Two counts a millisecond are 6 cm a second at 800 CPI.
constexpr double fast_counts_a_ms = 2;
constexpr double fast_counts_a_report = 5;
// Where the travel is unknown, only a report in nearly every millisecond shows a fast hand.
constexpr double fast_reports_a_ms = 0.9;
constexpr double widest_speed_ratio = 5;

// The speed in counts a millisecond, if the hand was fast right up to the gap. `side` begins with
// the report next to the gap.
std::optional<double> speed_beside(const auto& side, input::Duration gap) {
  if (side.size() < fewest_beside_gap) return std::nullopt;
  const auto counts_of = [](const input::Report& one) { return std::max<double>(1, one.travel); };
  double counts = 0;
  std::optional<double> at_edge;
  double ms = 0;
  for (std::ptrdiff_t i = 1; i < std::ssize(side); ++i) {
    counts += counts_of(side.begin()[i - 1]);
    ms = input::to_ms(std::chrono::abs(side.begin()[i].at - side.front().at));
    if (!at_edge && ms >= input::to_ms(gap_edge)) at_edge = counts / ms;
  }
  const auto intervals = static_cast<double>(side.size() - 1);
  if (!at_edge || input::to_ms(gap) < fewest_frozen_intervals * ms / intervals) return std::nullopt;

  const double speed = counts / ms;
  const bool is_measured = side.front().travel > 0;
  const bool is_fast = is_measured
                           ? speed >= fast_counts_a_ms || counts / intervals >= fast_counts_a_report
                           : speed >= fast_reports_a_ms;
  const bool keeps_speed = *at_edge >= (is_measured ? 0.6 : 0.9) * speed &&
                           3 * counts_of(side.front()) >= counts / intervals;
  if (!is_fast || !keeps_speed) return std::nullopt;
  // After a freeze, the first reports may carry all the travel that was held back.
  const auto far = side.begin() + std::ssize(side) / 2;
  double far_counts = 0;
  for (auto one = far; one + 1 != side.end(); ++one) far_counts += counts_of(*one);
  const double far_ms = input::to_ms(std::chrono::abs(side.back().at - far->at));
  return far_ms > 0 ? std::min(speed, far_counts / far_ms) : speed;
}

}  // namespace

void Freezes::add(const Freeze& freeze) {
  ++count;
  if (freeze.may_be_lift) ++possible_lifts;
  longest = std::max(longest, freeze.length);
  if (first.size() < most_listed) first.push_back(freeze);
}

std::optional<Freeze> FreezeFinder::on_report(const input::Report& report) {
  if (report.kind != input::ReportKind::moved) {
    run_.clear();
    suspect_.reset();
    return std::nullopt;
  }
  std::optional<Freeze> found;
  if (!run_.empty() && report.at - run_.back().at >= shortest_freeze) {
    found = finish();
    const input::Duration gap = report.at - run_.back().at;
    const auto speed = speed_beside(std::views::reverse(run_), gap);
    if (speed && gap <= longest_freeze) {
      // A lifted mouse sees no travel, so it has none to send afterwards.
      const bool has_held_back = report.travel > 0.5 * *speed * input::to_ms(gap);
      suspect_ = Suspect{{run_.back().at, gap, gap >= shortest_lift && !has_held_back}, *speed};
    }
    run_.clear();
  }
  run_.push_back(report);
  const auto is_enough_from = [this](std::size_t first) {
    const std::size_t size = run_.size() - first;
    return size >= most_beside_gap ||
           (size >= fewest_beside_gap && run_.back().at - run_[first].at >= gap_side);
  };
  if (suspect_ && is_enough_from(0)) found = finish();
  while (is_enough_from(1)) run_.pop_front();
  return found;
}

std::optional<Freeze> FreezeFinder::finish() {
  const auto suspect = std::exchange(suspect_, {});
  if (!suspect) return std::nullopt;
  const auto speed = speed_beside(run_, suspect->gap.length);
  if (!speed || std::max(*speed, suspect->speed_before) >
                    widest_speed_ratio * std::min(*speed, suspect->speed_before))
    return std::nullopt;
  return suspect->gap;
}

}  // namespace detent::scoring
