#pragma once

#include <string>
#include <string_view>

namespace detent::input {

// Text from a device or a file, made safe for a terminal and for JSON: valid UTF-8 on one line,
// trimmed, with a space for each control character and U+FFFD for each broken byte.
std::string printable(std::string_view text);

std::string_view trimmed(std::string_view text);

// ASCII letters only.
std::string lower_case(std::string_view text);

void append_utf8(std::string& text, char32_t code_point);

// For texts that a desktop reads as markup.
std::string escape_markup(std::string_view text);

}  // namespace detent::input
