// Filters the wheel and the buttons in a low-level hook, and injects what was held. The hook is not
// told which mouse an event came from, so it filters them all.

#include "platform/relay.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "input/clock.hpp"
#include "platform/windows/win32.hpp"
#include "platform/windows/window_thread.hpp"

namespace detent::platform {
namespace {

using input::Event;
using input::EventType;

struct HookedButton {
  EventType type;
  UINT press_message;
  UINT release_message;
  DWORD press_flag;
  DWORD release_flag;
  WORD number = 0;  // among the extra buttons
};

constexpr auto hooked_buttons = std::to_array<HookedButton>({
    {EventType::left, WM_LBUTTONDOWN, WM_LBUTTONUP, MOUSEEVENTF_LEFTDOWN, MOUSEEVENTF_LEFTUP},
    {EventType::right, WM_RBUTTONDOWN, WM_RBUTTONUP, MOUSEEVENTF_RIGHTDOWN, MOUSEEVENTF_RIGHTUP},
    {EventType::middle, WM_MBUTTONDOWN, WM_MBUTTONUP, MOUSEEVENTF_MIDDLEDOWN, MOUSEEVENTF_MIDDLEUP},
    {EventType::back, WM_XBUTTONDOWN, WM_XBUTTONUP, MOUSEEVENTF_XDOWN, MOUSEEVENTF_XUP, XBUTTON1},
    {EventType::forward, WM_XBUTTONDOWN, WM_XBUTTONUP, MOUSEEVENTF_XDOWN, MOUSEEVENTF_XUP,
     XBUTTON2},
});

// A hook sees the buttons as swapped for the left hand. Wear and injection go by the real ones.
EventType unswapped(EventType type) {
  if (type > EventType::right || GetSystemMetrics(SM_SWAPBUTTON) == 0) return type;
  return type == EventType::left ? EventType::right : EventType::left;
}

std::optional<Event> event_for(WPARAM message, const MSLLHOOKSTRUCT& data) {
  const WORD high = HIWORD(data.mouseData);
  if (message == WM_MOUSEWHEEL)
    return Event{input::monotonic_now(), EventType::wheel, static_cast<std::int16_t>(high)};
  for (const HookedButton& button : hooked_buttons) {
    if ((message == button.press_message || message == button.release_message) &&
        (button.number == 0 || button.number == high)) {
      return Event{input::monotonic_now(), unswapped(button.type),
                   message == button.press_message ? 1 : 0};
    }
  }
  return std::nullopt;
}

void inject(const std::vector<Event>& events) {
  for (const Event& event : events) {
    INPUT injected{.type = INPUT_MOUSE};
    const auto* button = std::ranges::find(hooked_buttons, event.type, &HookedButton::type);
    if (event.type == EventType::wheel) {
      injected.mi = {.mouseData = static_cast<DWORD>(event.value), .dwFlags = MOUSEEVENTF_WHEEL};
    } else if (button != hooked_buttons.end()) {
      injected.mi = {.mouseData = button->number,
                     .dwFlags = event.value != 0 ? button->press_flag : button->release_flag};
    } else {
      continue;
    }
    SendInput(1, &injected, sizeof injected);
  }
}

// Windows removes a hook that is slow to answer, so its thread does nothing else.
class HookRelay final : public Relay {
 public:
  explicit HookRelay(const RelayRequest& request)
      : filter_{request.make_filter()},
        thread_{{.class_name = L"DetentRepair",
                 .is_message_only = true,
                 .on_message = [](auto... /*message*/) { return std::nullopt; },
                 .event = timer_.get(),
                 .on_signal = [this](HWND /*window*/) { on_timer(); }}} {
    thread_.post([this, tell = request.on_status](HWND /*window*/) {
      SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST);
      of_this_thread = this;
      hook_ = SetWindowsHookExW(WH_MOUSE_LL, procedure, GetModuleHandleW(nullptr), 0);
      tell(hook_ != nullptr ? RelayStatus{.is_working = true}
                            : RelayStatus{.failure = "Windows refused the mouse hook"});
    });
  }

  ~HookRelay() override {
    thread_.run_and_wait([this](HWND /*window*/) {
      UnhookWindowsHookEx(hook_);
      filter_->on_event({input::monotonic_now(), EventType::gap}, to_inject_);
      inject(std::exchange(to_inject_, {}));
    });
  }

 private:
  static inline thread_local HookRelay* of_this_thread = nullptr;

  static LRESULT CALLBACK procedure(int code, WPARAM message, LPARAM details) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how Windows passes it
    const auto* data = reinterpret_cast<const MSLLHOOKSTRUCT*>(details);
    if (code == HC_ACTION && (data->flags & LLMHF_INJECTED) == 0) {
      const auto event = event_for(message, *data);
      if (event && !of_this_thread->lets_through(*event)) return 1;
    }
    return CallNextHookEx(nullptr, code, message, details);
  }

  // An event that has others to wait for is injected after them, once the hook has returned.
  bool lets_through(const Event& event) {
    filter_->on_event(event, to_inject_);
    const bool passes = to_inject_ == std::vector{event};
    if (passes) to_inject_.clear();
    wake_at(to_inject_.empty() ? filter_->deadline() : input::monotonic_now());
    return passes;
  }

  void on_timer() {
    filter_->on_time(input::monotonic_now(), to_inject_);
    wake_at(filter_->deadline());
    inject(std::exchange(to_inject_, {}));
  }

  void wake_at(std::optional<input::MonotonicTime> time) const {
    if (!time) return;
    LARGE_INTEGER due{};
    due.QuadPart = -10 * std::max<LONGLONG>(1, (*time - input::monotonic_now()).count());
    SetWaitableTimer(timer_.get(), &due, 0, nullptr, nullptr, FALSE);
  }

  std::unique_ptr<input::EventFilter> filter_;
  std::vector<Event> to_inject_;
  KernelObject timer_ = make_fine_timer();
  HHOOK hook_ = nullptr;
  WindowThread thread_;
};

}  // namespace

const char* const relay_warning =
    "Anti-cheat systems in games can see repair's mouse hook and the input that it injects, so "
    "turn "
    "it off before you play such a game. Windows does not say which mouse an event came from: with "
    "two mice, or a mouse and a touchpad, all of them are filtered. Programs that read raw input, "
    "as many games do, are not helped.";

bool may_relay() { return true; }

std::unique_ptr<Relay> start_relay(const RelayRequest& request) {
  return std::make_unique<HookRelay>(request);
}

}  // namespace detent::platform
