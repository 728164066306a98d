#pragma once

#include "recordings/recording.hpp"
#include "service/analysis/analysis.hpp"

namespace detent::service {

// One device's drop-outs in a kernel's log. A log does not tell how long the device was used, so
// they are judged by their number and by how close together they came.
class LoggedDropOuts {
 public:
  void add(input::MonotonicTime at, const recordings::DropOut& drop_out);
  // Adds the connection and a note on it.
  void describe(AnalysedDevice& found) const;

 private:
  [[nodiscard]] std::string other_cause() const;

  std::int64_t count_ = 0;
  std::int64_t too_quick_for_hand_ = 0;
  std::int64_t after_adapter_errors_ = 0;
  // The times between two drop-outs that were as long as the time before.
  std::int64_t like_clockwork_ = 0;
  input::Duration last_apart_{};
  input::Duration period_{};
  std::string model_;
  input::MonotonicTime first_at_;
  input::MonotonicTime last_at_;
  std::vector<wear::Evidence> evidence_;
};

}  // namespace detent::service
