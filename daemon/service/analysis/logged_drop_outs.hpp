#pragma once

#include "service/analysis/analysis.hpp"

namespace detent::service {

// One device's drop-outs in a kernel's log. A log does not tell how long the device was used, so
// they are judged by their number and by how close together they came.
class LoggedDropOuts {
 public:
  void add(input::MonotonicTime at, input::Duration away);
  // Adds the connection and a note on it.
  void describe(AnalysedDevice& found) const;

 private:
  std::int64_t count_ = 0;
  input::MonotonicTime first_at_;
  input::MonotonicTime last_at_;
  std::vector<wear::Evidence> evidence_;
};

}  // namespace detent::service
