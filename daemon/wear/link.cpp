#include "wear/link.hpp"

#include <algorithm>

namespace detent::wear {
namespace {

using namespace std::chrono_literals;
using input::Duration;

// Reports closer than this were read together.
constexpr Duration same_instant_for_presses = 400us;

// Below this, a squeezed press and gap are more often a contact that bounces as it closes.
constexpr Duration slowest_closing_bounce = 3ms;
constexpr Duration quickest_double_click = 150ms;
constexpr Duration longest_stall = 500ms;
constexpr int distrust_presses = 300;

bool are_even(Duration one, Duration other) {
  return std::max(one, other) <= slowest_interval && std::chrono::abs(one - other) <= link_jitter;
}

// Whether the presses themselves show a queue.
bool shows_queue(const PressPair& pair, Duration usual_press) {
  const bool first_is_squeezed =
      are_even(pair.first, pair.gap) || are_even(pair.first, pair.second);
  if (first_is_squeezed && pair.first >= slowest_closing_bounce) return true;
  const Duration double_click = std::max(quickest_double_click, usual_press * 7 / 4);
  const bool first_is_ordinary = pair.first > usual_press / 2 && pair.first < double_click;
  return are_even(pair.gap, pair.second) && !first_is_ordinary;
}

}  // namespace

bool are_presses_late(std::span<const Press> close,
                      std::optional<input::MonotonicTime> click_before, const Rhythm& rhythm) {
  const auto is_squeezed = [](const Press& press) { return press.length() <= slowest_interval; };
  if (std::ranges::all_of(close, is_squeezed)) return true;
  if (close[1].down - *close[0].up < same_instant_for_presses && close.size() == 2) return true;
  if (!click_before || !rhythm.beat) return false;

  // The queue began either before the first press, or while it was held.
  const Duration first = close.front().length();
  const bool is_stretched = first > rhythm.usual_press * 3 / 2 && first < longest_stall;
  const Duration delay = close.back().down - *click_before - *rhythm.beat * std::ssize(close);
  return (is_squeezed(close.front()) || is_stretched) && delay >= -*rhythm.beat / 4 &&
         delay < longest_stall;
}

void Link::on_lone_press(Duration length) {
  if (length >= same_instant_for_presses && length <= slowest_interval) on_queue(length);
}

void Link::on_any_press() { presses_to_distrust = std::max(0, presses_to_distrust - 1); }

bool Link::is_late(const PressPair& pair, Duration usual_press) {
  if (std::min({pair.first, pair.gap, pair.second}) < same_instant_for_presses) return true;
  if (shows_queue(pair, usual_press)) {
    on_queue(std::min(pair.first, pair.gap));
    return true;
  }
  // A queue may also end in the middle of a double click.
  if (presses_to_distrust == 0) return false;
  const bool first_is_squeezed = are_even(pair.first, interval) ||
                                 (pair.first >= slowest_closing_bounce && pair.first < interval);
  return first_is_squeezed || (are_even(pair.gap, interval) && pair.first > usual_press);
}

void Link::on_queue(Duration spacing) {
  interval = spacing;
  presses_to_distrust = distrust_presses;
}

}  // namespace detent::wear
