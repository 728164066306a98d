#pragma once

#include <array>
#include <cstdint>

#include "input/event.hpp"
#include "wear/detector.hpp"
#include "wear/part.hpp"

namespace detent::repair {

// The parts that repair covers, by their events.
inline constexpr std::array covered{input::EventType::wheel, input::EventType::left,
                                    input::EventType::right, input::EventType::middle,
                                    input::EventType::back,  input::EventType::forward};

constexpr wear::Part part_for(input::EventType type) { return wear::Part{name_of(type)}; }

template <class Value>
struct ByPart {
  Value& operator[](input::EventType type) { return values.at(static_cast<std::size_t>(type)); }
  const Value& operator[](input::EventType type) const {
    return values.at(static_cast<std::size_t>(type));
  }
  bool operator==(const ByPart&) const = default;

  std::array<Value, static_cast<std::size_t>(input::EventType::forward) + 1> values{};
};

// How readily a wheel's ticks are dropped. Stored settings hold these names.
enum class Strength : std::uint8_t { normal, gentle, strong };
constexpr auto names_of(Strength /*tag*/) { return names("normal", "gentle", "strong"); }

// How one part is repaired. It is small enough to be shared between threads without a lock.
struct alignas(4) Tuning {
  // No hand presses again within this time.
  static constexpr std::uint8_t shortest_hold_ms = 10;
  static constexpr std::uint8_t longest_hold_ms = 60;

  bool is_on = false;
  // For how long a button's release is held. Nobody presses again at once after a drag, so that
  // hold can be longer without joining a double click.
  std::uint8_t click_hold_ms = shortest_hold_ms;
  std::uint8_t drag_hold_ms = shortest_hold_ms;
  Strength strength = Strength::normal;

  bool operator==(const Tuning&) const = default;
};

using Plan = ByPart<Tuning>;

// Makes one button's holds follow its recent faults. A longer bounce lengthens them at once. Each
// shorter one takes a sixteenth of the difference off, and every 200 presses a millisecond.
class HoldTuner {
 public:
  static void on_fault(const wear::Fault& chatter, Tuning& tuning);
  void on_press(Tuning& tuning);

 private:
  int presses_ = 0;
};

}  // namespace detent::repair
