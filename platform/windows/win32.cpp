#include "platform/windows/win32.hpp"

// This needs windows.h first.
#include <sddl.h>

#include <array>

#include "input/text.hpp"

namespace detent::platform {

std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string narrow(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                          static_cast<int>(bytes.size()), nullptr, nullptr)));
  return bytes;
}

void throw_error(const std::string& what, DWORD error) {
  std::array<wchar_t, 512> words{};
  const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS,
                                      nullptr, error, 0, words.data(), words.size(), nullptr);
  throw std::runtime_error{what + ": " +
                           (length > 0 ? input::printable(narrow({words.data(), length}))
                                       : "error " + std::to_string(error))};
}

std::optional<std::wstring> user_of(HANDLE process) {
  HANDLE opened = nullptr;
  if (OpenProcessToken(process, TOKEN_QUERY, &opened) == 0) return std::nullopt;
  const KernelObject token{opened};
  alignas(TOKEN_USER) std::array<char, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
  DWORD size = 0;
  wchar_t* sid = nullptr;
  if (GetTokenInformation(opened, TokenUser, user.data(), user.size(), &size) == 0 ||
      ConvertSidToStringSidW(reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid, &sid) == 0)
    return std::nullopt;
  std::wstring text = sid;
  LocalFree(sid);
  return text;
}

KernelObject make_fine_timer() {
  constexpr DWORD high_resolution = 0x2;  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
  return KernelObject{CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS)};
}

void wait_finely(HANDLE timer, LONGLONG hundreds_of_ns) {
  LARGE_INTEGER due{};
  due.QuadPart = -hundreds_of_ns;  // negative means from now
  SetWaitableTimer(timer, &due, 0, nullptr, nullptr, FALSE) != 0
      ? void(WaitForSingleObject(timer, INFINITE))
      : Sleep(1);
}

std::filesystem::path windowed_program() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return std::filesystem::path{path}.replace_extension(L".exe");
}

}  // namespace detent::platform
