#include "platform/windows/key_relay.hpp"

#include <array>
#include <bitset>
#include <utility>
#include <vector>

#include "input/clock.hpp"
#include "platform/windows/injector.hpp"
#include "platform/windows/raw_decoding.hpp"
#include "platform/windows/raw_input.hpp"
#include "platform/windows/window_thread.hpp"

namespace detent::platform {
namespace {

std::optional<input::KeyCode> key_in_hook(const KEYBDINPUT& key) {
  return key_of(
      {.MakeCode = key.wScan,
       .Flags = static_cast<USHORT>((key.dwFlags & KEYEVENTF_EXTENDEDKEY) != 0 ? RI_KEY_E0 : 0),
       .VKey = key.wVk});
}

INPUT key_change(KEYBDINPUT key, bool is_down) {
  if (!is_down) key.dwFlags |= KEYEVENTF_KEYUP;
  return {.type = INPUT_KEYBOARD, .ki = key};
}

// What a hook injects can be lost in front of an elevated window, so no release is ever held. A
// doubtful press is dropped, and injected later if the key stays down. What the hook keeps back
// never reaches Raw Input, so the capture is told of it from here.
class KeyHookRelay final : public Relay {
 public:
  explicit KeyHookRelay(const RelayRequest& request)
      : keyboard_{request.device.handle},
        filter_{request.make_filter()},
        thread_{{.class_name = L"DetentKeyRepair",
                 .is_message_only = true,
                 .on_message = [](auto... /*message*/) { return std::nullopt; },
                 .event = timer_.get(),
                 .on_signal = [this](HWND /*window*/) { on_timer(); }}} {
    filter_->set({input::Holding::never});
    thread_.post([this, tell = request.on_status](HWND /*window*/) {
      SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST);
      of_this_thread = this;
      hook_ = SetWindowsHookExW(WH_KEYBOARD_LL, procedure, GetModuleHandleW(nullptr), 0);
      release_switched_off();
      tell(hook_ != nullptr ? RelayStatus{.is_working = true, .has_priority = true}
                            : RelayStatus{.failure = "Windows refused the keyboard hook"});
    });
  }

  ~KeyHookRelay() override {
    thread_.run_and_wait([this](HWND /*window*/) { UnhookWindowsHookEx(hook_); });
  }

  void on_plan_changed() override {
    thread_.post([this](HWND /*window*/) {
      on_timer();
      release_switched_off();
    });
  }

 private:
  static inline thread_local KeyHookRelay* of_this_thread = nullptr;

  static LRESULT CALLBACK procedure(int code, WPARAM message, LPARAM details) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how Windows passes it
    const auto* data = reinterpret_cast<const KBDLLHOOKSTRUCT*>(details);
    if (code == HC_ACTION && (data->flags & LLKHF_INJECTED) == 0) {
      const KEYBDINPUT seen{
          .wVk = static_cast<WORD>(data->vkCode),
          .wScan = static_cast<WORD>(data->scanCode),
          .dwFlags = (data->flags & LLKHF_EXTENDED) != 0 ? DWORD{KEYEVENTF_EXTENDEDKEY} : 0};
      if (!of_this_thread->lets_through(seen, (data->flags & LLKHF_UP) == 0)) return 1;
    }
    return CallNextHookEx(nullptr, code, message, details);
  }

  bool lets_through(const KEYBDINPUT& seen, bool is_down) {
    const auto key = key_in_hook(seen);
    if (!key) return true;
    const bool is_repeat = is_down && down_[*key];
    if (is_repeat) return !hidden_[*key];
    down_[*key] = is_down;
    as_seen_.at(*key) = seen;
    input::Decisions decisions;
    const input::MonotonicTime now = input::monotonic_now();
    filter_->on_signal({now, input::sender_of_key(*key), is_down ? 1 : 0}, decisions);
    std::vector<INPUT> added = take_added(decisions);
    const bool is_dropped = decisions.back().is_dropped;
    hidden_[*key] = is_down && is_dropped;
    // It must not overtake a press that is injected.
    const bool is_injected = !is_dropped && (!added.empty() || injector_.is_busy());
    if (is_injected) added.push_back(key_change(seen, is_down));
    if (is_dropped || is_injected) capture_->add_kept_back(keyboard_, {now, *key, is_down});
    injector_.send_keys(std::move(added));
    return !is_dropped && !is_injected;
  }

  void on_timer() {
    input::Decisions decisions;
    filter_->on_time(input::monotonic_now(), decisions);
    injector_.send_keys(take_added(decisions));
  }

  std::vector<INPUT> take_added(const input::Decisions& decisions) {
    wake_at(timer_, filter_->deadline());
    std::vector<INPUT> added;
    for (const input::Decision& decision : decisions) {
      if (!decision.is_added) continue;
      const unsigned key = static_cast<unsigned>(decision.signal.sender) - input::first_key_sender;
      hidden_[key] = decision.signal.value == 0;
      added.push_back(key_change(as_seen_.at(key), decision.signal.value != 0));
    }
    return added;
  }

  // Such a key may have been down since before the hook.
  void release_switched_off() {
    std::vector<INPUT> releases;
    for (WORD code = VK_BACK; code < 0xff; ++code) {
      if (GetAsyncKeyState(code) >= 0) continue;
      const UINT scan = MapVirtualKeyW(code, MAPVK_VK_TO_VSC_EX);
      // Windows leaves the prefix off the arrows and the keys above them.
      const bool is_extended = scan > 0xff || (code >= VK_PRIOR && code <= VK_DELETE);
      const KEYBDINPUT down{.wVk = code,
                            .wScan = LOBYTE(scan),
                            .dwFlags = is_extended ? DWORD{KEYEVENTF_EXTENDEDKEY} : 0};
      const auto key = key_in_hook(down);
      if (key && filter_->is_switched_off(input::sender_of_key(*key)))
        releases.push_back(key_change(down, false));
    }
    injector_.send_keys(std::move(releases));
  }

  input::Handle keyboard_;
  std::shared_ptr<RawInput> capture_ = shared_instance<RawInput>();
  std::unique_ptr<input::EventFilter> filter_;
  std::bitset<input::key_codes> down_;
  std::bitset<input::key_codes> hidden_;  // down, but not for the programs
  std::array<KEYBDINPUT, input::key_codes> as_seen_{};
  Injector injector_;
  KernelObject timer_ = make_fine_timer();
  HHOOK hook_ = nullptr;
  WindowThread thread_;
};

}  // namespace

std::unique_ptr<Relay> start_key_relay(const RelayRequest& request) {
  return std::make_unique<KeyHookRelay>(request);
}

}  // namespace detent::platform
