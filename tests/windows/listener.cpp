// A window that prints what an ordinary program gets: + or - for a tick, a dot for a right click,
// each key, and the place of each release of the left button. A release that was injected has "!"
// before it.
//
//   windows_listener [full | captive]   fills the screen, or keeps the pointer from a middle click
//   on

#include <windows.h>

#include <cstdio>
#include <string_view>

namespace {

// As a game that steers with the mouse.
void keep_pointer_in(HWND window) {
  RECT area{};
  GetWindowRect(window, &area);
  ClipCursor(&area);
}

// The hook that was installed first is called last, and so sees what repair has let through.
LRESULT CALLBACK note_injected(int code, WPARAM message, LPARAM details) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how Windows passes it
  const auto* data = reinterpret_cast<const MSLLHOOKSTRUCT*>(details);
  if (code == HC_ACTION && (data->flags & LLMHF_INJECTED) != 0 && message == WM_LBUTTONUP)
    std::putchar('!');
  return CallNextHookEx(nullptr, code, message, details);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view mode = argc > 1 ? argv[1] : "";
  const WNDCLASSA kind{.lpfnWndProc = DefWindowProcA, .lpszClassName = "Listener"};
  RegisterClassA(&kind);
  if (mode == "full") {
    CreateWindowA("Listener", "Game", WS_POPUP | WS_VISIBLE, 0, 0, GetSystemMetrics(SM_CXSCREEN),
                  GetSystemMetrics(SM_CYSCREEN), nullptr, nullptr, nullptr, nullptr);
  } else if (mode == "captive") {
    CreateWindowA("Listener", "Windowed", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 100, 150, 200, 200,
                  nullptr, nullptr, nullptr, nullptr);
  } else {
    SetWindowsHookExA(WH_MOUSE_LL, note_injected, GetModuleHandleA(nullptr), 0);
    CreateWindowA("Listener", "Listener", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 400, 150, 200, 200,
                  nullptr, nullptr, nullptr, nullptr);
  }
  for (MSG message{}; GetMessageA(&message, nullptr, 0, 0) > 0; DispatchMessageA(&message)) {
    if (message.message == WM_MOUSEWHEEL)
      std::putchar(GET_WHEEL_DELTA_WPARAM(message.wParam) > 0 ? '+' : '-');
    if (message.message == WM_LBUTTONUP) std::printf("(%d)", LOWORD(message.lParam));
    if (message.message == WM_KEYDOWN) std::putchar(static_cast<int>(message.wParam));
    if (message.message == WM_MBUTTONUP && mode == "captive") keep_pointer_in(message.hwnd);
    if (message.message == WM_RBUTTONUP) std::putchar('.');
    std::fflush(stdout);
  }
  return 0;
}
