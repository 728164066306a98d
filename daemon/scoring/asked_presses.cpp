#include "scoring/asked_presses.hpp"

#include <algorithm>
#include <span>

#include "wear/contact.hpp"

namespace detent::scoring {
namespace {

using wear::Press;
// The presses that one push of the finger may have made.
using Click = std::span<const Press>;

// More than a hand makes in the longest test. A controller's recording can be of any length.
constexpr std::size_t most_kept_presses = 20'000;
constexpr std::chrono::milliseconds longest_false_gap{70};
constexpr std::chrono::milliseconds longest_false_press{50};
constexpr std::size_t fewest_beats = 5;

input::Duration at_percentile(int percent, std::vector<input::Duration> durations) {
  const auto place = durations.begin() + std::ssize(durations) * percent / 100;
  std::ranges::nth_element(durations, place);
  return *place;
}

// Cuts the presses wherever two neighbours do not `belong_together`.
std::vector<Click> clicks_in(Click presses, const auto& belong_together) {
  std::vector<Click> clicks;
  for (std::size_t first = 0, end = 1; end <= presses.size(); ++end) {
    if (end < presses.size() && belong_together(wear::pair_of(presses[end - 1], presses[end])))
      continue;
    clicks.push_back(presses.subspan(first, end - first));
    first = end;
  }
  return clicks;
}

// A hand that presses quickly leaves short gaps of its own. Its usual gap is taken from the longer
// ones, since most of the gaps may be false.
input::Duration longest_suspect_gap(Click presses) {
  if (presses.size() <= fewest_beats) return longest_false_gap;
  std::vector<input::Duration> gaps;
  for (std::size_t i = 1; i < presses.size(); ++i)
    gaps.push_back(wear::pair_of(presses[i - 1], presses[i]).gap);
  return std::min<input::Duration>(longest_false_gap, at_percentile(80, gaps) / 2);
}

bool is_one_press(const wear::PressPair& pair, input::Duration usual_press,
                  input::Duration suspect_gap) {
  const input::Duration too_short =
      std::min<input::Duration>(usual_press * 3 / 5, longest_false_press);
  return pair.gap <= wear::longest_echo_gap || wear::is_broken_hold(pair) ||
         (pair.gap <= suspect_gap &&
          (wear::is_quick_double(pair) || std::min(pair.first, pair.second) < too_short));
}

std::optional<input::Duration> beat_of(const std::vector<Click>& clicks) {
  if (clicks.size() <= fewest_beats) return std::nullopt;
  std::vector<input::Duration> beats;
  for (std::size_t i = 1; i < clicks.size(); ++i)
    beats.push_back(clicks[i].front().down - clicks[i - 1].front().down);
  return at_percentile(50, beats);
}

// The clicks that came as several presses, and not because the link was late.
std::vector<Click> suspects_in(Click presses, input::Duration usual_press) {
  const input::Duration suspect_gap = longest_suspect_gap(presses);
  const std::vector<Click> clicks = clicks_in(
      presses, [=](const auto& pair) { return is_one_press(pair, usual_press, suspect_gap); });
  const wear::Rhythm rhythm{usual_press, beat_of(clicks)};
  std::vector<Click> suspects;
  std::optional<input::MonotonicTime> before;
  for (const Click click : clicks) {
    if (click.size() > 1 && !wear::are_presses_late(click, before, rhythm))
      suspects.push_back(click);
    before = click.front().down;
  }
  return suspects;
}

void count_chatter(Click click, FoundChatter& found) {
  bool counts_twice = false;
  for (std::size_t i = 1; i < click.size(); ++i) {
    const wear::PressPair pair = wear::pair_of(click[i - 1], click[i]);
    found.longest_false_gap = std::max(found.longest_false_gap, pair.gap);
    if (wear::is_broken_hold(pair)) {
      ++found.broken_holds;
      ++found.chatters;
    } else {
      counts_twice = true;
    }
  }
  if (counts_twice) ++found.chatters;
}

}  // namespace

void AskedPresses::on_change(input::MonotonicTime at, int code, bool is_down) {
  if (!is_down && !pressed_.contains(code)) return;
  auto& [count, presses] = pressed_[code];
  const bool is_held = !presses.empty() && !presses.back().up;
  if (!is_down) {
    if (is_held) presses.back().up = at;
    return;
  }
  ++count;
  if (is_held) {  // its release is missing
    presses.back().down = at;
  } else if (kept_ < most_kept_presses) {
    ++kept_;
    presses.push_back({at});
  }
}

// The median press, without those that lie close beside a much longer one and may be its echo.
input::Duration AskedPresses::usual_press() const {
  const auto are_close = [](const wear::PressPair& pair) { return pair.gap <= longest_false_gap; };
  std::vector<input::Duration> lengths;
  for (const auto& [code, one] : pressed_) {
    for (const Click close : clicks_in(one.presses, are_close)) {
      for (std::size_t i = 0; i < close.size(); ++i) {
        const input::Duration before = close[i > 0 ? i - 1 : i].length();
        const input::Duration after = close[std::min(i + 1, close.size() - 1)].length();
        if (2 * close[i].length() >= std::max(before, after)) lengths.push_back(close[i].length());
      }
    }
  }
  return at_percentile(50, lengths);
}

std::map<int, FoundChatter> AskedPresses::find_chatter() const {
  std::map<int, FoundChatter> all;
  if (pressed_.empty()) return all;
  const input::Duration usual = usual_press();
  for (const auto& [code, one] : pressed_) {
    const std::vector<Click> suspects = suspects_in(one.presses, usual);
    wear::MultiClick design;
    if (!is_keys_) {
      for (const Click click : suspects) design.on_suspect(click);
    }
    FoundChatter& found = all[code] = {.presses = one.count, .note = design.note()};
    for (const Click click : suspects) {
      if (!design.explains(click)) count_chatter(click, found);
    }
  }
  return all;
}

}  // namespace detent::scoring
