#pragma once

#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>

#include "input/text.hpp"
#include "platform/files.hpp"

namespace detent::cli {

// A file that a command was told to read, or standard input for "-".
class GivenFile {
 public:
  // Throws with the cause.
  explicit GivenFile(const std::string& name) : name_{name}, path_{platform::path_of(name)} {
    if (is_piped()) return;
    if (std::error_code unknown; std::filesystem::is_directory(path_, unknown))
      fail("it is a folder");
    file_.open(path_, std::ios::binary);
    if (!file_) fail(std::generic_category().message(errno));
  }

  std::istream& stream() { return is_piped() ? std::cin : file_; }

  [[nodiscard]] std::string title() const {
    return is_piped() ? "Standard input" : input::printable(path_.stem().string());
  }

  // Zero if it is unknown.
  [[nodiscard]] std::uintmax_t size() const {
    std::error_code unknown;
    const std::uintmax_t bytes = std::filesystem::file_size(path_, unknown);
    return unknown || is_piped() ? 0 : bytes;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw std::runtime_error{"cannot read " + (is_piped() ? "standard input" : name_) + ": " +
                             cause};
  }

 private:
  [[nodiscard]] bool is_piped() const { return name_ == "-"; }

  std::string name_;
  std::filesystem::path path_;
  std::ifstream file_;
};

}  // namespace detent::cli
