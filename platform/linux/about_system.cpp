#include "platform/about_system.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>

namespace detent::platform {
namespace {

std::string variable_or_nothing(const char* name) {
  const char* value = secure_getenv(name);
  return value != nullptr ? value : "";
}

std::string distribution() {
  constexpr std::string_view label = "PRETTY_NAME=";
  std::ifstream file{"/etc/os-release"};
  for (std::string line; std::getline(file, line);) {
    std::erase(line, '"');
    if (line.starts_with(label)) return line.substr(label.size());
  }
  return "An unknown distribution";
}

std::string user_name() {
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> room{};
  getpwuid_r(getuid(), &entry, room.data(), room.size(), &found);
  return found != nullptr ? found->pw_name : variable_or_nothing("USER");
}

}  // namespace

AboutSystem about_system() {
  utsname kernel{};
  uname(&kernel);
  return {
      fmt::format("{}, Linux {} on {}", distribution(), kernel.release, kernel.machine),
      variable_or_nothing("XDG_CURRENT_DESKTOP") + " " + variable_or_nothing("XDG_SESSION_TYPE"),
      user_name(), variable_or_nothing("HOME")};
}

}  // namespace detent::platform
