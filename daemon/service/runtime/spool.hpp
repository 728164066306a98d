#pragma once

#include <filesystem>
#include <random>
#include <string>

namespace detent::service {

// A private folder beside the given file, for a file that is too large to hold in memory. It is
// deleted with this object.
class Spool {
 public:
  static constexpr const char* ending = ".transfer-";

  // Throws std::filesystem::filesystem_error.
  explicit Spool(std::filesystem::path beside)
      : folder_{std::move(beside += ending + std::to_string(std::random_device{}()))} {
    std::filesystem::create_directory(folder_);
    std::error_code unsupported;  // as on a memory stick
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all, unsupported);
  }
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool() {
    std::error_code gone;
    std::filesystem::remove_all(folder_, gone);
  }

  [[nodiscard]] std::filesystem::path file(const char* name = "file") const {
    return folder_ / name;
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace detent::service
