#pragma once

#include <memory>
#include <string>

#include "platform/report_buffer.hpp"

namespace detent::platform {

// Stamps each of a HID device's reports as it arrives, on a thread of its own, until the buffer is
// closed. HID gives no timestamps. Does nothing if the device cannot be opened.
// With `marks_changes`, one that differs from the last also counts as a move.
void read_raw_reports(const std::string& path, std::shared_ptr<ReportBuffer> buffer,
                      bool marks_changes = false);

}  // namespace detent::platform
