#pragma once

#include <optional>
#include <vector>

#include "input/event.hpp"

namespace detent::input {

// What on a device has sent a signal: one of `EventType`, or else a key or a further button.
enum class Sender : std::uint16_t {};

inline constexpr unsigned first_key_sender = 16;
constexpr Sender sender_of(EventType type) { return static_cast<Sender>(type); }
// `code` is Linux's.
constexpr Sender sender_of_key(unsigned code) {
  return static_cast<Sender>(first_key_sender + code);
}

// An event on its way through a filter. It can name a key, so it is never stored or sent to a page.
struct Signal {
  static constexpr Signal of(const Event& event) {
    return {event.at, sender_of(event.type), event.value};
  }

  [[nodiscard]] constexpr bool is(EventType type) const { return sender == sender_of(type); }
  // None for a key or a further button.
  [[nodiscard]] constexpr std::optional<Event> event() const {
    if (sender >= sender_of_key(0)) return std::nullopt;
    return Event{at, static_cast<EventType>(sender), value};
  }

  bool operator==(const Signal&) const = default;

  MonotonicTime at;
  Sender sender{};
  std::int32_t value = 0;
};

// How far a filter may hold signals back at this moment.
enum class Holding : std::uint8_t {
  freely,
  briefly,  // a key such as Ctrl is down on another device, and may be let go at any moment
  never,    // no tick or release can be delivered late, and no key can wait for another
};

// What the desktop needs of a filter at this moment.
struct DesktopNeeds {
  Holding holding = Holding::freely;
  // The desktop hides short bounces of a real mouse's buttons, but not those of a relayed one.
  bool needs_debouncing = false;
  // What is held has to be injected later, and some programs then get it twice.
  bool prefers_dropping = false;
};

struct Decision {
  Signal signal;
  bool is_dropped = false;
  // The filter has made this signal, to bring the desktop back in step with a key or a button.
  bool is_added = false;
};
using Decisions = std::vector<Decision>;

// Stands between a device and the desktop, and decides which of its signals arrive, and when. It
// decides once on each signal, and in the order that they came in. Each call appends its decisions.
class EventFilter {
 public:
  virtual ~EventFilter() = default;

  virtual void set(DesktopNeeds desktop) = 0;
  // A gap ends every hold.
  virtual void on_signal(const Signal& signal, Decisions& decisions) = 0;
  virtual void on_time(MonotonicTime now, Decisions& decisions) = 0;
  virtual void end_holds(MonotonicTime now, Decisions& decisions) = 0;
  // Whether the owner has switched that key or button off, so that no press of it is delivered.
  [[nodiscard]] virtual bool is_switched_off(Sender sender) const = 0;
  // When `on_time` next has something to decide.
  [[nodiscard]] virtual std::optional<MonotonicTime> deadline() const = 0;
};

}  // namespace detent::input
