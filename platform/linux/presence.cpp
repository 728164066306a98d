// logind knows who has the seat, and that the screen is locked where the desktop tells it (GNOME,
// KDE). The other desktops' lockers say so on the session bus.

#include "platform/presence.hpp"

#include <systemd/sd-login.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <future>

#include "platform/linux/bus.hpp"

namespace detent::platform {
namespace {

constexpr const char* logind = "org.freedesktop.login1";
constexpr std::array lockers{"org.freedesktop.ScreenSaver", "org.gnome.ScreenSaver",
                             "org.xfce.ScreenSaver", "org.cinnamon.ScreenSaver",
                             "org.mate.ScreenSaver"};

bool is_seat_taken() {
  uid_t active = 0;
  return sd_seat_get_active("seat0", nullptr, &active) >= 0 && active != getuid() &&
         sd_uid_get_seats(getuid(), /*require_active=*/1, nullptr) <= 0;
}

// "auto" is the caller's session, or for a service the user's graphical one.
bool is_session_locked(sd_bus* bus) {
  int is_locked = 0;
  return bus != nullptr && has_owner(bus, logind) &&
         sd_bus_get_property_trivial(bus, logind, "/org/freedesktop/login1/session/auto",
                                     "org.freedesktop.login1.Session", "LockedHint", nullptr, 'b',
                                     &is_locked) >= 0 &&
         is_locked != 0;
}

sd_login_monitor* monitor_seats() {
  sd_login_monitor* monitor = nullptr;
  return sd_login_monitor_new("seat", &monitor) >= 0 ? monitor : nullptr;
}

// Each signal only prompts a fresh question, so a locker or a bus that dies does not leave us
// paused. A new connection asks too, since the screen may have been locked in the meantime.
class SessionWatch final : public PresenceWatch {
 public:
  explicit SessionWatch(std::function<void()> on_change) : on_change_{std::move(on_change)} {
    const auto first_answers = {ask(system_, &SessionWatch::ask_logind),
                                ask(session_, &SessionWatch::ask_lockers)};
    // So that a daemon that starts behind a locked screen records nothing.
    for (const auto& answer : first_answers) answer.wait_for(std::chrono::milliseconds{500});
  }

  [[nodiscard]] Presence presence() const override {
    if (is_seat_taken_) return Presence::other_user;
    return is_session_locked_ || is_locker_active_ ? Presence::locked : Presence::here;
  }

 private:
  using Question = void (SessionWatch::*)(sd_bus*);

  std::future<void> ask(Bus& bus, Question question) {
    const auto answered = std::make_shared<std::promise<void>>();
    auto answer = answered->get_future();
    bus.post([this, question, answered](sd_bus* connection) {
      (this->*question)(connection);
      answered->set_value();
    });
    return answer;
  }

  template <Question Ask>
  static int on_signal(sd_bus_message* signal, void* watch, sd_bus_error* /*error*/) {
    (static_cast<SessionWatch*>(watch)->*Ask)(sd_bus_message_get_bus(signal));
    return 0;
  }

  template <Question Ask>
  void follow_connection(sd_bus* bus) {
    constexpr const char* local = "org.freedesktop.DBus.Local";
    sd_bus_match_signal(bus, nullptr, local, nullptr, local, "Disconnected", on_signal<Ask>, this);
    (this->*Ask)(bus);
  }

  void follow_logind(sd_bus* bus) {
    sd_bus_add_match(bus, nullptr,
                     "type='signal',sender='org.freedesktop.login1',member='PropertiesChanged',"
                     "arg0='org.freedesktop.login1.Session'",
                     on_signal<&SessionWatch::ask_logind>, this);
    follow_owner(bus, logind, on_signal<&SessionWatch::ask_logind>, this);
    follow_connection<&SessionWatch::ask_logind>(bus);
  }

  void follow_lockers(sd_bus* bus) {
    for (const char* name : lockers) {
      sd_bus_match_signal(bus, nullptr, nullptr, nullptr, name, "ActiveChanged",
                          on_signal<&SessionWatch::ask_lockers>, this);
      follow_owner(bus, name, on_signal<&SessionWatch::ask_lockers>, this);
    }
    follow_connection<&SessionWatch::ask_lockers>(bus);
  }

  void ask_logind(sd_bus* bus) {
    if (seats_) sd_login_monitor_flush(seats_.get());
    set(is_seat_taken_, is_seat_taken());
    set(is_session_locked_, is_session_locked(bus));
  }

  void ask_lockers(sd_bus* bus) {
    set(is_locker_active_, std::ranges::any_of(lockers, [bus](const char* name) {
          return is_locker_active(bus, name);
        }));
  }

  void set(std::atomic<bool>& fact, bool value) {
    if (fact.exchange(value) != value) on_change_();
  }

  std::function<void()> on_change_;
  std::atomic<bool> is_seat_taken_ = false;
  std::atomic<bool> is_session_locked_ = false;
  std::atomic<bool> is_locker_active_ = false;
  Owned<sd_login_monitor, sd_login_monitor_unref> seats_{monitor_seats()};
  Bus system_{sd_bus_open_system,
              [this](sd_bus* bus) { follow_logind(bus); },
              {seats_ ? sd_login_monitor_get_fd(seats_.get()) : -1,
               [this](sd_bus* bus) { ask_logind(bus); }}};
  Bus session_{sd_bus_open_user, [this](sd_bus* bus) { follow_lockers(bus); }};
};

}  // namespace

std::unique_ptr<PresenceWatch> watch_presence(std::function<void()> on_change) {
  return std::make_unique<SessionWatch>(std::move(on_change));
}

}  // namespace detent::platform
