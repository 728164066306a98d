#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "input/device.hpp"
#include "wear/detector.hpp"
#include "wear/health.hpp"
#include "wear/shape_seen.hpp"

namespace detent::service {

using input::DeviceId;

// One type of news, for those who asked for it. Listeners stay for the daemon's life, and the news
// is valid only during the call that delivers it.
template <class... News>
class Channel {
 public:
  void listen(std::function<void(const News&...)> listener) {
    listeners_.push_back(std::move(listener));
  }
  void publish(const News&... news) const {
    for (const auto& listener : listeners_) listener(news...);
  }

 private:
  std::vector<std::function<void(const News&...)>> listeners_;
};

struct EventsArrived {
  DeviceId device;
  input::Handle handle;
  std::span<const input::Event> events;
};

// Of a wheel, a button or a connection, and never of a key.
struct FaultFound {
  DeviceId device;
  wear::Part part;
  const wear::Fault& fault;
  bool counted;
};

// Something that the state of a device's parts follows from has changed.
struct FactsChanged {
  enum class By : std::uint8_t {
    measurement,  // everyday use has moved a judge, or a test has found something
    owner,        // an entry in the log, an answer, an undo or an import
    time,         // something has expired, or Detent has just started
  };

  DeviceId device = 0;
  By by{};
  input::UtcTime at;
  std::optional<wear::Part> judged;  // whose judge has moved
};

enum class Subject : std::uint8_t {
  devices,
  health,
  alerts,
  notes,
  results,
  settings,
  storage,
  repair
};
constexpr auto names_of(Subject /*tag*/) {
  return names("devices", "health", "alerts", "notes", "results", "settings", "storage", "repair");
}

// What is happening now, for the open pages, the tray and the terminal. No news here has room for a
// keystroke: those have a channel of their own, which only the key test is given.
struct LiveFeed {
  Channel<EventsArrived> events;
  Channel<FaultFound> faults;
  Channel<FactsChanged> facts;
  Channel<DeviceId, wear::Fault> interrupted;  // a connection dropped out or froze
  Channel<DeviceId, wear::Part, wear::Counts> counted;
  Channel<DeviceId, wear::Fault> key_chattered;  // with no time, and only once it is counted
  Channel<DeviceId, wear::Part, wear::ShapeSeen> shapes;
  Channel<Subject> changes;
  Channel<DeviceId> used;  // its use has been counted

  void on_change_of(std::vector<Subject> subjects, std::function<void()> listener) {
    changes.listen([wanted = std::move(subjects), tell = std::move(listener)](Subject subject) {
      if (std::ranges::count(wanted, subject) > 0) tell();
    });
  }
};

using KeyChannel = Channel<input::Handle, std::span<const input::Keystroke>>;

}  // namespace detent::service
