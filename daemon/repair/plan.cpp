#include "repair/plan.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "input/text.hpp"
#include "wear/parts.hpp"

namespace detent::repair {

wear::Part part_for(Sender sender) {
  const auto key = key_in(sender);
  return key ? wear::Part{"key_" + std::to_string(*key)}
             : part_for(static_cast<input::EventType>(sender));
}

std::optional<Sender> sender_for(wear::Part part) {
  if (const auto key = input::key_in_type(part.name())) return input::sender_of_key(*key);
  const auto type = from_name<input::EventType>(part.name());
  if (!type || std::ranges::count(covered, *type) == 0) return std::nullopt;
  return sender_of(*type);
}

wear::Part judged_part_of(Sender sender) {
  return key_in(sender) ? wear::Part::keys : part_for(sender);
}

std::string label_of(Sender sender) {
  const auto key = key_in(sender);
  return key ? input::key_name(*key) : std::string{wear::spec_of(part_for(sender)).label};
}

std::vector<Sender> senders_named(const std::vector<std::string>& parts,
                                  const std::vector<std::string>& keys) {
  std::vector<Sender> senders;
  for (const std::string& name : parts) {
    const wear::Part part{input::lower_case(name)};
    if (part == wear::Part::keys) continue;
    const auto sender = sender_for(part);
    if (!sender) {
      throw std::invalid_argument{"the part \"" + input::printable(name) +
                                  "\" is none of wheel, left, right, middle, back and forward"};
    }
    senders.push_back(*sender);
  }
  for (const std::string& name : keys) {
    const auto key = input::key_named(name);
    if (!key) {
      throw std::invalid_argument{"there is no key \"" + input::printable(name) +
                                  "\". Keys are named as on your keyboard, such as E, Space or "
                                  "Left Shift"};
    }
    senders.push_back(input::sender_of_key(*key));
  }
  return senders;
}

std::vector<Sender> senders_named(const std::vector<std::string>& names, bool prefers_parts) {
  std::vector<std::string> parts;
  std::vector<std::string> keys;
  for (const std::string& name : names) {
    const std::string lower = input::lower_case(name);
    const std::string part =
        lower.ends_with("button") ? lower.substr(0, lower.find_first_of(" -_")) : lower;
    const auto type = from_name<input::EventType>(part);
    const bool is_part = type && is_covered(sender_of(*type)) &&
                         (prefers_parts || part != lower || !input::key_named(name));
    is_part ? parts.push_back(part) : keys.push_back(name);
  }
  return senders_named(parts, keys);
}

Tuning with_longer_holds(Tuning tuning, Tuning other) {
  tuning.click_hold_ms = std::max(tuning.click_hold_ms, other.click_hold_ms);
  tuning.drag_hold_ms = std::max(tuning.drag_hold_ms, other.drag_hold_ms);
  return tuning;
}

// These hide most reported bounces, and cost about one true press in a thousand.
Tuning first_holds(Sender sender) {
  return key_in(sender) ? Tuning{false, 35, 50} : Tuning{false, 25, 50};
}

Tuning with_holds_of_strength(Tuning tuning) {
  if (tuning.strength == Strength::gentle)
    tuning.click_hold_ms = std::min<std::uint16_t>(tuning.click_hold_ms, 15);
  return tuning.strength == Strength::strong ? with_longer_holds(tuning, {false, 50, 70}) : tuning;
}

bool is_bounce(const wear::Fault& fault) {
  return !fault.kind.is_given() || fault.kind == wear::FaultKind::counts_twice;
}

void HoldTuner::on_fault(const wear::Fault& chatter, Tuning& tuning) {
  // A key's other faults are over so soon that `KeyFilter` drops them whatever the hold.
  if (!is_bounce(chatter) || !chatter.window ||
      (chatter.key != 0 && chatter.reason != wear::Reason::echo))
    return;
  // The next bounce may be a little longer than this one.
  const double gap = input::to_ms(*chatter.window);
  const double needed = std::clamp<double>(std::ceil(gap + std::max(3.0, gap / 5)),
                                           Tuning::shortest_hold_ms, Tuning::longest_hold_ms);
  const auto followed = [needed](double hold) {
    return static_cast<std::uint16_t>(std::max(needed, hold - (hold - needed) / 16));
  };
  // A hold that broken drags have made longer is not shortened by faults of another kind.
  const bool is_break = chatter.reason == wear::Reason::broken_hold;
  if (is_break || tuning.drag_hold_ms == tuning.click_hold_ms)
    tuning.drag_hold_ms = followed(tuning.drag_hold_ms);
  if (!is_break) tuning.click_hold_ms = followed(tuning.click_hold_ms);
  tuning.drag_hold_ms = std::max(tuning.drag_hold_ms, tuning.click_hold_ms);
  if (chatter.key != 0)
    tuning = with_longer_holds(tuning, first_holds(input::sender_of_key(chatter.key)));
}

void HoldTuner::on_press(Tuning& tuning) {
  if (++presses_ < 200) return;
  presses_ = 0;
  for (std::uint16_t* hold : {&tuning.click_hold_ms, &tuning.drag_hold_ms}) {
    if (*hold > Tuning::shortest_hold_ms) --*hold;
  }
}

}  // namespace detent::repair
