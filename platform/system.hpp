#pragma once

#include <chrono>
#include <cstdio>
#include <string>

#include "input/time.hpp"

namespace detent::platform {

struct Traits {
  bool needs_administrator_to_permit;
  bool reads_motion_in_background;  // at its full rate
  // Linux needs it to listen again right after a stop. On Windows it would share a busy port.
  bool must_reuse_address;
  bool needs_consent_to_repair;
};
extern const Traits traits;

// Connects the standard streams to the terminal that started the program, as UTF-8 and unchanged.
void prepare_streams();

// On standard error, or where there is none, in a window.
void report_failure(const std::string& message);

// 256 random bits from the system, in hexadecimal.
std::string random_secret();

// Local time less UTC, at that moment.
std::chrono::seconds utc_offset(input::UtcTime at);

bool is_administrator();

bool is_terminal(std::FILE* stream);

// Waits for at most that long for Enter on standard input, which must be a terminal.
bool is_enter_pressed_within(std::chrono::milliseconds patience);

// The daemon then outlives whatever was reading its output, and stops in good order when its
// terminal closes.
void prepare_signals();

// Keeps the heap and the threads' stacks from taking memory in reserve. Call it before any thread
// is started.
void keep_memory_small();

// Gives freed memory back to the system, and lets go of the pages of code that have been run. Those
// that are needed again come back from the system's cache.
void release_memory();

// The text as one word of a command, quoted if it has to be.
std::string shell_word(const std::string& text);

// How to name this program in a command: "detent" if it is installed, otherwise its quoted path.
std::string program_command();

// Returns whether a browser could be asked.
bool open_in_browser(const std::string& url);

}  // namespace detent::platform
