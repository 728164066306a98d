#pragma once

#include <chrono>
#include <cstdio>
#include <string>

#include "input/time.hpp"

namespace detent::platform {

// 256 random bits from the system, in hexadecimal.
std::string random_secret();

// Local time less UTC, at that moment.
std::chrono::seconds utc_offset(input::UtcTime at);

bool is_administrator();

bool is_terminal(std::FILE* stream);

// The daemon then outlives whatever was reading its output, and stops in good order when its
// terminal closes.
void prepare_signals();

// How to name this program in a command: "detent" if it is installed, otherwise its quoted path.
std::string program_command();

// Returns whether a browser could be asked.
bool open_in_browser(const std::string& url);

}  // namespace detent::platform
