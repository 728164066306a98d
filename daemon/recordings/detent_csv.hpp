#pragma once

#include <optional>
#include <string>

#include "input/event.hpp"
#include "input/key.hpp"

// Writing Detent's own format. `read_recording` reads it.

namespace detent::recordings {

std::string csv_heading(std::string_view device, std::optional<input::UtcTime> start);

// The event's time counts from the start, and is not negative.
void append_csv_row(std::string& text, const input::Event& event);
// Only for a recording that the user gave. No export has such rows.
void append_csv_row(std::string& text, const input::Keystroke& keystroke);

}  // namespace detent::recordings
