#include "platform/windows/notification_area.hpp"

// These need windows.h first.
#include <shellapi.h>

#include <algorithm>
#include <span>

#include "input/local_dates.hpp"
#include "platform/icon/tray_icon.hpp"

namespace detent::platform {
namespace {

constexpr UINT icon_event = WM_APP + 1;
constexpr UINT_PTR retry_timer = 1;
constexpr UINT retry_ms = 30'000;

// Not during a full-screen game or a presentation, nor behind the lock screen.
bool may_interrupt() {
  QUERY_USER_NOTIFICATION_STATE state{};
  return FAILED(SHQueryUserNotificationState(&state)) || state == QUNS_ACCEPTS_NOTIFICATIONS ||
         state == QUNS_APP;
}

void copy_text(std::string_view text, std::span<wchar_t> field) {
  std::wstring wide = widen(text).substr(0, field.size() - 1);
  if (!wide.empty() && IS_HIGH_SURROGATE(wide.back())) wide.pop_back();
  std::ranges::copy(wide, field.begin());
}

HICON make_icon(SummaryState state) {
  const int size = GetSystemMetrics(SM_CXSMICON);
  const std::vector<std::uint32_t> pixels = draw_icon(state, size);
  const std::vector<std::uint32_t> no_mask(pixels.size());
  ICONINFO parts{.fIcon = TRUE,
                 .hbmMask = CreateBitmap(size, size, 1, 1, no_mask.data()),
                 .hbmColor = CreateBitmap(size, size, 1, 32, pixels.data())};
  HICON icon = CreateIconIndirect(&parts);
  DeleteObject(parts.hbmMask);
  DeleteObject(parts.hbmColor);
  return icon;
}

// One ampersand would mark the access key.
std::wstring menu_text(std::string_view label) {
  std::string escaped;
  for (const char c : label) escaped.append(c == '&' ? 2 : 1, c);
  return widen(escaped);
}

class Icon final : public Tray {
 public:
  explicit Icon(std::function<void(int)> on_chosen) : on_chosen_{std::move(on_chosen)} {}
  ~Icon() override { area_->show_state({}, {}); }
  void show(TrayState state) override { area_->show_state(std::move(state), on_chosen_); }

 private:
  std::function<void(int)> on_chosen_;
  std::shared_ptr<NotificationArea> area_ = shared_instance<NotificationArea>();
};

class Balloons final : public Notifier {
 public:
  void show(Notification notification, std::function<void(bool)> done) override {
    notification.title = input::with_local_dates(notification.title);
    notification.body = input::with_local_dates(notification.body);
    area_->notify(std::move(notification), std::move(done));
  }
  void watch(std::function<void()> on_ready) override { area_->watch(std::move(on_ready)); }

 private:
  std::shared_ptr<NotificationArea> area_ = shared_instance<NotificationArea>();
};

}  // namespace

NotificationArea::NotificationArea()
    : thread_{{.class_name = L"DetentIcon",
               .is_message_only = false,
               .on_message = [this](auto... arguments) { return on_message(arguments...); }}} {
  // Explorer's messages would not reach an elevated process.
  thread_.post([this](HWND window) {
    for (const UINT message : {explorer_started_, icon_event})
      ChangeWindowMessageFilterEx(window, message, MSGFLT_ALLOW, nullptr);
  });
}

NotificationArea::~NotificationArea() { thread_.post(remove_icon); }

void NotificationArea::show_state(std::optional<TrayState> state,
                                  std::function<void(int)> on_chosen) {
  thread_.post([this, shown = std::move(state), choose = std::move(on_chosen)](HWND window) {
    state_ = shown;
    on_chosen_ = choose;
    state_ ? void(put_icon(window)) : remove_icon(window);
  });
}

void NotificationArea::notify(Notification notification, std::function<void(bool)> done) {
  thread_.post([this, shown = std::move(notification), report = std::move(done)](HWND window) {
    const bool is_shown = !has_balloon_ && may_interrupt() && put_icon(window, &shown);
    if (is_shown) actions_ = shown.actions;
    // Nothing announces the end of a game, nor always that of a balloon.
    if (is_shown || !has_balloon_) SetTimer(window, retry_timer, retry_ms, nullptr);
    has_balloon_ = has_balloon_ || is_shown;
    report(is_shown);
  });
}

void NotificationArea::watch(std::function<void()> on_ready) {
  thread_.post([this, ready = std::move(on_ready)](HWND /*window*/) {
    on_ready_ = ready;
    on_ready_();
  });
}

void NotificationArea::tell_if_ready(HWND window) {
  has_balloon_ = false;
  if (!may_interrupt()) return;
  KillTimer(window, retry_timer);
  if (on_ready_) on_ready_();
}

bool NotificationArea::put_icon(HWND window, const Notification* notification) {
  NOTIFYICONDATAW data{.cbSize = sizeof data,
                       .hWnd = window,
                       .uFlags = NIF_MESSAGE | NIF_ICON | NIF_TIP | NIF_SHOWTIP,
                       .uCallbackMessage = icon_event,
                       .hIcon = make_icon(state_ ? state_->icon : SummaryState::noisy)};
  copy_text(state_ ? "Detent\n" + state_->tooltip : "Detent", data.szTip);
  if (notification != nullptr) {
    data.uFlags |= NIF_INFO;
    data.dwInfoFlags = notification->is_quiet ? NIIF_INFO | NIIF_NOSOUND : NIIF_WARNING;
    copy_text(notification->title, data.szInfoTitle);
    copy_text(notification->body, data.szInfo);
  }
  bool is_there = Shell_NotifyIconW(NIM_MODIFY, &data) != 0;
  if (!is_there && Shell_NotifyIconW(NIM_ADD, &data) != 0) {
    is_there = true;
    data.uVersion = NOTIFYICON_VERSION_4;
    Shell_NotifyIconW(NIM_SETVERSION, &data);
  }
  DestroyIcon(data.hIcon);  // the shell has made a copy
  return is_there;
}

void NotificationArea::remove_icon(HWND window) {
  NOTIFYICONDATAW data{.cbSize = sizeof data, .hWnd = window};
  Shell_NotifyIconW(NIM_DELETE, &data);
}

std::optional<LRESULT> NotificationArea::on_message(HWND window, UINT message, WPARAM first,
                                                    LPARAM second) {
  if (message == explorer_started_ && state_) put_icon(window);
  if (message == explorer_started_ || (message == WM_TIMER && first == retry_timer))
    tell_if_ready(window);
  if (message == icon_event) on_icon_event(window, LOWORD(second));
  return message == WM_CLOSE ? std::optional<LRESULT>{0} : std::nullopt;
}

// A balloon has no buttons, so a click takes its first action.
void NotificationArea::on_icon_event(HWND window, UINT event) {
  if (event == NIN_BALLOONUSERCLICK && !actions_.empty()) actions_.front().on_chosen();
  if (event == NIN_BALLOONUSERCLICK || event == NIN_BALLOONTIMEOUT || event == NIN_BALLOONHIDE) {
    if (!state_) remove_icon(window);
    tell_if_ready(window);
  }
  if (!state_) return;
  if (event == NIN_SELECT || event == NIN_KEYSELECT) on_chosen_(state_->menu.front().id);
  if (event == WM_CONTEXTMENU) show_menu(window);
}

void NotificationArea::show_menu(HWND window) {
  POINT anchor{};
  GetCursorPos(&anchor);
  HMENU menu = CreatePopupMenu();
  for (const MenuItem& item : state_->menu) {
    const UINT flags = item.label.empty()       ? MF_SEPARATOR
                       : item.is_ticked == true ? MF_CHECKED
                                                : MF_STRING;
    AppendMenuW(menu, flags, static_cast<UINT_PTR>(item.id), menu_text(item.label).c_str());
  }
  SetMenuDefaultItem(menu, 0, TRUE);
  // Without the first call a click elsewhere would not close the menu, and without the last it
  // would vanish the next time.
  SetForegroundWindow(window);
  const int chosen = TrackPopupMenu(menu, TPM_RETURNCMD | TPM_NONOTIFY | TPM_RIGHTBUTTON, anchor.x,
                                    anchor.y, 0, window, nullptr);
  PostMessageW(window, WM_NULL, 0, 0);
  DestroyMenu(menu);
  if (NOTIFYICONDATAW data{.cbSize = sizeof data, .hWnd = window}; chosen == 0)
    Shell_NotifyIconW(NIM_SETFOCUS, &data);
  if (chosen != 0 && on_chosen_) on_chosen_(chosen);
}

std::unique_ptr<Tray> make_tray(std::function<void(int)> on_chosen) {
  return std::make_unique<Icon>(std::move(on_chosen));
}

std::unique_ptr<Notifier> make_notifier() { return std::make_unique<Balloons>(); }

std::optional<std::string> check_tray() {
  if (FindWindowW(L"Shell_TrayWnd", nullptr) != nullptr) return std::nullopt;
  return "Explorer is not running";
}

std::optional<std::string> check_notifications() { return check_tray(); }

}  // namespace detent::platform
