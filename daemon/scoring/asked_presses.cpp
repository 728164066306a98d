#include "scoring/asked_presses.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "wear/contact.hpp"
#include "wear/shapes.hpp"

namespace detent::scoring {
namespace {

using wear::Press;
// The presses that one push of the finger may have made.
using Click = std::span<const Press>;

// More than a hand makes in the longest test. A controller's recording can be of any length.
constexpr std::size_t most_kept_presses = 20'000;
constexpr std::chrono::milliseconds longest_false_gap{70};
constexpr std::chrono::milliseconds longest_false_press{50};
constexpr std::chrono::milliseconds quickest_second_press{35};
constexpr std::chrono::milliseconds quickest_double_click{11};
constexpr std::size_t fewest_beats = 5;
// A player who hammers a button presses it again within this time.
constexpr std::chrono::milliseconds hammering_gap{200};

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
  if (presses.size() <= fewest_beats) return wear::longest_break_in_hold;
  std::vector<input::Duration> gaps;
  for (std::size_t i = 1; i < presses.size(); ++i)
    gaps.push_back(wear::pair_of(presses[i - 1], presses[i]).gap);
  return at_percentile(80, gaps) / 2;
}

// What the hand is like on one button or key.
struct Manner {
  input::Duration usual_press;
  input::Duration suspect_gap;
  bool is_key = false;
};

// What two presses after each other are.
enum class Pairing : std::uint8_t {
  two_presses,
  unsure,
  bounce,
  fast_double,
  broken_hold,
  long_break,
  late_echo
};

// Two whole presses of a button, with a gap that a finger can leave.
bool may_be_double_click(const wear::PressPair& pair, const Manner& hand) {
  return !hand.is_key && pair.gap >= quickest_double_click && pair.gap <= wear::latest_echo &&
         std::min(pair.first, pair.second) >= hand.usual_press * 3 / 4;
}

Pairing pairing_of(const wear::PressPair& pair, const Manner& hand) {
  if (wear::is_broken_hold(pair)) return Pairing::broken_hold;
  if (pair.gap <= wear::longest_echo_gap)
    return may_be_double_click(pair, hand) ? Pairing::fast_double : Pairing::bounce;
  // A drag that breaks often has no longer gaps, but a slow hand's clicks are shorter.
  const bool is_drag = pair.first + pair.second >= 3 * wear::shortest_hold;
  if (!hand.is_key && wear::is_long_break(pair) && (is_drag || pair.gap <= hand.suspect_gap))
    return Pairing::long_break;
  if (pair.gap > hand.suspect_gap) return Pairing::two_presses;
  const input::Duration too_short =
      std::min<input::Duration>(hand.usual_press * 3 / 5, longest_false_press);
  const bool is_close = pair.gap <= longest_false_gap;
  if (is_close && (wear::is_quick_double(pair) || std::min(pair.first, pair.second) < too_short))
    return Pairing::bounce;
  if (pair.gap <= quickest_second_press) return hand.is_key ? Pairing::bounce : Pairing::unsure;
  // A coarse clock, as some browsers have, gives a finger's press no length at all.
  if (pair.second > input::Duration{} && wear::is_late_echo(pair, hand.usual_press))
    return Pairing::late_echo;
  return hand.is_key && is_close ? Pairing::unsure : Pairing::two_presses;
}

std::optional<input::Duration> beat_of(const std::vector<Click>& clicks) {
  if (clicks.size() <= fewest_beats) return std::nullopt;
  std::vector<input::Duration> beats;
  for (std::size_t i = 1; i < clicks.size(); ++i)
    beats.push_back(clicks[i].front().down - clicks[i - 1].front().down);
  return at_percentile(50, beats);
}

// The clicks that came as several presses, and not because the link was late.
std::vector<Click> suspects_in(Click presses, const Manner& hand, Asked asked) {
  const std::vector<Click> clicks = clicks_in(presses, [&hand](const auto& pair) {
    return pairing_of(pair, hand) != Pairing::two_presses;
  });
  const auto is_hammered_after = [&](std::size_t i) {
    return asked == Asked::nothing && i + 1 < clicks.size() &&
           wear::pair_of(clicks[i].back(), clicks[i + 1].front()).gap < hammering_gap;
  };
  const wear::Rhythm rhythm{hand.usual_press, beat_of(clicks)};
  std::vector<Click> suspects;
  for (std::size_t i = 0; i < clicks.size(); ++i) {
    const bool is_hammered = is_hammered_after(i) || (i > 0 && is_hammered_after(i - 1)) ||
                             (asked == Asked::nothing && clicks[i].size() > 3);
    const auto before = i > 0 ? std::optional{clicks[i - 1].front().down} : std::nullopt;
    if (clicks[i].size() > 1 && !is_hammered && !wear::are_presses_late(clicks[i], before, rhythm))
      suspects.push_back(clicks[i]);
  }
  return suspects;
}

// Each break in a hold is counted, and the rest of a click only once.
void count_pairings(Click click, const Manner& hand,
                    std::map<Pairing, std::vector<input::Duration>>& gaps) {
  std::map<Pairing, input::Duration> others;
  for (std::size_t i = 1; i < click.size(); ++i) {
    const wear::PressPair pair = wear::pair_of(click[i - 1], click[i]);
    const Pairing pairing = pairing_of(pair, hand);
    if (pairing == Pairing::broken_hold || pairing == Pairing::long_break) {
      gaps[pairing].push_back(pair.gap);
    } else {
      others[pairing] = std::max(others[pairing], pair.gap);
    }
  }
  for (const Pairing pairing :
       {Pairing::bounce, Pairing::fast_double, Pairing::late_echo, Pairing::unsure}) {
    if (others.contains(pairing)) return gaps[pairing].push_back(others[pairing]);
  }
}

// A hand that makes fast double clicks makes slower ones too.
std::int64_t slower_double_clicks_in(Click presses, const Manner& hand) {
  const auto are_close = [&hand](const wear::PressPair& pair) {
    return pair.gap <= hand.suspect_gap;
  };
  return std::ranges::count_if(clicks_in(presses, are_close), [&hand](Click click) {
    if (click.size() != 2) return false;
    const wear::PressPair pair = wear::pair_of(click[0], click[1]);
    return pair.gap > wear::longest_echo_gap && may_be_double_click(pair, hand);
  });
}

FoundChatter chatter_among(const std::vector<Click>& suspects, const Manner& hand,
                           std::int64_t slower_double_clicks) {
  std::map<Pairing, std::vector<input::Duration>> gaps;
  for (const Click click : suspects) count_pairings(click, hand, gaps);
  FoundChatter found;
  for (const auto& [pairing, its_gaps] : gaps) {
    const std::int64_t count = std::ssize(its_gaps);
    const bool is_like_hand = pairing == Pairing::long_break || pairing == Pairing::late_echo;
    const bool is_slip = pairing == Pairing::fast_double && count <= 1 + slower_double_clicks;
    if (pairing == Pairing::unsure || is_slip || (is_like_hand && count == 1)) {
      found.doubts += count;
      continue;
    }
    found.chatters += count;
    found.longest_false_gap = std::max(found.longest_false_gap, std::ranges::max(its_gaps));
    if (pairing == Pairing::late_echo) found.late_echoes = count;
    if (pairing == Pairing::long_break) found.long_breaks = count;
    if (pairing == Pairing::long_break || pairing == Pairing::broken_hold)
      found.broken_holds += count;
  }
  return found;
}

// Presses that are far too short and have no other near them may have come by themselves.
std::int64_t lone_blips_in(Click presses, input::Duration usual_press) {
  const auto are_near = [](const wear::PressPair& pair) { return pair.gap <= hammering_gap; };
  return std::ranges::count_if(clicks_in(presses, are_near), [usual_press](Click click) {
    const input::Duration length = click.front().length();
    return click.size() == 1 && wear::is_blip(length) && 3 * length < usual_press;
  });
}

}  // namespace

void AskedPresses::on_change(input::MonotonicTime at, int code, bool is_down) {
  if (!is_down && !presses_.contains(code)) return;
  std::vector<Press>& presses = presses_[code];
  const bool is_held = !presses.empty() && !presses.back().up;
  if (!is_down) {
    if (is_held) presses.back().up = at;
    return;
  }
  ++counts_[code];
  if (is_held) {  // its release is missing
    presses.back().down = at;
  } else if (kept_ < most_kept_presses) {
    ++kept_;
    presses.push_back({at});
  }
}

// The median press, without those that lie close beside a much longer one and may be its echo.
input::Duration AskedPresses::usual_press() const {
  const auto are_close = [](const wear::PressPair& pair) { return pair.gap <= wear::latest_echo; };
  std::vector<input::Duration> lengths;
  for (const auto& [code, presses] : presses_) {
    for (const Click close : clicks_in(presses, are_close)) {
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
  if (presses_.empty()) return all;
  const input::Duration usual = usual_press();
  for (const auto& [code, presses] : presses_) {
    const Manner hand{usual, longest_suspect_gap(presses), is_keys_};
    std::vector<Click> suspects = suspects_in(presses, hand, asked_);
    wear::MultiClick design;
    if (!is_keys_) {
      for (const Click click : suspects) design.on_suspect(click);
    }
    std::erase_if(suspects, [&design](Click click) { return design.explains(click); });
    FoundChatter& found = all[code] =
        chatter_among(suspects, hand, slower_double_clicks_in(presses, hand));
    found.presses = counts_.at(code);
    found.note = design.note();
    if (design.is_in_doubt()) ++found.doubts;
    if (const std::int64_t blips = lone_blips_in(presses, usual); blips > 1) found.doubts += blips;
    // In play, a thumb that rolls over a button makes a few.
    const bool may_be_play = found.chatters < 3 || 50 * found.chatters < found.presses;
    if (asked_ == Asked::nothing && may_be_play) found.doubts += std::exchange(found.chatters, 0);
  }
  return all;
}

std::vector<KeyPair> AskedPresses::find_pairs() const {
  return is_keys_ ? pairs_among(presses_) : std::vector<KeyPair>{};
}

}  // namespace detent::scoring
