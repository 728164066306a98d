#pragma once

#include <filesystem>
#include <random>

namespace detent::test {

// A folder that goes with the test.
class Scratch {
 public:
  Scratch() { std::filesystem::create_directory(folder_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  [[nodiscard]] std::filesystem::path database() const { return folder_ / "detent.db"; }

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("detent-" + std::to_string(std::random_device{}()));
};

}  // namespace detent::test
