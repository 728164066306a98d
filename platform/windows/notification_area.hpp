#pragma once

#include "platform/notifier.hpp"
#include "platform/tray.hpp"
#include "platform/windows/window_thread.hpp"

namespace detent::platform {

// The one icon, which the tray and the notifications share: Windows shows a program's notification
// as coming from its icon. Without a tray, the icon is there only while a notification is.
class NotificationArea {
 public:
  NotificationArea();
  ~NotificationArea();

  void show_state(std::optional<TrayState> state, std::function<void(int)> on_chosen);
  void notify(Notification notification, std::function<void(bool)> done);
  void watch(std::function<void()> on_ready);

 private:
  std::optional<LRESULT> on_message(HWND window, UINT message, WPARAM first, LPARAM second);
  void on_icon_event(HWND window, UINT event);
  bool put_icon(HWND window, const Notification* notification = nullptr);
  static void remove_icon(HWND window);
  void show_menu(HWND window);
  void tell_if_ready(HWND window);

  UINT explorer_started_ = RegisterWindowMessageW(L"TaskbarCreated");
  std::optional<TrayState> state_;
  std::function<void(int)> on_chosen_;
  std::function<void()> on_ready_;
  std::vector<Action> actions_;  // the latest notification's
  bool has_balloon_ = false;     // Windows would queue a second, and not say which one was clicked
  WindowThread thread_;
};

}  // namespace detent::platform
