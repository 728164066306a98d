#pragma once

#include <stdexcept>
#include <string_view>

#include "input/event.hpp"

namespace detent::recordings {

// Says what is wrong with a recording and on which line.
class RecordingError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Takes a recording piece by piece, so that its length costs no memory.
class RecordingSink {
 public:
  virtual ~RecordingSink() = default;

  virtual void on_name(std::string_view name) = 0;
  virtual void on_event(const input::Event& event) = 0;
};

}  // namespace detent::recordings
