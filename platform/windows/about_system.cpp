#include "platform/about_system.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "platform/windows/win32.hpp"

namespace detent::platform {
namespace {

std::string variable_or_nothing(const wchar_t* name) {
  const wchar_t* value = _wgetenv(name);
  return value != nullptr ? narrow(value) : "";
}

}  // namespace

// The registry calls Windows 11 "Windows 10" too, so only the build tells them apart.
AboutSystem about_system() {
  std::array<wchar_t, 32> build{};
  DWORD size = sizeof build;
  RegGetValueW(HKEY_LOCAL_MACHINE, LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)",
               L"CurrentBuildNumber", RRF_RT_REG_SZ, nullptr, build.data(), &size);
  return {fmt::format("Windows, build {}", narrow(build.data())), "Windows",
          variable_or_nothing(L"USERNAME"), variable_or_nothing(L"USERPROFILE")};
}

}  // namespace detent::platform
