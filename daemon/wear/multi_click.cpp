#include "wear/multi_click.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace detent::wear {
namespace {

// A contact that changes at every report of a 125 Hz mouse has a cycle of 16 ms.
constexpr double shortest_cycle_ms = 17.5;
// Half of such a mouse's interval, and a little jitter.
constexpr double cycle_tolerance_ms = 4.5;
// Bounces behind a firmware's debounce are nearly as regular as a double click by design.
constexpr double double_tolerance_ms = 2.2;

// So the confidence grows only while more than four clicks in five match.
constexpr int cost_of_mismatch = 4;
constexpr int least_confidence = -8;
constexpr int confidence_to_excuse = -4;
constexpr int confidence_to_tell = 3;
constexpr int most_confidence = 12;

// A firmware's double click has two short presses of one length. Beside a single bounce, the finger
// has made one of the two. Shorter twins come from a late link, and those with a longer gap are
// what owners report of a bounce behind the firmware's debounce.
bool may_be_designed(std::span<const Press> click) {
  using namespace std::chrono_literals;
  if (click.size() != 2) return click.size() > 2;
  const auto [first, gap, second] = pair_of(click[0], click[1]);
  return first >= 17ms && first <= 55ms && gap >= 9ms && gap <= 27ms &&
         std::abs(input::to_ms(first - second)) <= double_tolerance_ms;
}

// The mean time from one release to the next, if the click's presses come at an even pace.
std::optional<double> even_cycle_ms(std::span<const Press> click) {
  if (!may_be_designed(click) || !click.back().up) return std::nullopt;
  std::vector<double> cycles;
  for (std::size_t i = 1; i < click.size(); ++i)
    cycles.push_back(input::to_ms(*click[i].up - *click[i - 1].up));
  const auto [shortest, longest] = std::ranges::minmax(cycles);
  if (shortest < shortest_cycle_ms || longest - shortest > 2 * cycle_tolerance_ms)
    return std::nullopt;
  return std::reduce(cycles.begin(), cycles.end()) / static_cast<double>(cycles.size());
}

}  // namespace

bool MultiClick::on_suspect(std::span<const Press> click) {
  const std::optional<double> cycle = even_cycle_ms(click);
  const bool is_double = click.size() == 2;
  const bool is_alike =
      cycle && std::ssize(click) == presses_ &&
      std::abs(*cycle - cycle_ms_) <= (is_double ? double_tolerance_ms : cycle_tolerance_ms);
  const bool fits = is_alike || (cycle && presses_ == 0);
  confidence_ =
      std::clamp(confidence_ + (fits ? 1 : -cost_of_mismatch), least_confidence, most_confidence);
  if (is_alike) {
    cycle_ms_ = std::lerp(cycle_ms_, *cycle, 0.25);
  } else if (cycle && !is_established()) {
    presses_ = static_cast<int>(click.size());
    cycle_ms_ = *cycle;
  }
  return explains(click) || (fits && !is_double && confidence_ >= confidence_to_excuse);
}

bool MultiClick::is_established() const { return confidence_ >= confidence_to_tell; }

bool MultiClick::explains(std::span<const Press> click) const {
  return is_established() && std::ssize(click) == presses_ && may_be_designed(click);
}

std::string MultiClick::note() const {
  if (!is_established()) return {};
  constexpr std::array in_words{"twice", "three times", "four times"};
  return fmt::format(
      "A button seems to click {} by design, always at the same pace, so those clicks are not "
      "counted as false. If your mouse has no such button or setting, its switch may be worn.",
      presses_ >= 2 && presses_ <= 4 ? in_words.at(static_cast<std::size_t>(presses_ - 2))
                                     : fmt::format("{} times", presses_));
}

std::vector<double> MultiClick::numbers() const {
  return {1.0 * presses_, cycle_ms_, 1.0 * (confidence_ - least_confidence)};
}

void MultiClick::restore(StateReader& state) {
  constexpr int most = 1000;
  presses_ = state.take_whole(most);
  cycle_ms_ = state.take(most);
  confidence_ = least_confidence +
                static_cast<int>(state.take(most_confidence - least_confidence, -least_confidence));
}

}  // namespace detent::wear
