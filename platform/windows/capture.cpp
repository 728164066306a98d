#include <algorithm>
#include <array>
#include <map>
#include <thread>

#include "platform/glance.hpp"
#include "platform/hid/raw_reports.hpp"
#include "platform/report_reader.hpp"
#include "platform/windows/raw_input.hpp"
// This needs windows.h first.
#include <xinput.h>

#include "input/clock.hpp"

namespace detent::platform {
namespace {

class Capture final : public InputSource {
 public:
  explicit Capture(InputSink& sink) { raw_->set_sink(&sink); }
  ~Capture() override { raw_->set_sink(nullptr); }

 private:
  std::shared_ptr<RawInput> raw_ = shared_instance<RawInput>();
};

// By Linux's codes, in which y is positive downwards.
std::map<input::ControlCode, std::int32_t> controls_in(const XINPUT_GAMEPAD& pad) {
  namespace control = input::control;
  std::map<input::ControlCode, std::int32_t> values{
      {control::x, pad.sThumbLX},       {control::y, -1 - pad.sThumbLY},
      {control::z, pad.bLeftTrigger},   {control::rx, pad.sThumbRX},
      {control::ry, -1 - pad.sThumbRY}, {control::rz, pad.bRightTrigger}};
  constexpr std::array<input::ControlCode, 16> by_bit{0x220, 0x221, 0x222, 0x223, 0x13b, 0x13a,
                                                      0x13d, 0x13e, 0x136, 0x137, 0,     0,
                                                      0x130, 0x131, 0x133, 0x134};
  for (std::size_t bit = 0; bit < by_bit.size(); ++bit) {
    if (by_bit.at(bit) != 0) values[by_bit.at(bit)] = pad.wButtons >> bit & 1;
  }
  return values;
}

input::Controls xinput_controls() {
  input::Controls controls;
  for (const auto& [code, value] : controls_in({})) {
    const bool is_trigger = code == input::control::z || code == input::control::rz;
    if (input::is_axis(code)) {
      controls.axes.push_back({code, is_trigger ? 0 : -32768, is_trigger ? 255 : 32767});
    } else {
      controls.buttons.push_back(code);
    }
  }
  return controls;
}

// XInput gives no events, only a number that grows with each change, so it is asked as often as the
// system's timer allows.
void follow_pad(DWORD slot, const std::shared_ptr<ReportBuffer>& buffer) {
  constexpr LONGLONG half_a_millisecond = 5000;
  const KernelObject timer = make_fine_timer();
  std::optional<DWORD> packet;
  std::map<input::ControlCode, std::int32_t> known;
  buffer->declare(xinput_controls());
  for (XINPUT_STATE state{}; buffer->is_open() && XInputGetState(slot, &state) == ERROR_SUCCESS;) {
    const auto now = input::monotonic_now();
    if (std::exchange(packet, state.dwPacketNumber).value_or(state.dwPacketNumber) !=
        state.dwPacketNumber)
      buffer->add(input::Report{now, input::ReportKind::moved});
    for (const auto& [code, value] : controls_in(state.Gamepad)) {
      if (!known.contains(code) || known[code] != value)
        buffer->add(input::ControlChange{now, code, known[code] = value});
    }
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

  input::ControlStream take_controls() override { return buffer->take_controls(); }

  std::shared_ptr<ReportBuffer> buffer = std::make_shared<ReportBuffer>();
  std::shared_ptr<RawInput> raw;
};

}  // namespace

std::unique_ptr<InputSource> start_capture(InputSink& sink) {
  return std::make_unique<Capture>(sink);
}

// Only XInput tells where the axes are without a report being awaited and decoded.
std::optional<input::Controls> look_at_controls(const input::AttachedDevice& controller) {
  const auto slot = needs_xinput(controller) ? slot_of(controller) : std::nullopt;
  XINPUT_STATE state{};
  if (!slot || XInputGetState(*slot, &state) != ERROR_SUCCESS) return std::nullopt;
  const auto values = controls_in(state.Gamepad);
  // Some pads show a program in the background nothing but zeros.
  if (values == controls_in({})) return std::nullopt;
  input::Controls controls = xinput_controls();
  for (input::Axis& axis : controls.axes) axis.value = values.at(axis.code);
  return controls;
}

BatteryReader find_battery(const input::AttachedDevice& device) {
  if (!needs_xinput(device)) return {};
  return [device]() -> std::optional<input::BatteryLevel> {
    constexpr std::array percents{5, 15, 55, 100};  // empty, low, medium and full
    const auto slot = slot_of(device);
    XINPUT_BATTERY_INFORMATION battery{};
    if (!slot ||
        XInputGetBatteryInformation(*slot, BATTERY_DEVTYPE_GAMEPAD, &battery) != ERROR_SUCCESS ||
        (battery.BatteryType != BATTERY_TYPE_ALKALINE &&
         battery.BatteryType != BATTERY_TYPE_NIMH) ||
        battery.BatteryLevel >= percents.size())
      return std::nullopt;
    return input::BatteryLevel{percents.at(battery.BatteryLevel), true};
  };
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
