#pragma once

#include <memory>
#include <span>
#include <string>

#include "recordings/tracks.hpp"

namespace detent::recordings {

// Thrown for a line that is meant to hold an event and does not.
struct BadLine {
  std::string cause;
  bool is_cut_short = false;  // which is forgiven at the end of a recording
};

class Parser {
 public:
  virtual ~Parser() = default;
  // Returns whether the line held an event, or part of one. Throws BadLine.
  virtual bool on_line(std::string_view line) = 0;
  virtual void finish() {}
};

struct Format {
  std::string_view name;
  std::string_view limits;  // what it cannot show
  bool is_debounced;
  // Whether this line, in lower case, can only be from this format.
  bool (*recognises)(std::string_view line);
  // `before` are the last lines ahead of the one that was recognised.
  std::unique_ptr<Parser> (*make_parser)(Tracks& tracks, std::span<const std::string> before);
};

template <class Kind>
std::unique_ptr<Parser> make_parser(Tracks& tracks, std::span<const std::string> /*before*/) {
  return std::make_unique<Kind>(tracks);
}

// Each format is defined in a file of its own.
extern const Format bug_report;
extern const Format detent_csv;
extern const Format evemu;
extern const Format evtest;
extern const Format hid_recorder;
extern const Format kernel_log;
extern const Format keyd;
extern const Format libinput_debug_events;
extern const Format libinput_record;
extern const Format mouseplotter;
extern const Format mousetester;
extern const Format wev;
extern const Format xev;

}  // namespace detent::recordings
