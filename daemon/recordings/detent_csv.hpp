#pragma once

#include <optional>
#include <string>

#include "input/event.hpp"
#include "input/key.hpp"
#include "recordings/format.hpp"

// Detent's own format, which `read_recording` reads and a bug report holds.

namespace detent::recordings {

std::unique_ptr<Parser> make_csv_parser(Track& track);

// The text after "#", without what a spreadsheet has put around it. None if it is no comment.
std::optional<std::string_view> comment_in(std::string_view line);
// The rest of a comment that starts with this label, which is in lower case.
std::optional<std::string_view> after_label(std::string_view comment, std::string_view label);

std::string csv_heading(std::string_view device, std::optional<input::UtcTime> start);

// The event's time counts from the start, and is not negative.
void append_csv_row(std::string& text, const input::Event& event);
// Only for a recording that the user gave. No export has such rows.
void append_csv_row(std::string& text, const input::Keystroke& keystroke);

}  // namespace detent::recordings
