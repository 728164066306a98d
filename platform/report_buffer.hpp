#pragma once

#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "input/report.hpp"

namespace detent::platform {

// Between a reader's threads and whoever takes its reports. The threads share it, and end by
// themselves once it is closed, so that closing never waits for the system.
class ReportBuffer {
 public:
  void add(const input::Report& report) {
    constexpr std::size_t most_reports = 65536;
    const std::scoped_lock lock{mutex_};
    if (reports_.size() < most_reports) {
      reports_.push_back(report);
    } else {
      reports_.back().kind = input::ReportKind::lost;
    }
  }

  [[nodiscard]] std::vector<input::Report> take() {
    const std::scoped_lock lock{mutex_};
    return std::exchange(reports_, {});
  }

  void close() { is_open_ = false; }
  [[nodiscard]] bool is_open() const { return is_open_; }

  // How long a thread may wait before it looks whether the buffer is closed.
  static constexpr int patience_ms = 100;

 private:
  std::mutex mutex_;
  std::vector<input::Report> reports_;
  std::atomic<bool> is_open_ = true;
};

}  // namespace detent::platform
