#include "platform/system.hpp"

#include "platform/windows/win32.hpp"
// These need windows.h first.
#include <bcrypt.h>
#include <conio.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <io.h>
#include <objbase.h>
#include <shellapi.h>

#include <array>
#include <csignal>

#include "platform/autostart.hpp"

namespace detent::platform {
namespace {

bool has_stream(DWORD which) {
  HANDLE stream = GetStdHandle(which);
  return stream != nullptr && stream != INVALID_HANDLE_VALUE &&
         GetFileType(stream) != FILE_TYPE_UNKNOWN;
}

// The console belongs to the shell, which expects its code page back.
struct Utf8Console {
  Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console() { SetConsoleOutputCP(before); }

  UINT before = GetConsoleOutputCP();
};

bool can_print_errors = false;

BOOL WINAPI on_console_event(DWORD event) {
  if (event != CTRL_CLOSE_EVENT) return FALSE;
  std::raise(SIGTERM);
  Sleep(INFINITE);  // the process is ended as soon as this returns
  return TRUE;
}

}  // namespace

const Traits traits{.needs_administrator_to_permit = false,
                    .reads_motion_in_background = false,
                    .must_reuse_address = false,
                    .needs_consent_to_repair = false};

void prepare_streams() {
  // A pipe or a file that detent.exe was given is kept.
  const std::array missing{!has_stream(STD_INPUT_HANDLE), !has_stream(STD_OUTPUT_HANDLE),
                           !has_stream(STD_ERROR_HANDLE)};
  const bool is_attached = (missing[1] || missing[2]) && AttachConsole(ATTACH_PARENT_PROCESS) != 0;
  if (missing[0]) std::freopen(is_attached ? "CONIN$" : "NUL", "r", stdin);
  if (missing[1]) std::freopen(is_attached ? "CONOUT$" : "NUL", "w+", stdout);
  if (missing[2]) std::freopen(is_attached ? "CONOUT$" : "NUL", "w+", stderr);
  can_print_errors = is_attached || !missing[2];
  static const Utf8Console console;
  // Ctrl+C ends the process without running destructors.
  SetConsoleCtrlHandler(
      [](DWORD /*event*/) -> BOOL {
        SetConsoleOutputCP(console.before);
        return FALSE;
      },
      TRUE);
  for (std::FILE* stream : {stdin, stdout}) {
    if (!is_terminal(stream)) _setmode(_fileno(stream), _O_BINARY);
  }
}

void report_failure(const std::string& message) {
  if (can_print_errors) {
    std::fprintf(stderr, "detent: %s\n", message.c_str());
  } else {
    MessageBoxW(nullptr, widen(message).c_str(), L"Detent", MB_OK | MB_ICONERROR);
  }
}

std::string random_secret() {
  std::array<unsigned char, 32> bytes{};
  if (BCryptGenRandom(nullptr, bytes.data(), bytes.size(), BCRYPT_USE_SYSTEM_PREFERRED_RNG) < 0)
    throw std::runtime_error{"cannot get random numbers"};
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::chrono::seconds utc_offset(input::UtcTime at) {
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
  constexpr std::chrono::seconds from_1601_to_1970{11'644'473'600};
  const auto ticks = static_cast<std::uint64_t>(
      Ticks{std::chrono::floor<std::chrono::seconds>(at.time_since_epoch()) + from_1601_to_1970}
          .count());
  FILETIME file_time{static_cast<DWORD>(ticks), static_cast<DWORD>(ticks >> 32U)};
  SYSTEMTIME utc{};
  SYSTEMTIME local{};
  if (FileTimeToSystemTime(&file_time, &utc) == 0 ||
      SystemTimeToTzSpecificLocalTime(nullptr, &utc, &local) == 0 ||
      SystemTimeToFileTime(&local, &file_time) == 0) {
    return {};
  }
  const std::uint64_t shifted =
      std::uint64_t{file_time.dwHighDateTime} << 32U | file_time.dwLowDateTime;
  return std::chrono::floor<std::chrono::seconds>(
      Ticks{static_cast<std::int64_t>(shifted - ticks)});
}

// Nothing here needs elevation, and it grants no further access to devices.
bool is_administrator() { return false; }

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as an integer
  return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

bool is_enter_pressed_within(std::chrono::milliseconds patience) {
  Sleep(static_cast<DWORD>(patience.count()));
  while (_kbhit() != 0) {
    if (_getch() == '\r') return true;
  }
  return false;
}

void prepare_signals() { SetConsoleCtrlHandler(on_console_event, TRUE); }

// Windows does both by itself.
void keep_memory_small() {}
void release_memory() {}

// The installer puts a command of this name on the PATH.
std::string shell_word(const std::string& text) {
  return text.find_first_of(" &()^") == std::string::npos ? text : '"' + text + '"';
}

std::string program_command() {
  return is_installed() ? "detent" : shell_word(windowed_program().replace_extension().string());
}

bool open_in_browser(const std::string& url) {
  const HRESULT com = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
  const std::wstring address = widen(url);
  SHELLEXECUTEINFOW request{.cbSize = sizeof request,
                            .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                            .lpVerb = L"open",
                            .lpFile = address.c_str(),
                            .nShow = SW_SHOWNORMAL};
  const bool is_asked = ShellExecuteExW(&request) != 0;
  if (SUCCEEDED(com)) CoUninitialize();
  return is_asked;
}

}  // namespace detent::platform
