#include <algorithm>
#include <thread>

#include "platform/hid/raw_reports.hpp"
#include "platform/report_reader.hpp"
#include "platform/windows/raw_input.hpp"
// This needs windows.h first.
#include <xinput.h>

namespace detent::platform {
namespace {

class Capture final : public InputSource {
 public:
  explicit Capture(InputSink& sink) { raw_->set_sink(&sink); }
  ~Capture() override { raw_->set_sink(nullptr); }

 private:
  std::shared_ptr<RawInput> raw_ = shared_instance<RawInput>();
};

// XInput gives no events, only a number that grows with each change, so it is asked as often as the
// system's timer allows.
void follow_pad(DWORD slot, const std::shared_ptr<ReportBuffer>& buffer) {
  constexpr LONGLONG half_a_millisecond = 5000;
  const KernelObject timer = make_fine_timer();
  std::optional<DWORD> packet;
  for (XINPUT_STATE state{}; buffer->is_open() && XInputGetState(slot, &state) == ERROR_SUCCESS;) {
    const auto now = std::chrono::floor<input::Duration>(std::chrono::steady_clock::now());
    if (std::exchange(packet, state.dwPacketNumber).value_or(state.dwPacketNumber) !=
        state.dwPacketNumber)
      buffer->add({now, input::ReportKind::moved});
    wait_finely(timer.get(), half_a_millisecond);
  }
}

// XInput does not say which device a slot is, so pads and slots are paired in their order.
std::optional<DWORD> slot_of(const input::AttachedDevice& pad) {
  auto before = std::ranges::count_if(list_devices(), [&](const auto& other) {
    return needs_xinput(other) && other.node < pad.node;
  });
  for (DWORD slot = 0; slot < XUSER_MAX_COUNT; ++slot) {
    if (XINPUT_STATE state{}; XInputGetState(slot, &state) == ERROR_SUCCESS && before-- == 0)
      return slot;
  }
  return std::nullopt;
}

struct Reader final : ReportReader {
  ~Reader() override {
    buffer->close();
    if (raw) raw->remove_reader(buffer);
  }
  std::vector<input::Report> take() override { return buffer->take(); }

  std::shared_ptr<ReportBuffer> buffer = std::make_shared<ReportBuffer>();
  std::shared_ptr<RawInput> raw;
};

}  // namespace

std::unique_ptr<InputSource> start_capture(InputSink& sink) {
  return std::make_unique<Capture>(sink);
}

std::unique_ptr<ReportReader> read_reports(const input::AttachedDevice& device) {
  auto reader = std::make_unique<Reader>();
  if (device.has_raw_reports) {
    read_raw_reports(device.raw_node, reader->buffer, true);
  } else if (const auto slot = needs_xinput(device) ? slot_of(device) : std::nullopt) {
    std::thread{follow_pad, *slot, reader->buffer}.detach();
    reader->raw = shared_instance<RawInput>();  // for its window
    reader->raw->add_reader(device.node, reader->buffer);
  } else if (device.access == input::Access::readable) {
    reader->raw = shared_instance<RawInput>();
    reader->raw->add_reader(device.node, reader->buffer);
  } else {
    return nullptr;
  }
  return reader;
}

}  // namespace detent::platform
