#include "platform/windows/key_relay.hpp"

#include <bitset>

#include "input/clock.hpp"
#include "platform/windows/raw_decoding.hpp"
#include "platform/windows/window_thread.hpp"

namespace detent::platform {
namespace {

class KeyHookRelay final : public Relay {
 public:
  explicit KeyHookRelay(const RelayRequest& request)
      : filter_{request.make_filter()},
        thread_{{.class_name = L"DetentKeyRepair",
                 .is_message_only = true,
                 .on_message = [](auto... /*message*/) { return std::nullopt; }}} {
    filter_->set({input::Holding::never});
    thread_.post([this, tell = request.on_status](HWND /*window*/) {
      SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST);
      of_this_thread = this;
      hook_ = SetWindowsHookExW(WH_KEYBOARD_LL, procedure, GetModuleHandleW(nullptr), 0);
      tell(hook_ != nullptr ? RelayStatus{.is_working = true, .has_priority = true}
                            : RelayStatus{.failure = "Windows refused the keyboard hook"});
    });
  }

  ~KeyHookRelay() override {
    thread_.run_and_wait([this](HWND /*window*/) { UnhookWindowsHookEx(hook_); });
  }

 private:
  static inline thread_local KeyHookRelay* of_this_thread = nullptr;

  static LRESULT CALLBACK procedure(int code, WPARAM message, LPARAM details) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how Windows passes it
    const auto* data = reinterpret_cast<const KBDLLHOOKSTRUCT*>(details);
    if (code == HC_ACTION && (data->flags & LLKHF_INJECTED) == 0) {
      const auto key =
          key_of({.MakeCode = static_cast<USHORT>(data->scanCode),
                  .Flags = static_cast<USHORT>((data->flags & LLKHF_EXTENDED) != 0 ? RI_KEY_E0 : 0),
                  .VKey = static_cast<USHORT>(data->vkCode)});
      if (key && !of_this_thread->lets_through(*key, (data->flags & LLKHF_UP) == 0)) return 1;
    }
    return CallNextHookEx(nullptr, code, message, details);
  }

  // A repeat always passes, so a key that is held after a dropped press comes back. A release is
  // dropped only if no program has seen the key go down.
  bool lets_through(input::KeyCode key, bool is_down) {
    input::Decisions decisions;
    if (down_[key] != is_down) {
      filter_->on_signal({input::monotonic_now(), input::sender_of_key(key), is_down ? 1 : 0},
                         decisions);
    }
    const bool is_dropped = is_down ? !decisions.empty() && decisions.back().is_dropped
                                    : static_cast<bool>(hidden_[key]);
    down_[key] = is_down;
    hidden_[key] = is_down && is_dropped;
    return !is_dropped;
  }

  std::unique_ptr<input::EventFilter> filter_;
  std::bitset<input::key_codes> down_;
  std::bitset<input::key_codes> hidden_;  // down, by a press that was dropped
  HHOOK hook_ = nullptr;
  WindowThread thread_;
};

}  // namespace

std::unique_ptr<Relay> start_key_relay(const RelayRequest& request) {
  return std::make_unique<KeyHookRelay>(request);
}

}  // namespace detent::platform
