#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace detent::platform {

std::wstring widen(std::string_view text);
std::string narrow(std::wstring_view text);

// Throws std::runtime_error with the system's words for the error.
[[noreturn]] void throw_error(const std::string& what, DWORD error);
// For the call that just failed. Nothing is computed until its error has been read.
[[noreturn]] inline void throw_last_error(const char* what,
                                          const std::filesystem::path* path = nullptr) {
  const DWORD error = GetLastError();
  throw_error(path != nullptr ? what + (" " + path->string()) : what, error);
}

struct CloseKernelObject {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using KernelObject = std::unique_ptr<void, CloseKernelObject>;

// The security identifier of the account that runs it, as text.
std::optional<std::wstring> user_of(HANDLE process);

// Sleep alone is as coarse as the system's tick, 16 ms.
KernelObject make_fine_timer();
void wait_finely(HANDLE timer, LONGLONG hundreds_of_ns);

// detent.exe, which opens no console, even when this is its twin for terminals, detent.com.
std::filesystem::path windowed_program();

}  // namespace detent::platform
