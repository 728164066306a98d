#pragma once

#include <string_view>

namespace detent::recordings {

// If this line, in lower case, shows why a log has no event to judge: the cause, and what to do
// instead. Otherwise it returns nothing.
std::string_view why_unusable(std::string_view line);

// These go by a file's first bytes. The first knows only compressed files and archives.
std::string_view why_packed(std::string_view start);
std::string_view why_no_recording(std::string_view start);

}  // namespace detent::recordings
