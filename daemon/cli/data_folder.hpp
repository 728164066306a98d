#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace detent::cli {

// The files in the data folder. A demo shares only the token with the real daemon, so both can run.
class DataFolder {
 public:
  // An empty `chosen` means the system's usual folder.
  DataFolder(const std::string& chosen, bool is_demo);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path database() const { return path_ / (stem_ + ".db"); }

  [[nodiscard]] std::filesystem::path log() const { return path_ / (stem_ + ".log"); }
  // Deletes the logs, and the copies of the database that Detent made here. Throws.
  void erase_leftovers() const;

  // Locked while a daemon runs, and holds its port once it listens.
  [[nodiscard]] std::filesystem::path lock() const { return path_ / (stem_ + ".lock"); }
  [[nodiscard]] std::optional<std::uint16_t> announced_port() const;

  [[nodiscard]] std::optional<std::uint16_t> remembered_port() const;
  void remember_port(std::uint16_t port) const;

  [[nodiscard]] std::string token() const;

  // Makes one if there is none, and keeps the file private.
  [[nodiscard]] std::string ensure_token() const;

 private:
  std::filesystem::path path_;
  std::string stem_;
};

}  // namespace detent::cli
