#include "platform/windows/raw_input.hpp"

// This needs windows.h first.
#include <dbt.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "input/clock.hpp"
#include "input/roles.hpp"
#include "platform/windows/polling_window.hpp"
#include "platform/windows/raw_decoding.hpp"

namespace detent::platform {
namespace {

using namespace std::chrono_literals;
using input::DeviceKind;
using input::ReportKind;

constexpr UINT_PTR rescan_timer = 1;
constexpr UINT rescan_delay_ms = 200;
// Outside a test, this long passes between two reads. At 8,000 Hz that is one wake-up for 24
// reports.
constexpr LONGLONG breather_in_100_ns = 30'000;
// Several reports after such a wait have been lying in the queue, for who knows how long.
constexpr input::Duration longest_timely_wait = 25ms;

void register_for(USHORT usage, HWND target) {
  constexpr USHORT desktop = 0x01;
  const RAWINPUTDEVICE wanted{
      desktop, usage, static_cast<DWORD>(target != nullptr ? RIDEV_INPUTSINK : RIDEV_REMOVE),
      target};
  if (RegisterRawInputDevices(&wanted, 1, sizeof wanted) == 0 && target != nullptr)
    spdlog::warn("Cannot register for raw input: error {}", GetLastError());
}

}  // namespace

RawInput::RawInput()
    : breather_{make_fine_timer()},
      thread_{{.class_name = L"DetentInput",
               .is_message_only = true,
               .on_message = [this](auto... arguments) { return on_message(arguments...); },
               .on_input = [this] { read_batch(); },
               .event = consent_changed_.get(),
               .on_signal = [this](HWND window) { follow_consent(window); }}} {
  thread_.run_and_wait([this](HWND window) {
    // A late stamp is a wrong stamp, and this thread does next to nothing.
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST);
    DEV_BROADCAST_DEVICEINTERFACE_W filter{.dbcc_size = sizeof filter,
                                           .dbcc_devicetype = DBT_DEVTYP_DEVICEINTERFACE};
    arrivals_ = RegisterDeviceNotificationW(
        window, &filter, DEVICE_NOTIFY_WINDOW_HANDLE | DEVICE_NOTIFY_ALL_INTERFACE_CLASSES);
    RegCreateKeyExW(HKEY_CURRENT_USER, our_key, 0, nullptr, 0, KEY_NOTIFY, nullptr, &settings_,
                    nullptr);
    follow_consent(window);
  });
}

RawInput::~RawInput() {
  thread_.run_and_wait([this](HWND /*window*/) {
    UnregisterDeviceNotification(arrivals_);
    RegCloseKey(std::exchange(settings_, nullptr));
  });
}

void RawInput::set_sink(InputSink* sink) {
  thread_.run_and_wait([this, sink](HWND window) {
    sink_ = sink;
    sink != nullptr ? rescan(window) : update_registration(window);
  });
}

void RawInput::add_reader(const std::string& node, const std::shared_ptr<ReportBuffer>& buffer) {
  thread_.post([=, this](HWND window) {
    readers_[buffer] = node;
    update_registration(window);
  });
}

void RawInput::remove_reader(const std::shared_ptr<ReportBuffer>& buffer) {
  thread_.post([=, this](HWND window) {
    readers_.erase(buffer);
    update_registration(window);
  });
}

void RawInput::add_kept_back(input::Handle repaired, const input::Keystroke& stroke) {
  thread_.post([=, this](HWND /*window*/) {
    const auto keyboard = heard_keys_.on_kept_back(repaired, stroke);
    for (auto& [key, device] : devices_) {
      if (device.attached.handle != keyboard ||
          !input::is_heard_as(device.attached, DeviceKind::keyboard))
        continue;
      take_key(device, {std::max(stroke.at, last_read_), stroke.key, stroke.is_down});
      deliver(false);
    }
  });
}

std::optional<LRESULT> RawInput::on_message(HWND window, UINT message, WPARAM first,
                                            LPARAM /*second*/) {
  if (message == WM_DEVICECHANGE &&
      (first == DBT_DEVICEARRIVAL || first == DBT_DEVICEREMOVECOMPLETE)) {
    SetTimer(window, rescan_timer, rescan_delay_ms,
             nullptr);  // a device's collections arrive one by one
  }
  if (message != WM_TIMER || first != rescan_timer) return std::nullopt;
  KillTimer(window, rescan_timer);
  rescan(window);
  return 0;
}

// Each request reports one change.
void RawInput::follow_consent(HWND window) {
  if (settings_ != nullptr)
    RegNotifyChangeKeyValue(settings_, TRUE, REG_NOTIFY_CHANGE_NAME | REG_NOTIFY_CHANGE_LAST_SET,
                            consent_changed_.get(), TRUE);
  rescan(window);
}

void RawInput::rescan(HWND window) {
  std::map<std::string, Device> before = std::exchange(devices_, {});
  std::vector<input::AttachedDevice> list;
  by_source_.clear();
  window_ = window;
  Scan scan = scan_devices();
  known_sources_.clear();
  for (const auto& [node, source] : scan.sources) known_sources_.insert(source);
  for (auto& [key, scanned] : scan.devices) {
    Device& device = devices_[key];
    if (auto known = before.extract(key)) device = std::move(known.mapped());
    scanned.handle = device.attached.handle != 0 ? device.attached.handle : ++last_handle_;
    list.push_back(device.attached = scanned);
    has_seen_mouse_ = has_seen_mouse_ || input::is_heard_as(scanned, DeviceKind::mouse);
    for (const input::Role& role : scanned.roles) {
      if (role.access != input::Access::readable) continue;
      for (const std::string& node : role.nodes) by_source_[scan.sources.at(node)] = &device;
    }
  }
  update_registration(window);
  if (sink_ == nullptr) return;
  const input::Event gap{input::monotonic_now(), input::EventType::gap};
  for (const auto& [key, gone] : before) sink_->on_events(gone.attached.handle, {&gap, 1});
  sink_->on_devices(std::move(list));
}

void RawInput::update_registration(HWND window) {
  constexpr USHORT mouse = 0x02;
  constexpr USHORT keyboard = 0x06;
  const auto any = [this](DeviceKind kind, bool only_tested) {
    return std::ranges::any_of(devices_, [&](const auto& entry) {
      const input::Role* role = input::find_role(entry.second.attached, kind);
      if (role == nullptr) return false;
      const bool is_tested = std::ranges::any_of(
          readers_, [&](const auto& reader) { return reader.second == role->nodes.front(); });
      return is_tested ||
             (sink_ != nullptr && !only_tested && role->access == input::Access::readable);
    });
  };
  const bool needs_window = any(DeviceKind::mouse, true) || any(DeviceKind::controller, true);
  if (needs_window && test_window_ == nullptr) test_window_ = show_polling_window();
  HWND finished = needs_window ? nullptr : std::exchange(test_window_, nullptr);
  HWND mouse_target = test_window_ != nullptr ? test_window_ : window;
  // A mouse that has gone may only be asleep, and is scrolling by the time that it is announced.
  const bool awaits_mouse = sink_ != nullptr && has_seen_mouse_;
  register_for(mouse, awaits_mouse || any(DeviceKind::mouse, false) ? mouse_target : nullptr);
  register_for(keyboard, any(DeviceKind::keyboard, false) ? window : nullptr);
  if (finished != nullptr) DestroyWindow(finished);
}

// All the reports of one read get one time, which the detectors take for unknown timing.
void RawInput::read_batch() {
  const input::MonotonicTime at = input::monotonic_now();
  std::size_t total = 0;
  while (true) {
    auto size = static_cast<UINT>(batch_.size() * sizeof(RAWINPUT));
    const UINT count = GetRawInputBuffer(batch_.data(), &size, sizeof(RAWINPUTHEADER));
    if (count == 0) break;
    if (count == static_cast<UINT>(-1)) {
      // Left in the queue, they would wake this thread for ever.
      for (MSG message{}; PeekMessageW(&message, nullptr, WM_INPUT, WM_INPUT, PM_REMOVE) != 0;)
        DispatchMessageW(&message);
      break;
    }
    const auto* report = reinterpret_cast<const BYTE*>(batch_.data());
    for (UINT i = 0; i < count; ++i) {
      const auto& one = *reinterpret_cast<const RAWINPUT*>(report);
      take(one, at);
      report += (one.header.dwSize + sizeof(void*) - 1) / sizeof(void*) * sizeof(void*);
    }
    total += count;
  }
  if (total == 0) return;
  const bool was_late = total > 2 && at - last_read_ > longest_timely_wait;
  last_read_ = at;
  deliver(was_late);
  if (readers_.empty()) wait_finely(breather_.get(), breather_in_100_ns);
}

// Null for a source that is not heard. Injected input and precision touchpads come from none.
RawInput::Device* RawInput::device_behind(HANDLE source) {
  // Input can come before its device's arrival is announced.
  if (source != nullptr && !known_sources_.contains(source)) {
    std::set<HANDLE> tried = known_sources_;
    rescan(window_);
    // One that is still not listed must not bring a scan with each of its reports.
    known_sources_.merge(tried);
    known_sources_.insert(source);
  }
  const auto found = by_source_.find(source);
  return found != by_source_.end() ? found->second : nullptr;
}

void RawInput::take(const RAWINPUT& report, input::MonotonicTime at) {
  Device* const sender = device_behind(report.header.hDevice);
  if (sender == nullptr) {
    if (report.header.hDevice != nullptr && report.header.dwType == RIM_TYPEKEYBOARD)
      heard_keys_.on_raw_from_unheard(at);
    return;
  }
  Device& device = *sender;
  if (report.header.dwType == RIM_TYPEMOUSE) {
    decode_mouse(report.data.mouse, at, device.events);
    const auto motion = motion_of(report.data.mouse, at);
    if (motion && test_window_ != nullptr && GetForegroundWindow() == test_window_)
      tell_readers(device, DeviceKind::mouse, *motion);
    return;
  }
  const auto key =
      report.header.dwType == RIM_TYPEKEYBOARD ? key_of(report.data.keyboard) : std::nullopt;
  if (!key) return;
  const input::Keystroke stroke{at, *key, (report.data.keyboard.Flags & RI_KEY_BREAK) == 0};
  if (heard_keys_.on_raw(device.attached.handle, stroke)) take_key(device, stroke);
}

void RawInput::take_key(Device& device, const input::Keystroke& stroke) {
  device.keys.push_back(stroke);
  tell_readers(device, DeviceKind::keyboard,
               {stroke.at, stroke.is_down ? ReportKind::key_down : ReportKind::key_up});
}

void RawInput::tell_readers(const Device& device, DeviceKind role,
                            const input::Report& report) const {
  const input::Role* sent_as = input::find_role(device.attached, role);
  for (const auto& [buffer, node] : readers_) {
    if (sent_as != nullptr && node == sent_as->nodes.front()) buffer->add(report);
  }
}

// What was stamped late would seem too close to what comes next, so a gap keeps them apart.
void RawInput::deliver(bool was_late) {
  for (auto& [key, device] : devices_) {
    const bool was_used = !device.events.empty() || !device.keys.empty();
    // The reports waited for this thread, so their gap is no freeze.
    if (was_late) tell_readers(device, DeviceKind::mouse, {last_read_, ReportKind::lost});
    if (was_late && was_used) device.events.push_back({last_read_, input::EventType::gap});
    if (sink_ != nullptr && !device.keys.empty())
      sink_->on_keys(device.attached.handle, device.keys);
    if (sink_ != nullptr && !device.events.empty())
      sink_->on_events(device.attached.handle, device.events);
    device.events.clear();
    device.keys.clear();
  }
}

}  // namespace detent::platform
