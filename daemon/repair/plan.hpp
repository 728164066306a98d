#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "input/event_filter.hpp"
#include "input/key.hpp"
#include "wear/detector.hpp"
#include "wear/part.hpp"

namespace detent::repair {

using input::Sender;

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
// "Scroll wheel" or "E"
std::string label_of(Sender sender);

// For parts such as "left" and keys such as "Space". "keys" stands for no key in particular. Throws
// std::invalid_argument.
std::vector<Sender> senders_named(const std::vector<std::string>& parts,
                                  const std::vector<std::string>& keys);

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

// How one part is repaired. It is small enough to be shared between threads without a lock.
struct alignas(4) Tuning {
  // No hand presses again within this time.
  static constexpr std::uint8_t shortest_hold_ms = 10;
  static constexpr std::uint8_t longest_hold_ms = 60;
  static constexpr std::uint8_t longest_hold_by_hand_ms = 100;

  bool is_on = false;
  // For how long a release is held. Nobody presses again at once after a drag or a long press, so
  // that hold can be longer without joining a double click.
  std::uint8_t click_hold_ms = shortest_hold_ms;
  std::uint8_t drag_hold_ms = shortest_hold_ms;
  Strength strength = Strength::normal;

  bool operator==(const Tuning&) const = default;
};

using Plan = ByPart<Tuning>;

Tuning with_longer_holds(Tuning tuning, Tuning other);

// The holds of a part that is repaired before any of its faults has been measured.
Tuning first_holds(Sender sender);

// The gentle strength limits a tuned hold, and the strong one lengthens it.
Tuning with_holds_of_strength(Tuning tuning);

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
