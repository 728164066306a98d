#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "input/event_filter.hpp"
#include "input/key.hpp"
#include "wear/detector.hpp"
#include "wear/part.hpp"

namespace detent::repair {

using input::Sender;

// Before every event. The time since then can be multiplied by a small number without overflowing.
inline constexpr input::MonotonicTime long_ago{input::Duration::min() / 32};

// The parts of a mouse that repair covers, by their events. It also covers each key.
inline constexpr std::array covered{input::EventType::wheel, input::EventType::left,
                                    input::EventType::right, input::EventType::middle,
                                    input::EventType::back,  input::EventType::forward};

constexpr wear::Part part_for(input::EventType type) { return wear::Part{name_of(type)}; }

constexpr std::optional<input::KeyCode> key_in(Sender sender) {
  if (sender < input::sender_of_key(0) || sender >= input::sender_of_key(input::key_codes))
    return std::nullopt;
  return static_cast<input::KeyCode>(static_cast<unsigned>(sender) - input::first_key_sender);
}

constexpr bool is_covered(Sender sender) {
  return sender <= sender_of(covered.back()) || key_in(sender);
}

// "wheel" or "key_18", as it is stored and served; and the way back, for what is covered.
wear::Part part_for(Sender sender);
std::optional<Sender> sender_for(wear::Part part);
// The part that is judged, which for a key is all the keys.
wear::Part judged_part_of(Sender sender);
// "Scroll wheel" or "E"
std::string label_of(Sender sender);

// For parts such as "left" and keys such as "Space". "keys" stands for no key in particular. Throws
// std::invalid_argument.
std::vector<Sender> senders_named(const std::vector<std::string>& parts,
                                  const std::vector<std::string>& keys);

// The same for names that may be either. A name that both have, such as "left", is the key's unless
// `prefers_parts`, and "left button" is always the part's.
std::vector<Sender> senders_named(const std::vector<std::string>& names, bool prefers_parts);

// A value for each sender that is covered.
template <class Value>
struct ByPart {
  Value& operator[](Sender sender) { return values.at(static_cast<std::size_t>(sender)); }
  const Value& operator[](Sender sender) const {
    return values.at(static_cast<std::size_t>(sender));
  }
  Value& operator[](input::EventType type) { return (*this)[sender_of(type)]; }
  const Value& operator[](input::EventType type) const { return (*this)[sender_of(type)]; }
  bool operator==(const ByPart&) const = default;

  std::array<Value, input::first_key_sender + input::key_codes> values{};
};

// How readily ticks and presses are dropped. Stored settings hold these names.
enum class Strength : std::uint8_t { normal, gentle, strong };
constexpr auto names_of(Strength /*tag*/) { return names("normal", "gentle", "strong"); }

// The rules that cost something, and are used only for a part that has shown their fault. One that
// is zero is not used.
struct Rules {
  std::uint16_t repeat_us = 0;   // a tick that repeats the last one within this time is dropped
  std::uint8_t start_ms = 0;     // the first tick after a rest waits this long for the second
  std::uint8_t break_ms = 0;     // the end of a drag waits this long for the drag to go on
  std::uint8_t echo_ms = 0;      // a press this soon after the key's release waits for its own
  std::uint8_t together_ms = 0;  // a press this close to that of a key in `brought_by` is dropped
  std::array<std::uint8_t, 4> brought_by{};

  [[nodiscard]] bool is_brought_by(Sender sender) const {
    const auto key = key_in(sender);
    return key > 0 && std::ranges::count(brought_by, key) > 0;
  }
  bool operator==(const Rules&) const = default;
};

// How one part is repaired.
struct alignas(8) Tuning {
  // No hand presses again within this time.
  static constexpr std::uint16_t shortest_hold_ms = 10;
  static constexpr std::uint16_t longest_hold_ms = 60;
  static constexpr std::uint16_t longest_hold_by_hand_ms = 300;

  // Whether anything is done to the part's signals.
  [[nodiscard]] bool is_in_use() const { return is_on || is_switched_off || rules != Rules{}; }

  bool is_on = false;  // a wheel's reversed ticks are dropped, or a switch's bounces
  // For how long a release is held. Nobody presses again at once after a drag or a long press, so
  // that hold can be longer without joining a double click.
  std::uint16_t click_hold_ms = shortest_hold_ms;
  std::uint16_t drag_hold_ms = shortest_hold_ms;
  Strength strength = Strength::normal;
  bool is_switched_off = false;
  Rules rules;

  bool operator==(const Tuning&) const = default;
};

using Plan = ByPart<Tuning>;

Tuning with_longer_holds(Tuning tuning, Tuning other);

// The holds of a part that is repaired before any of its faults has been measured.
Tuning first_holds(Sender sender);

// The gentle strength limits a tuned hold, and the strong one lengthens it.
Tuning with_holds_of_strength(Tuning tuning);

// Whether it is a switch's bounce, which its holds hide.
bool is_bounce(const wear::Fault& fault);

// Makes one button's holds follow its recent faults. A longer bounce lengthens them at once. Each
// shorter one takes a sixteenth of the difference off, and every 200 presses a millisecond. A key's
// presses are not counted, and its holds stay as long as its first ones.
class HoldTuner {
 public:
  static void on_fault(const wear::Fault& chatter, Tuning& tuning);
  void on_press(Tuning& tuning);

 private:
  int presses_ = 0;
};

}  // namespace detent::repair
