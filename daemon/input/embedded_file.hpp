#pragma once

#include <span>
#include <string_view>

namespace detent {

// A file compiled into the program by cmake/embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

}  // namespace detent
