#include "platform/windows/injector.hpp"

#include <algorithm>
#include <utility>

#include "input/clock.hpp"

namespace detent::platform {
namespace {

using input::Event;
using input::EventType;

struct HookedButton {
  EventType type;
  int key;
  UINT press_message;
  UINT release_message;
  DWORD press_flag;
  DWORD release_flag;
  WORD number = 0;  // among the extra buttons
};

constexpr auto hooked_buttons = std::to_array<HookedButton>({
    {EventType::left, VK_LBUTTON, WM_LBUTTONDOWN, WM_LBUTTONUP, MOUSEEVENTF_LEFTDOWN,
     MOUSEEVENTF_LEFTUP},
    {EventType::right, VK_RBUTTON, WM_RBUTTONDOWN, WM_RBUTTONUP, MOUSEEVENTF_RIGHTDOWN,
     MOUSEEVENTF_RIGHTUP},
    {EventType::middle, VK_MBUTTON, WM_MBUTTONDOWN, WM_MBUTTONUP, MOUSEEVENTF_MIDDLEDOWN,
     MOUSEEVENTF_MIDDLEUP},
    {EventType::back, VK_XBUTTON1, WM_XBUTTONDOWN, WM_XBUTTONUP, MOUSEEVENTF_XDOWN, MOUSEEVENTF_XUP,
     XBUTTON1},
    {EventType::forward, VK_XBUTTON2, WM_XBUTTONDOWN, WM_XBUTTONUP, MOUSEEVENTF_XDOWN,
     MOUSEEVENTF_XUP, XBUTTON2},
});

// A hook sees the buttons as swapped for the left hand. Wear and injection go by the real ones.
EventType unswapped(EventType type) {
  if (type > EventType::right || GetSystemMetrics(SM_SWAPBUTTON) == 0) return type;
  return type == EventType::left ? EventType::right : EventType::left;
}

void inject(const Event& event) {
  INPUT injected{.type = INPUT_MOUSE};
  const auto* button = std::ranges::find(hooked_buttons, event.type, &HookedButton::type);
  if (button != hooked_buttons.end()) {
    injected.mi = {.mouseData = button->number,
                   .dwFlags = event.value != 0 ? button->press_flag : button->release_flag};
  } else {
    const DWORD wheel = event.type == EventType::wheel ? MOUSEEVENTF_WHEEL : MOUSEEVENTF_HWHEEL;
    injected.mi = {.mouseData = static_cast<DWORD>(event.value), .dwFlags = wheel};
  }
  SendInput(1, &injected, sizeof injected);
}

void inject_in_place(const std::vector<PlacedEvent>& events) {
  POINT pointer{};
  GetCursorPos(&pointer);
  POINT last = pointer;
  const auto move_to = [&pointer](POINT place) {
    if (place.x != pointer.x || place.y != pointer.y) SetCursorPos(place.x, place.y);
    pointer = place;
  };
  for (const auto& [event, place] : events) {
    move_to(place);
    if (event.type == EventType::motion) {
      last = place;
    } else {
      inject(event);
    }
  }
  move_to(last);
}

}  // namespace

std::optional<PlacedEvent> event_in_hook(WPARAM message, const MSLLHOOKSTRUCT& data) {
  const WORD high = HIWORD(data.mouseData);
  const auto placed = [&data](EventType type, std::int32_t value) {
    return PlacedEvent{{input::monotonic_now(), type, value}, data.pt};
  };
  if (message == WM_MOUSEMOVE) return placed(EventType::motion, 0);
  if (message == WM_MOUSEWHEEL) return placed(EventType::wheel, static_cast<std::int16_t>(high));
  if (message == WM_MOUSEHWHEEL) return placed(EventType::hwheel, static_cast<std::int16_t>(high));
  for (const HookedButton& button : hooked_buttons) {
    if ((message == button.press_message || message == button.release_message) &&
        (button.number == 0 || button.number == high))
      return placed(unswapped(button.type), message == button.press_message ? 1 : 0);
  }
  return std::nullopt;
}

void wake_at(const KernelObject& timer, std::optional<input::MonotonicTime> time) {
  if (!time) return;
  LARGE_INTEGER due{};
  due.QuadPart = -10 * std::max<LONGLONG>(1, (*time - input::monotonic_now()).count());
  SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE);
}

Injector::Injector()
    : thread_{{.class_name = L"DetentInjector",
               .is_message_only = true,
               .on_message = [](auto... /*message*/) { return std::nullopt; }}} {
  thread_.post(
      [](HWND /*window*/) { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST); });
}

void Injector::send(std::vector<PlacedEvent> events) {
  if (events.empty()) return;
  for (const auto& [event, place] : events) {
    if (input::is_button(event.type) && event.value == 0)
      unconfirmed_releases_.push_back(event.type);
  }
  ++unsent_;
  thread_.post([this, all = std::move(events)](HWND /*window*/) {
    inject_in_place(all);
    --unsent_;
  });
}

void Injector::release_where(const std::function<bool(EventType)>& is_meant) {
  POINT pointer{};
  GetCursorPos(&pointer);
  std::vector<PlacedEvent> releases;
  for (const HookedButton& button : hooked_buttons) {
    if (is_meant(button.type) && GetAsyncKeyState(button.key) < 0)
      releases.push_back({{input::monotonic_now(), button.type, 0}, pointer});
  }
  send(std::move(releases));
}

void Injector::send_keys(std::vector<INPUT> keys) {
  if (keys.empty()) return;
  ++unsent_;
  thread_.post([this, all = std::move(keys)](HWND /*window*/) mutable {
    SendInput(static_cast<UINT>(all.size()), all.data(), sizeof(INPUT));
    --unsent_;
  });
}

void Injector::on_hooked(const PlacedEvent& seen) {
  std::erase(unconfirmed_releases_, seen.event.type);
  if (is_busy() || unconfirmed_releases_.empty()) return;
  std::vector<PlacedEvent> again;
  for (const EventType button : std::exchange(unconfirmed_releases_, {})) {
    if (GetAsyncKeyState(std::ranges::find(hooked_buttons, button, &HookedButton::type)->key) < 0)
      again.push_back({{seen.event.at, button, 0}, seen.place});
  }
  send(again);
  unconfirmed_releases_.clear();  // a hook is called now, so this time they arrive
}

}  // namespace detent::platform
