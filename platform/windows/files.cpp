#include "platform/files.hpp"

#include "platform/windows/win32.hpp"
// These need windows.h first.
#include <knownfolders.h>
#include <sddl.h>
#include <shlobj.h>

#include <algorithm>

namespace detent::platform {
namespace {

namespace fs = std::filesystem;

// Full control for this user, nothing for anyone else, and nothing inherited from above.
class OwnerOnly {
 public:
  explicit OwnerOnly(bool is_folder = false) {
    const auto user = user_of(GetCurrentProcess());
    if (!user) throw_last_error("cannot tell who the user is");
    const std::wstring rule =
        std::wstring{is_folder ? L"D:P(A;OICI;FA;;;" : L"D:P(A;;FA;;;"} + *user + L")";
    if (ConvertStringSecurityDescriptorToSecurityDescriptorW(
            rule.c_str(), SDDL_REVISION_1, &attributes_.lpSecurityDescriptor, nullptr) == 0) {
      throw_last_error("cannot make a file private");
    }
  }
  OwnerOnly(const OwnerOnly&) = delete;
  OwnerOnly& operator=(const OwnerOnly&) = delete;
  ~OwnerOnly() { LocalFree(attributes_.lpSecurityDescriptor); }

  SECURITY_ATTRIBUTES* get() { return &attributes_; }

 private:
  SECURITY_ATTRIBUTES attributes_{sizeof(SECURITY_ATTRIBUTES), nullptr, FALSE};
};

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

KernelObject open_private(const fs::path& path, DWORD disposition,
                          DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  OwnerOnly security;
  HANDLE file = CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, share_all, security.get(),
                            disposition, flags, nullptr);
  if (file == INVALID_HANDLE_VALUE) throw_last_error("cannot write", &path);
  return KernelObject{file};
}

void write_all(HANDLE file, std::string_view content, const fs::path& path) {
  for (DWORD written = 0; !content.empty(); content.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(content.size(), 1U << 24U));
    if (WriteFile(file, content.data(), size, &written, nullptr) == 0)
      throw_last_error("cannot write", &path);
  }
}

// A locked range cannot be read by others, so the lock is on a byte far past the text.
OVERLAPPED locked_byte() {
  OVERLAPPED place{};
  place.OffsetHigh = 1;
  return place;
}

bool lock(HANDLE file, DWORD flags) {
  OVERLAPPED place = locked_byte();
  return LockFileEx(file, flags | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != 0;
}

// Closing the file would do it too, but only when the system gets round to it.
void unlock(HANDLE file) {
  OVERLAPPED place = locked_byte();
  UnlockFileEx(file, 0, 1, 0, &place);
}

class RangeLock final : public FileLock {
 public:
  RangeLock(KernelObject file, fs::path path) : file_{std::move(file)}, path_{std::move(path)} {
    if (SetEndOfFile(file_.get()) == 0) throw_last_error("cannot write", &path_);
  }
  ~RangeLock() override { unlock(file_.get()); }

  void announce(std::string_view text) override { write_all(file_.get(), text, path_); }

 private:
  KernelObject file_;
  fs::path path_;
};

}  // namespace

fs::path default_data_folder() {
  wchar_t* found = nullptr;
  const HRESULT result =
      SHGetKnownFolderPath(FOLDERID_LocalAppData, KF_FLAG_DEFAULT, nullptr, &found);
  const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> freed{found, CoTaskMemFree};
  if (FAILED(result))
    throw std::runtime_error{"there is no %LOCALAPPDATA%. Name a folder with --data-dir"};
  return fs::path{found} / "Detent";
}

void prepare_private_folder(const fs::path& folder) {
  std::error_code reported_below;
  fs::create_directories(folder.parent_path(), reported_below);
  OwnerOnly security{true};
  if (!fs::is_directory(folder, reported_below) &&
      CreateDirectoryW(folder.c_str(), security.get()) == 0 &&
      GetLastError() != ERROR_ALREADY_EXISTS) {
    throw_last_error("cannot create the data folder", &folder);
  }
  open_private(folder / ("probe." + std::to_string(GetCurrentProcessId())), CREATE_ALWAYS,
               FILE_FLAG_DELETE_ON_CLOSE);
}

void create_private_file(const fs::path& path) { open_private(path, OPEN_ALWAYS); }

void write_private_file(const fs::path& path, std::string_view content) {
  // A new file, since one that exists keeps its own access list.
  const fs::path draft = fs::path{path} += "." + std::to_string(GetCurrentProcessId());
  DeleteFileW(draft.c_str());
  try {
    KernelObject file = open_private(draft, CREATE_NEW);
    write_all(file.get(), content, path);
    if (FlushFileBuffers(file.get()) == 0) throw_last_error("cannot write", &path);
    file.reset();
    if (MoveFileExW(draft.c_str(), path.c_str(), MOVEFILE_REPLACE_EXISTING) == 0)
      throw_last_error("cannot write", &path);
  } catch (const std::runtime_error&) {
    DeleteFileW(draft.c_str());
    throw;
  }
}

std::string stamp_of(const fs::path& path) try {
  if (!fs::exists(path)) return "";
  BY_HANDLE_FILE_INFORMATION file{};
  if (GetFileInformationByHandle(open_private(path, OPEN_EXISTING).get(), &file) == 0) return "";
  std::string stamp;
  for (const DWORD part : {file.dwVolumeSerialNumber, file.nFileIndexHigh, file.nFileIndexLow,
                           file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime})
    stamp += std::to_string(part) + " ";
  return stamp;
} catch (const std::runtime_error& /*unreadable*/) {
  return "";
}

std::unique_ptr<FileLock> try_lock(const fs::path& path) {
  KernelObject file = open_private(path, OPEN_ALWAYS);
  if (lock(file.get(), LOCKFILE_EXCLUSIVE_LOCK))
    return std::make_unique<RangeLock>(std::move(file), path);
  if (GetLastError() != ERROR_LOCK_VIOLATION) throw_last_error("cannot lock", &path);
  return nullptr;
}

bool is_locked(const fs::path& path) {
  HANDLE opened =
      CreateFileW(path.c_str(), GENERIC_READ, share_all, nullptr, OPEN_EXISTING, 0, nullptr);
  if (opened == INVALID_HANDLE_VALUE) {
    if (GetLastError() == ERROR_ACCESS_DENIED) throw_last_error("cannot read", &path);
    return false;
  }
  const KernelObject file{opened};
  const bool is_free = lock(opened, 0);
  if (is_free) unlock(opened);
  return !is_free;
}

}  // namespace detent::platform
