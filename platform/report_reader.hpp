#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "input/device.hpp"
#include "input/report.hpp"

namespace detent::platform {

// Reads every report of one device until it is destroyed. It is apart from the quiet capture, which
// goes on as before, so there is no mode to switch back.
class ReportReader {
 public:
  virtual ~ReportReader() = default;

  // What has arrived since the last call. Reports wake nobody but the reader's own thread.
  [[nodiscard]] virtual std::vector<input::Report> take() = 0;
};

// Null if the device cannot be read.
std::unique_ptr<ReportReader> read_reports(const input::AttachedDevice& device);

using OpenReports = std::function<std::unique_ptr<ReportReader>(const input::AttachedDevice&)>;

}  // namespace detent::platform
