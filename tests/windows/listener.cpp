// A window that prints what an ordinary program gets: + or - for a tick, a dot for a right click,
// each key, and the place of each release of the left button. With an argument, it fills the
// screen.

#include <windows.h>

#include <cstdio>

int main(int argc, char** /*argv*/) {
  const WNDCLASSA kind{.lpfnWndProc = DefWindowProcA, .lpszClassName = "Listener"};
  RegisterClassA(&kind);
  if (argc > 1) {
    CreateWindowA("Listener", "Game", WS_POPUP | WS_VISIBLE, 0, 0, GetSystemMetrics(SM_CXSCREEN),
                  GetSystemMetrics(SM_CYSCREEN), nullptr, nullptr, nullptr, nullptr);
  } else {
    CreateWindowA("Listener", "Listener", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 400, 150, 200, 200,
                  nullptr, nullptr, nullptr, nullptr);
  }
  for (MSG message{}; GetMessageA(&message, nullptr, 0, 0) > 0; DispatchMessageA(&message)) {
    if (message.message == WM_MOUSEWHEEL)
      std::putchar(GET_WHEEL_DELTA_WPARAM(message.wParam) > 0 ? '+' : '-');
    if (message.message == WM_LBUTTONUP) std::printf("(%d)", LOWORD(message.lParam));
    if (message.message == WM_KEYDOWN) std::putchar(static_cast<int>(message.wParam));
    if (message.message == WM_RBUTTONUP) std::putchar('.');
    std::fflush(stdout);
  }
  return 0;
}
