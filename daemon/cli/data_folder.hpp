#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "http/account_check.hpp"

namespace detent::cli {

// The files in the data folder. A demo shares only the token with the real daemon, so both can run.
class DataFolder {
 public:
  // An empty `chosen` means the system's usual folder.
  DataFolder(const std::string& chosen, bool is_demo);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path database() const { return path_ / (stem_ + ".db"); }

  [[nodiscard]] std::filesystem::path log() const { return path_ / (stem_ + ".log"); }

  // A command for this folder as the user must type it, wherever the program is: "detent status".
  [[nodiscard]] std::string command(const std::string& words) const;
  // The same for `open` or `run`, which have to be told if it is the demo.
  [[nodiscard]] std::string daemon_command(const std::string& words) const;
  // Deletes the logs, and the backups and exports that Detent wrote here. Throws.
  void erase_leftovers() const;
  // Deletes the files of transfers that a crash interrupted.
  void erase_spools() const;

  // Remembers a backup or an export, so that erasing can delete it or say that it cannot.
  void note_copy(const std::filesystem::path& copy) const;
  [[nodiscard]] std::vector<std::string> copies_elsewhere() const;

  // What was done about a damaged database. It is kept, so that the next start can tell the user
  // if this one is stopped first, and so that `doctor` can say it later.
  void save_recovery(const std::string& notice) const;
  [[nodiscard]] std::optional<std::string> take_untold_recovery() const;
  [[nodiscard]] std::optional<std::string> latest_recovery() const;

  // Names a marker file as it is now, in a way that no copy of it shares. Empty if there is none.
  [[nodiscard]] std::string stamp() const;
  [[nodiscard]] std::string renew_stamp() const;

  // Locked while a daemon runs, and holds its port once it listens.
  [[nodiscard]] std::filesystem::path lock() const { return path_ / (stem_ + ".lock"); }
  [[nodiscard]] std::optional<std::uint16_t> announced_port() const;

  [[nodiscard]] std::optional<std::uint16_t> remembered_port() const;
  void remember_port(std::uint16_t port) const;

  // Tells this folder's owner from the other accounts on the computer.
  [[nodiscard]] http::AccountCheck account_check() const;

  // Each token is a file of that name.
  static constexpr const char* full_token = "token";
  static constexpr const char* metrics_token = "metrics-token";
  [[nodiscard]] std::string token(const char* name = full_token) const;
  [[nodiscard]] bool has_token(const char* name = full_token) const;
  // Makes one if there is none, or if the file is damaged, and keeps the file private.
  [[nodiscard]] std::string ensure_token(const char* name) const;
  void save_token(const char* name, const std::string& token) const;

 private:
  void erase_named(const std::string& start) const;
  [[nodiscard]] bool holds(const std::filesystem::path& file) const;
  [[nodiscard]] std::vector<std::string> noted_copies() const;

  std::filesystem::path path_;
  std::string stem_;
  bool is_chosen_;
};

}  // namespace detent::cli
