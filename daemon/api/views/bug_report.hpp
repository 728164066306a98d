#pragma once

#include <iosfwd>

#include "service/desktop/overview.hpp"

namespace detent::api {

// The file that an owner sends when a verdict is wrong. docs/reference/recordings.md describes it,
// and recordings/bug_report.cpp reads it.
class BugReport {
 public:
  // On the loop. Without a device, it is about those that were seen last. Throws NotFound.
  BugReport(const service::Overview& overview, std::optional<service::DeviceId> device);

  // Off the loop.
  void write(service::History& history, std::ostream& text) const;

  struct Subject {
    service::DeviceStatus status;         // with no name of a key
    std::vector<std::string> next_steps;  // one for each part
  };

 private:
  std::vector<Subject> subjects_;
  std::vector<std::string> circumstances_;
  std::function<service::SystemDetails()> system_details_;
};

}  // namespace detent::api
