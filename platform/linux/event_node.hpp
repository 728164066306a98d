#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "input/event.hpp"
#include "input/key.hpp"
#include "input/macros.hpp"
#include "input/wheel_axis.hpp"
#include "platform/linux/device_scan.hpp"
#include "platform/linux/handles.hpp"
#include "platform/linux/report_framer.hpp"
#include "platform/linux/tap.hpp"

namespace detent::platform {

// What a controller's open node declares, with each axis's value. Throws std::system_error.
input::Controls controls_of(int fd);

// An open evdev node. The kernel is told to deliver only what its mode needs:
//
//   quiet   the wheels and five buttons, the keys, or both. Motion wakes nobody, and keys that the
//           user has not opted in never reach this process.
//   full    also every report of one role, for as long as a test or a rate sample wants them.
//
// While repair has grabbed the node, the same events come through a tap. On a remapper's node,
// what the remapper has made up is left out.
class EventNode {
 public:
  enum class Mode : std::uint8_t { unused, quiet, full };

  // These throw std::system_error.
  explicit EventNode(const std::string& path);
  void listen_for(Wanted wanted, input::Pace pace);
  void add_reader(input::DeviceKind role, std::shared_ptr<ReportBuffer> buffer);

  std::shared_ptr<Tap> tap();
  // Whether Ctrl, Shift, Alt or Super is down on it, as far as its keys are heard.
  [[nodiscard]] bool has_modifier_down() const { return wanted_.keys && !modifiers_.empty(); }
  // For the relay that has grabbed it, if there is one.
  void tell_of_modifiers(bool is_one_down) const {
    if (tap_) tap_->is_modifier_down = is_one_down;
  }
  void stop_listening() {
    wanted_ = {};
    modifiers_.clear();
    macros_.reset();
  }
  // Goes back to quiet once the buffers of all readers are closed.
  void drop_closed_readers();

  [[nodiscard]] Mode mode() const;
  [[nodiscard]] int fd() const { return fd_.get(); }

  [[nodiscard]] int tap_fd() const { return tap_ ? tap_->fd() : -1; }

  enum class Outcome : std::uint8_t { nothing, some, more_to_come, gone };
  // Fills the two with the wanted events that have arrived, and gives the readers their reports.
  [[nodiscard]] Outcome read(std::vector<input::Event>& events,
                             std::vector<input::Keystroke>& keys);
  // When `read` has more to give although nothing has arrived.
  [[nodiscard]] std::optional<input::MonotonicTime> deadline() const;

 private:
  [[nodiscard]] Outcome read_all(std::vector<input::Event>& events,
                                 std::vector<input::Keystroke>& keys);
  void remove_macros(std::vector<input::Event>& events, std::vector<input::Keystroke>& keys,
                     input::MonotonicTime heard_until);
  [[nodiscard]] bool set_masks();
  void translate(const input_event& raw, std::vector<input::Event>& events);

  Descriptor fd_;
  std::shared_ptr<Tap> tap_;
  Wanted wanted_;
  std::vector<ReportFramer> readers_;
  std::set<unsigned> modifiers_;
  struct Macros {
    input::MacroRemover pointer;
    input::MacroRemover keys;
  };
  std::optional<Macros> macros_;
  bool is_frame_partial_ = false;
  input::WheelAxis wheel_;
  input::WheelAxis hwheel_;
};

}  // namespace detent::platform
