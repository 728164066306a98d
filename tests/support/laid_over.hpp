#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "recordings/dice.hpp"
#include "repair/filter.hpp"
#include "repair/key_trial.hpp"

// Simulated faults that are laid over sound use, so that it is known which events are false.
namespace detent::test {

struct MarkedSignal {
  input::Signal signal;
  bool is_false = false;
};
using Marked = std::vector<MarkedSignal>;

// In ms. A fault strikes that share of its chances, with a time between the two.
struct Timing {
  double share = 0;
  double least = 0;
  double most = 0;

  [[nodiscard]] input::Duration roll(recordings::Dice& dice) const { return dice.ms(least, most); }
};

inline Marked in_order(Marked use) {
  std::ranges::stable_sort(use, {}, [](const MarkedSignal& one) { return one.signal.at; });
  return use;
}

inline Marked as_sound(const std::vector<input::Event>& events) {
  Marked use;
  for (const input::Event& event : events) use.push_back({input::Signal::of(event)});
  return use;
}

inline Marked as_sound(const std::vector<input::Keystroke>& typing) {
  Marked use;
  for (const auto& [at, key, is_down] : typing)
    use.push_back({{at, input::sender_of_key(key), is_down ? 1 : 0}});
  return use;
}

// The time from this signal to the next one of its sender.
inline input::Duration room_after(const Marked& use, std::size_t index) {
  const input::Signal& signal = use[index].signal;
  for (std::size_t next = index + 1; next < use.size(); ++next) {
    if (use[next].signal.sender == signal.sender) return use[next].signal.at - signal.at;
  }
  return std::chrono::hours{1};
}

inline Marked with_repeats(const Marked& ticks, Timing gap, recordings::Dice& dice) {
  Marked worn;
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    const auto [at, wheel, value] = worn.emplace_back(ticks[i]).signal;
    const input::Duration after = gap.roll(dice);
    if (dice.chance(gap.share) && after < room_after(ticks, i))
      worn.push_back({{at + after, wheel, value}, true});
  }
  return worn;
}

// A further tick comes the wrong way, that long before a stroke that follows a rest.
inline Marked with_wrong_starts(const Marked& ticks, Timing gap, recordings::Dice& dice) {
  using namespace std::chrono_literals;
  Marked worn;
  for (const MarkedSignal& tick : ticks) {
    const auto [at, wheel, value] = tick.signal;
    if (!worn.empty() && at - worn.back().signal.at > 1700ms && dice.chance(gap.share))
      worn.push_back(
          {{at - gap.roll(dice), wheel, value > 0 ? -input::notch : input::notch}, true});
    worn.push_back(tick);
  }
  return worn;
}

inline Marked with_long_breaks(const Marked& clicks, Timing gap, recordings::Dice& dice) {
  using namespace std::chrono_literals;
  Marked worn;
  for (std::size_t i = 0; i < clicks.size(); ++i) {
    const auto [at, button, value] = worn.emplace_back(clicks[i]).signal;
    const input::Duration open = gap.roll(dice);
    const double latest_ms = input::to_ms(room_after(clicks, i) - open - 300ms);
    if (value == 0 || latest_ms < 400 || !dice.chance(gap.share)) continue;
    const input::MonotonicTime breaks_at = at + dice.ms(400, latest_ms);
    worn.insert(worn.end(),
                {{{breaks_at, button, 0}, true}, {{breaks_at + open, button, 1}, true}});
  }
  return in_order(worn);
}

inline Marked with_late_echoes(const Marked& typing, input::KeyCode key, Timing gap,
                               recordings::Dice& dice) {
  Marked worn;
  for (std::size_t i = 0; i < typing.size(); ++i) {
    const auto [at, sender, value] = worn.emplace_back(typing[i]).signal;
    if (sender != input::sender_of_key(key) || value != 0 || !dice.chance(gap.share)) continue;
    const input::Duration begins = gap.roll(dice);
    const input::Duration ends = begins + dice.ms(15, 42);
    if (ends < room_after(typing, i))
      worn.insert(worn.end(), {{{at + begins, sender, 1}, true}, {{at + ends, sender, 0}, true}});
  }
  return in_order(worn);
}

// With a negative time, the false key comes first.
inline Marked with_brought_key(const Marked& typing, input::KeyCode key, input::KeyCode brought,
                               Timing gap, recordings::Dice& dice) {
  using namespace std::chrono_literals;
  const input::Sender ghost = input::sender_of_key(brought);
  std::map<input::MonotonicTime, bool> own_changes;
  for (const MarkedSignal& one : typing) {
    if (one.signal.sender == ghost) own_changes[one.signal.at] = one.signal.value != 0;
  }
  Marked worn = typing;
  for (std::size_t i = 0; i < typing.size(); ++i) {
    const auto [at, sender, value] = typing[i].signal;
    if (sender != input::sender_of_key(key) || value == 0 || !dice.chance(gap.share)) continue;
    const input::MonotonicTime down = at + gap.roll(dice);
    const input::MonotonicTime up = down + room_after(typing, i);
    const auto own = own_changes.lower_bound(down - 15ms);
    if (own == own_changes.end() || (own->second && own->first > up + 15ms))
      worn.insert(worn.end(), {{{down, ghost, 1}, true}, {{up, ghost, 0}, true}});
  }
  return in_order(worn);
}

// Of one sender's ticks or presses.
struct RuleErrors {
  void add(const RuleErrors& other) {
    false_events += other.false_events;
    passed += other.passed;
    true_events += other.true_events;
    lost += other.lost;
    longest_wait = std::max(longest_wait, other.longest_wait);
  }
  [[nodiscard]] double percent_passed() const { return 100 * passed / std::max(1.0, false_events); }
  [[nodiscard]] double percent_lost() const { return 100 * lost / std::max(1.0, true_events); }

  double false_events = 0;
  double passed = 0;
  double true_events = 0;
  double lost = 0;
  input::Duration longest_wait{};  // of any signal of a mouse, or any key's press
};

// Through `detent repair --try`, which has to find the fault for itself.
inline RuleErrors errors_in_trial(const Marked& use, input::Sender sender) {
  RuleErrors errors;
  auto next = use.begin();
  const auto on_decision = [&](const input::Decision& decision, input::MonotonicTime at) {
    if (decision.is_added) return;
    const auto [signal, is_false] = *next++;
    if (!decision.is_dropped && (signal.value != 0 || !repair::key_in(sender)))
      errors.longest_wait = std::max(errors.longest_wait, at - signal.at);
    if (signal.sender != sender || signal.value == 0) return;
    ++(is_false ? errors.false_events : errors.true_events);
    if (is_false != decision.is_dropped) ++(is_false ? errors.passed : errors.lost);
  };
  const auto replay_keys = [&use](const auto& take) {
    for (const auto& [signal, is_false] : use)
      take({signal.at, repair::key_in(signal.sender).value_or(0), signal.value != 0});
  };
  const auto replay_events = [&use](const auto& take) {
    for (const MarkedSignal& one : use) {
      if (const auto event = one.signal.event()) take({&*event, 1});
    }
  };
  if (repair::key_in(sender)) {
    repair::try_key_repair(replay_keys, {}, repair::Strength::normal, on_decision);
  } else {
    repair::try_repair(replay_events, repair::every_part(), on_decision);
  }
  return errors;
}

}  // namespace detent::test
