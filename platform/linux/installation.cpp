#include "platform/linux/installation.hpp"

#include <cstdlib>

namespace detent::platform {

namespace fs = std::filesystem;

const fs::path& own_path() {
  std::error_code unknown;
  static const fs::path path = fs::read_symlink("/proc/self/exe", unknown);
  return path;
}

fs::path xdg_folder(const char* variable, const char* below_home) {
  const char* named = secure_getenv(variable);
  if (named != nullptr && *named == '/') return named;
  const char* home = secure_getenv("HOME");
  if (home != nullptr && *home == '/') return fs::path{home} / below_home;
  throw std::runtime_error{"HOME is not set"};
}

bool is_installed() {
  std::error_code unreadable;
  const fs::path prefix = own_path().parent_path().parent_path();
  return fs::exists(prefix / "share/applications" / (std::string{app_id} + ".desktop"), unreadable);
}

}  // namespace detent::platform
