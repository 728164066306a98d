#include "platform/autostart.hpp"

#include <array>
#include <chrono>

#include "input/clock.hpp"
#include "platform/windows/win32.hpp"

namespace detent::platform {
namespace {

constexpr const wchar_t* run_key = L"Software\\Microsoft\\Windows\\CurrentVersion\\Run";
// Task Manager's switch. An odd first byte is off.
constexpr const wchar_t* approval_key =
    L"Software\\Microsoft\\Windows\\CurrentVersion\\Explorer\\StartupApproved\\Run";
constexpr const wchar_t* value_name = L"Detent";

// Paths cannot hold a quote, so only a backslash before the closing one needs care.
std::wstring command_line(const std::vector<std::string>& arguments) {
  std::wstring line = L'"' + windowed_program().wstring() + L'"';
  for (const std::string& argument : arguments)
    line += L" \"" + widen(argument) + (argument.ends_with('\\') ? L"\\\"" : L"\"");
  return line;
}

class RunEntry final : public Autostart {
 public:
  explicit RunEntry(const std::vector<std::string>& arguments)
      : command_{command_line(arguments)} {}

  [[nodiscard]] bool is_enabled() const override {
    std::array<wchar_t, 2048> stored{};
    std::array<unsigned char, 64> approval{};
    DWORD size = sizeof stored;
    if (RegGetValueW(HKEY_CURRENT_USER, run_key, value_name, RRF_RT_REG_SZ, nullptr, stored.data(),
                     &size) != ERROR_SUCCESS)
      return false;
    size = sizeof approval;
    const bool is_switched =
        RegGetValueW(HKEY_CURRENT_USER, approval_key, value_name, RRF_RT_REG_BINARY, nullptr,
                     approval.data(), &size) == ERROR_SUCCESS;
    // The same path can be typed in another letter case.
    return CompareStringOrdinal(command_.c_str(), -1, stored.data(), -1, TRUE) == CSTR_EQUAL &&
           (!is_switched || approval[0] % 2 == 0);
  }

  void set_enabled(bool enabled) override {
    if (!enabled && !is_enabled()) return;
    constexpr std::size_t longest_command = 260;
    if (enabled && command_.size() > longest_command)
      throw std::runtime_error{
          "Windows starts no command of over 260 characters; choose a shorter folder"};
    const auto size = static_cast<DWORD>((command_.size() + 1) * sizeof(wchar_t));
    const LSTATUS result = enabled ? RegSetKeyValueW(HKEY_CURRENT_USER, run_key, value_name, REG_SZ,
                                                     command_.c_str(), size)
                                   : RegDeleteKeyValueW(HKEY_CURRENT_USER, run_key, value_name);
    if (result != ERROR_SUCCESS)
      throw_error("cannot write the registry", static_cast<DWORD>(result));
    RegDeleteKeyValueW(HKEY_CURRENT_USER, approval_key, value_name);
  }

 private:
  std::wstring command_;
};

// Its streams go nowhere, so a failure is logged and shown once, by the caller.
DWORD run_to_end(std::wstring command) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const KernelObject nowhere{CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE,
                                         FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                                         OPEN_EXISTING, 0, nullptr)};
  STARTUPINFOW startup{.cb = sizeof startup,
                       .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                       .hStdInput = nowhere.get(),
                       .hStdOutput = nowhere.get(),
                       .hStdError = nowhere.get()};
  PROCESS_INFORMATION started{};
  const std::filesystem::path program = windowed_program();
  if (CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                     &startup, &started) == 0)
    throw_last_error("cannot start", &program);
  const KernelObject thread{started.hThread};
  const KernelObject process{started.hProcess};
  DWORD status = 1;
  WaitForSingleObject(process.get(), INFINITE);
  GetExitCodeProcess(process.get(), &status);
  return status;
}

}  // namespace

std::unique_ptr<Autostart> make_autostart(const std::vector<std::string>& arguments) {
  return std::make_unique<RunEntry>(arguments);
}

bool is_installed() {
  std::error_code unreadable;
  return std::filesystem::exists(windowed_program().replace_filename("uninstall.exe"), unreadable);
}

bool start_as_service() { return false; }

int keep_running(const std::vector<std::string>& arguments) {
  constexpr int most_quick_crashes = 5;
  constexpr DWORD highest_own_status = 2;
  // The daemon inherits this, and then a crash ends it without waiting behind a dialog.
  SetErrorMode(SEM_NOGPFAULTERRORBOX);
  for (int quick_crashes = 0; quick_crashes < most_quick_crashes;) {
    const auto started = input::monotonic_now();
    const DWORD status = run_to_end(command_line(arguments));
    if (status <= highest_own_status) return static_cast<int>(status);
    quick_crashes =
        input::monotonic_now() - started < std::chrono::minutes{1} ? quick_crashes + 1 : 1;
    Sleep(1000);
  }
  return 1;
}

}  // namespace detent::platform
