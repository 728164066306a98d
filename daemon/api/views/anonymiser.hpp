#pragma once

#include "service/history/records.hpp"
#include "service/runtime/environment.hpp"

namespace detent::api {

// Takes what could tell who the owner is out of text that the system or a device wrote.
class Anonymiser {
 public:
  Anonymiser(const service::SystemDetails& system_details,
             const std::vector<service::Device>& devices);

  // On one line, and without the home folder, the user's name, serial numbers and addresses.
  [[nodiscard]] std::string text(std::string_view given) const;
  // The log has the names that the owner gave to devices, in quotes.
  [[nodiscard]] std::string log_line(std::string line) const;

 private:
  std::vector<std::pair<std::string, std::string_view>> secrets_;  // with what stands in for each
};

}  // namespace detent::api
