#pragma once

#include <fcntl.h>
#include <libinput.h>
#include <libudev.h>
#include <poll.h>

#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "platform/linux/handles.hpp"
#include "tests/kernel/devices.hpp"
#include "tests/kernel/rig.hpp"

namespace detent::test {

// What a desktop would see: libinput on every device of the seat, as they come and go.
class Seat {
 public:
  struct Seen {
    int up = 0;  // wheel ticks
    int down = 0;
    int presses = 0;
    int moves = 0;
    int key_presses = 0;
    std::vector<unsigned> keys;  // in the order of their presses
    std::multiset<unsigned> held_keys;
    double last_step = 0;  // how far the pointer would go, before acceleration
    double last_angle = 0;
    bool is_from_clone = false;  // the last move
    std::multiset<unsigned> held;
    std::set<unsigned> ever_pressed;  // buttons and keys
  };

  Seat() {
    libinput_log_set_handler(context_.get(), nullptr);
    libinput_udev_assign_seat(context_.get(), "seat0");
    reading_ = std::jthread{[this](const std::stop_token& stop) {
      for (pollfd readable{libinput_get_fd(context_.get()), POLLIN, 0}; !stop.stop_requested();
           poll(&readable, 1, 20)) {
        read_events();
      }
    }};
  }

  Seen seen() {
    const std::scoped_lock lock{mutex_};
    return seen_;
  }

  // Moves the mouse until that is seen through the clone, or through the mouse's own node. Returns
  // the milliseconds that it took.
  double await_motion(const HidDevice& mouse, bool through_clone) {
    const auto began = std::chrono::steady_clock::now();
    const int before = seen().moves;
    wait_for(through_clone ? "motion through the clone" : "motion from the mouse itself", [&] {
      const Seen now = seen();
      if (now.moves > before && now.is_from_clone == through_clone) return true;
      mouse.send({1, buttons_held, 3, 1, 0});
      return false;
    });
    return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - began}
        .count();
  }

  // Presses the left button and keeps it down, or lets it go.
  void hold(const HidDevice& mouse, bool is_down) {
    mouse.send({1, buttons_held = is_down ? 1 : 0, 0, 0, 0});
    wait_for("the button follow", [&] { return seen().held.empty() != is_down; });
  }

  std::uint8_t buttons_held = 0;

 private:
  static constexpr libinput_interface files{[](const char* path, int flags, void* /*data*/) {
                                              const int fd = open(path, flags | O_CLOEXEC);
                                              return fd < 0 ? -errno : fd;
                                            },
                                            [](int fd, void* /*data*/) { close(fd); }};

  void read_events() {
    libinput_dispatch(context_.get());
    const std::scoped_lock lock{mutex_};
    while (libinput_event* next = libinput_get_event(context_.get())) {
      const platform::Owned<libinput_event, libinput_event_destroy> event{next};
      const libinput_event_type type = libinput_event_get_type(next);
      if (type == LIBINPUT_EVENT_KEYBOARD_KEY) on_key(libinput_event_get_keyboard_event(next));
      if (type == LIBINPUT_EVENT_POINTER_MOTION) on_motion(next);
      if (type == LIBINPUT_EVENT_POINTER_BUTTON) on_button(libinput_event_get_pointer_event(next));
      if (type != LIBINPUT_EVENT_POINTER_SCROLL_WHEEL) continue;
      seen_.last_angle = libinput_event_pointer_get_scroll_value(
          libinput_event_get_pointer_event(next), LIBINPUT_POINTER_AXIS_SCROLL_VERTICAL);
      ++(seen_.last_angle > 0 ? seen_.down : seen_.up);
    }
  }

  void on_motion(libinput_event* event) {
    const platform::Owned<udev_device, udev_device_unref> node{
        libinput_device_get_udev_device(libinput_event_get_device(event))};
    seen_.is_from_clone = std::string_view{udev_device_get_syspath(node.get())}.starts_with(
        "/sys/devices/virtual/input/");
    seen_.last_step = libinput_event_pointer_get_dx(libinput_event_get_pointer_event(event));
    ++seen_.moves;
  }

  void on_key(libinput_event_keyboard* event) {
    const unsigned key = libinput_event_keyboard_get_key(event);
    seen_.ever_pressed.insert(key);
    if (libinput_event_keyboard_get_key_state(event) == LIBINPUT_KEY_STATE_PRESSED) {
      ++seen_.key_presses;
      seen_.keys.push_back(key);
      seen_.held_keys.insert(key);
    } else if (seen_.held_keys.contains(key)) {
      seen_.held_keys.erase(seen_.held_keys.find(key));
    }
  }

  void on_button(libinput_event_pointer* event) {
    const unsigned button = libinput_event_pointer_get_button(event);
    if (libinput_event_pointer_get_button_state(event) == LIBINPUT_BUTTON_STATE_PRESSED) {
      ++seen_.presses;
      seen_.held.insert(button);
      seen_.ever_pressed.insert(button);
    } else if (seen_.held.contains(button)) {
      seen_.held.erase(seen_.held.find(button));
    }
  }

  platform::Owned<udev, udev_unref> udev_{udev_new()};
  platform::Owned<libinput, libinput_unref> context_{
      libinput_udev_create_context(&files, nullptr, udev_.get())};
  std::mutex mutex_;
  Seen seen_;
  std::jthread reading_;
};

// Glitches until the wheel has an alert.
inline void wear_out(const HidDevice& mouse, const Client& daemon) {
  wait_for("an alert", [&] {
    mouse.glitch();
    return !daemon.get("/alerts").empty();
  });
}

}  // namespace detent::test
