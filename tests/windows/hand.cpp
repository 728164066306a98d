// Does what only Windows itself would, for a test under Wine.
//
//   windows_hand WINDOW_CLASS MESSAGE FIRST [SECOND]   MESSAGE is a number, or a name to register

#include <windows.h>

#include <cstdlib>

int main(int argc, char** argv) {
  HWND window = argc >= 4 ? FindWindowA(argv[1], nullptr) : nullptr;
  if (window == nullptr) return 1;
  const auto number = [argv](int place) { return std::strtoul(argv[place], nullptr, 0); };
  const UINT message = number(2) != 0 ? number(2) : RegisterWindowMessageA(argv[2]);
  SendNotifyMessageA(window, message, number(3), argc > 4 ? number(4) : 0);
  return 0;
}
