// Filters the wheel and the buttons in a low-level hook, and injects what was held. The hook is not
// told which mouse an event came from, so it filters them all.

#include "platform/relay.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "input/clock.hpp"
#include "platform/windows/injector.hpp"
#include "platform/windows/key_relay.hpp"

namespace detent::platform {
namespace {

using input::EventType;
using input::Holding;

// The desktop also fills its screen, but is no program.
bool is_full_screen_in_front() {
  HWND window = GetForegroundWindow();
  RECT area{};
  MONITORINFO screen{.cbSize = sizeof screen};
  std::array<wchar_t, 16> kind{};
  return window != nullptr && window != GetShellWindow() && window != GetDesktopWindow() &&
         (GetWindowLongW(window, GWL_STYLE) & WS_CAPTION) != WS_CAPTION &&
         GetWindowRect(window, &area) != 0 &&
         GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &screen) != 0 &&
         area.left <= screen.rcMonitor.left && area.top <= screen.rcMonitor.top &&
         area.right >= screen.rcMonitor.right && area.bottom >= screen.rcMonitor.bottom &&
         GetClassNameW(window, kind.data(), kind.size()) > 0 &&
         std::wstring_view{kind.data()} != L"WorkerW";
}

// A game in a window that steers with the mouse keeps the pointer inside, or hides it.
bool is_pointer_captured() {
  RECT allowed{};
  CURSORINFO pointer{.cbSize = sizeof pointer};
  const bool is_confined = GetClipCursor(&allowed) != 0 &&
                           (allowed.right - allowed.left < GetSystemMetrics(SM_CXVIRTUALSCREEN) ||
                            allowed.bottom - allowed.top < GetSystemMetrics(SM_CYVIRTUALSCREEN));
  return is_confined || (GetCursorInfo(&pointer) != 0 && pointer.flags == 0);
}

// A game that reads Raw Input would get a held event twice: as it came, and as it is injected.
Holding holding_now() {
  if (is_full_screen_in_front() || is_pointer_captured()) return Holding::never;
  const bool is_modifier_down =
      std::ranges::any_of(std::array{VK_CONTROL, VK_SHIFT, VK_MENU, VK_LWIN, VK_RWIN},
                          [](int key) { return GetAsyncKeyState(key) < 0; });
  return is_modifier_down ? Holding::briefly : Holding::freely;
}

input::DesktopNeeds needs_now() { return {.holding = holding_now(), .prefers_dropping = true}; }

bool would_drag(POINT from, POINT to) {
  return std::abs(to.x - from.x) >= GetSystemMetrics(SM_CXDRAG) ||
         std::abs(to.y - from.y) >= GetSystemMetrics(SM_CYDRAG);
}

// Windows removes a hook that is slow to answer, so its thread does nothing else.
//
// A hook cannot add up motion, so the pointer goes on while an event is held, and the event is
// injected at its own place. A click's hold ends before the pointer can make a drag of it.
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
      tell(hook_ != nullptr ? RelayStatus{.is_working = true, .has_priority = true}
                            : RelayStatus{.failure = "Windows refused the mouse hook"});
    });
    follow_plan();
  }

  ~HookRelay() override {
    thread_.run_and_wait([this](HWND /*window*/) {
      UnhookWindowsHookEx(hook_);
      filter_->end_holds(input::monotonic_now(), decisions_);
      injector_.send(take_decided());
    });
  }

  void on_plan_changed() override { follow_plan(); }

 private:
  // A button that is switched off may have been down since before the hook.
  void follow_plan() {
    thread_.post([this](HWND /*window*/) {
      on_timer();
      injector_.release_where(
          [this](EventType button) { return filter_->is_switched_off(input::sender_of(button)); });
    });
  }

  static inline thread_local HookRelay* of_this_thread = nullptr;

  static LRESULT CALLBACK procedure(int code, WPARAM message, LPARAM details) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how Windows passes it
    const auto* data = reinterpret_cast<const MSLLHOOKSTRUCT*>(details);
    if (const auto seen = code == HC_ACTION ? event_in_hook(message, *data) : std::nullopt) {
      HookRelay& relay = *of_this_thread;
      relay.injector_.on_hooked(*seen);
      const bool is_motion = seen->event.type == EventType::motion;
      if ((data->flags & LLMHF_INJECTED) == 0 &&
          !(is_motion ? relay.lets_move(*seen) : relay.lets_through(*seen)))
        return 1;
    }
    return CallNextHookEx(nullptr, code, message, details);
  }

  bool lets_move(const PlacedEvent& motion) {
    const bool leaves_press = pressed_at_ && would_drag(*pressed_at_, motion.place);
    if (leaves_press) pressed_at_.reset();
    if (leaves_press) filter_->end_holds(motion.event.at, decisions_);
    std::vector<PlacedEvent> decided = take_decided();
    if (decided.empty() && !injector_.is_busy()) return true;
    decided.push_back(motion);
    injector_.send(std::move(decided));
    return false;
  }

  // An event that has others to wait for is injected after them.
  bool lets_through(const PlacedEvent& seen) {
    const input::Signal signal = input::Signal::of(seen.event);
    if (input::is_button(seen.event.type) && seen.event.value != 0) pressed_at_ = seen.place;
    const bool is_first_in_line = places_.empty() && !injector_.is_busy();
    places_.push_back(seen.place);
    filter_->set(needs_now());
    filter_->on_signal(signal, decisions_);
    const bool is_alone = is_first_in_line && decisions_.size() <= 1 &&
                          std::ranges::none_of(decisions_, &input::Decision::is_added);
    std::vector<PlacedEvent> decided = take_decided();
    wake_at(timer_, filter_->deadline());
    if (is_alone) return !decided.empty();
    injector_.send(std::move(decided));
    return false;
  }

  void on_timer() {
    filter_->set(needs_now());
    filter_->on_time(input::monotonic_now(), decisions_);
    wake_at(timer_, filter_->deadline());
    injector_.send(take_decided());
  }

  std::vector<PlacedEvent> take_decided() {
    std::vector<PlacedEvent> passed;
    for (const auto& [signal, is_dropped, is_added] : std::exchange(decisions_, {})) {
      if (is_added) GetCursorPos(&places_.emplace_front());
      if (!is_dropped) passed.push_back({*signal.event(), places_.front()});
      places_.pop_front();
    }
    return passed;
  }

  std::unique_ptr<input::EventFilter> filter_;
  input::Decisions decisions_;
  std::deque<POINT> places_;         // of the events that await a decision
  std::optional<POINT> pressed_at_;  // until the pointer has left that place
  Injector injector_;
  KernelObject timer_ = make_fine_timer();
  HHOOK hook_ = nullptr;
  WindowThread thread_;
};

}  // namespace

const char* const relay_warning =
    "Anti-cheat systems in games can see repair's mouse hook and the input that it injects, so "
    "turn it off before you play such a game. Windows does not say which mouse an event came from: "
    "with two mice, or a mouse and a touchpad, all of them are filtered. Games that read raw input "
    "are not helped, and one that runs in a window with a free pointer may now and then get a tick "
    "or a release twice.";

const char* const key_relay_warning =
    "Windows does not say which keyboard a key came from, so these keys are filtered on all of "
    "them. Anti-cheat systems in games can see repair's keyboard hook, so turn it off before you "
    "play such a game.";

const bool is_relay_a_hook = true;

bool may_relay() { return true; }

std::unique_ptr<Relay> start_relay(const RelayRequest& request) {
  if (request.role == input::DeviceKind::keyboard) return start_key_relay(request);
  return std::make_unique<HookRelay>(request);
}

}  // namespace detent::platform
