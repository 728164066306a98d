#include "platform/hid/raw_reports.hpp"

#include <hidapi.h>

#include <array>
#include <thread>

#include "input/clock.hpp"
#include "platform/hid/hid_names.hpp"

namespace detent::platform {

void read_raw_reports(const std::string& path, std::shared_ptr<ReportBuffer> buffer,
                      bool marks_changes) {
  std::unique_lock lock{hidapi_mutex()};
  std::unique_ptr<hid_device, decltype(&hid_close)> opened{hid_open_path(path.c_str()), hid_close};
  lock.unlock();
  if (!opened) return;
  std::thread{[device = std::move(opened), reports = std::move(buffer), marks_changes]() mutable {
    std::array<unsigned char, 512> report{};
    auto last = report;
    for (int size = 0; size >= 0 && reports->is_open();) {
      size =
          hid_read_timeout(device.get(), report.data(), report.size(), ReportBuffer::patience_ms);
      const auto now = input::monotonic_now();
      if (size > 0) reports->add(input::Report{now, input::ReportKind::raw});
      if (marks_changes && std::exchange(last, report) != report)
        reports->add(input::Report{now, input::ReportKind::moved});
    }
    const std::scoped_lock closing{hidapi_mutex()};
    device.reset();
  }}.detach();
}

}  // namespace detent::platform
