#pragma once

#include <string>

#include "platform/notifier.hpp"
#include "platform/report_reader.hpp"

namespace detent::service {

// What the services need of the system, or of the demo in its place.
struct Environment {
  platform::Notifier* notifier = nullptr;  // may be null
  platform::OpenReports open_reports;
  std::string program;  // how to name Detent in a command
  bool is_demo = false;
};

}  // namespace detent::service
