#pragma once

#include <iosfwd>
#include <stdexcept>
#include <string>
#include <vector>

#include "input/controls.hpp"
#include "input/device.hpp"
#include "input/event.hpp"
#include "input/key.hpp"
#include "input/report.hpp"

namespace detent::recordings {

// Says what is wrong with a recording and on which line.
class RecordingError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// From a kernel's log: a device went away and came back.
struct DropOut {
  input::Duration away{};
  std::string_view model;              // "046d:c077", or empty
  bool follows_adapter_error = false;  // of the computer's Bluetooth adapter
};

// Takes one device's part of a recording piece by piece, so that its length costs no memory. Times
// never go backwards.
class DeviceSink {
 public:
  virtual ~DeviceSink() = default;
  virtual void on_event(const input::Event& event) = 0;
  virtual void on_key(const input::Keystroke& /*keystroke*/) {}
  // The recording went on until then, as a held key's auto-repeat shows.
  virtual void on_time(input::MonotonicTime /*at*/) {}
  // `declared` is the same in every call. It has no axes if the recording does not give them.
  virtual void on_control(const input::Controls& /*declared*/,
                          const input::ControlChange& /*change*/) {}
  virtual void on_motion(const input::Report& /*report*/) {}
  // The counts an inch that the recording names.
  virtual void on_cpi(double /*cpi*/) {}
  // From a kernel's log: the device was connected, or it dropped off.
  virtual void on_connected(input::MonotonicTime /*at*/) {}
  virtual void on_drop_out(input::MonotonicTime /*at*/, const DropOut& /*drop_out*/) {}
  // From a bug report: a line about a verdict that the events cannot show.
  virtual void on_known(std::string_view /*line*/) {}
};

class RecordingSink {
 public:
  virtual ~RecordingSink() = default;
  // Called at a device's first event. Its name is empty if the recording gives none.
  virtual DeviceSink& add_device(const input::Description& device) = 0;
  virtual void on_progress(std::int64_t /*bytes*/) {}
};

struct Reading {
  std::string_view format;  // "evtest"
  bool is_debounced = false;
  std::vector<std::string> notes;  // what the format cannot show, and what was left out
};

// The names of the formats that can be read, in alphabetical order.
std::vector<std::string_view> format_names();

// Tells the format by the content. docs/reference/recordings.md lists them. Throws RecordingError,
// also for a recording without any event.
Reading read_recording(std::istream& stream, RecordingSink& sink);

}  // namespace detent::recordings
