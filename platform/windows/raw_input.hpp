#pragma once

#include <map>
#include <set>

#include "platform/input_source.hpp"
#include "platform/report_buffer.hpp"
#include "platform/windows/devices.hpp"
#include "platform/windows/heard_keys.hpp"
#include "platform/windows/window_thread.hpp"

namespace detent::platform {

// A process can register only one window for each kind of device, so the quiet capture and the
// polling tests share this.
class RawInput {
 public:
  RawInput();
  ~RawInput();

  // The sink has had its first list of devices, or with null its last call, when this returns.
  void set_sink(InputSink* sink);
  // Until `remove_reader`, every report of the role with this main node goes to the buffer.
  void add_reader(const std::string& node, const std::shared_ptr<ReportBuffer>& buffer);
  void remove_reader(const std::shared_ptr<ReportBuffer>& buffer);
  // For a change that repair's hook has kept back, and so from Raw Input too. It returns at once.
  void add_kept_back(input::Handle repaired, const input::Keystroke& stroke);

 private:
  struct Device {
    input::AttachedDevice attached;
    std::vector<input::Event> events;  // of the present batch
    std::vector<input::Keystroke> keys;
  };

  std::optional<LRESULT> on_message(HWND window, UINT message, WPARAM first, LPARAM second);
  void follow_consent(HWND window);
  void rescan(HWND window);
  void update_registration(HWND window);
  void read_batch();
  void take(const RAWINPUT& report, input::MonotonicTime at);
  void take_key(Device& device, const input::Keystroke& stroke);
  Device* device_behind(HANDLE source);
  void tell_readers(const Device& device, input::DeviceKind role,
                    const input::Report& report) const;
  void deliver(bool was_late);

  InputSink* sink_ = nullptr;
  std::map<std::string, Device> devices_;
  std::map<HANDLE, Device*> by_source_;  // those that are heard
  std::set<HANDLE> known_sources_;       // and those that are not
  HeardKeys heard_keys_;
  bool has_seen_mouse_ = false;
  HWND window_ = nullptr;
  input::Handle last_handle_ = 0;
  std::map<std::shared_ptr<ReportBuffer>, std::string> readers_;
  HWND test_window_ = nullptr;
  input::MonotonicTime last_read_;
  std::vector<RAWINPUT> batch_{256};
  HDEVNOTIFY arrivals_ = nullptr;
  HKEY settings_ = nullptr;
  KernelObject consent_changed_{CreateEventW(nullptr, FALSE, FALSE, nullptr)};
  KernelObject breather_;
  WindowThread thread_;
};

}  // namespace detent::platform
