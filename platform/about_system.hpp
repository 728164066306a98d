#pragma once

#include <string>

namespace detent::platform {

// For a bug report. What cannot be found out is empty.
struct AboutSystem {
  std::string system;   // "Debian GNU/Linux 12 (bookworm), Linux 6.1.0 on x86_64"
  std::string desktop;  // "GNOME wayland"
  // These two are kept out of the report.
  std::string user;
  std::string home;
};

AboutSystem about_system();

}  // namespace detent::platform
