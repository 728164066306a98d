#include "cli/data_folder.hpp"

#include <algorithm>
#include <fstream>
#include <set>
#include <thread>

#include "platform/accounts.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "service/runtime/spool.hpp"

namespace detent::cli {
namespace {

namespace fs = std::filesystem;

std::optional<std::uint16_t> read_port(const fs::path& path) {
  std::uint16_t port = 0;
  if (!(std::ifstream{path} >> port) || port == 0) return std::nullopt;
  return port;
}

constexpr const char* told_recovery = ".db.recovery";
constexpr const char* untold_recovery = ".db.recovery-untold";

}  // namespace

DataFolder::DataFolder(const std::string& chosen, bool is_demo)
    : path_{chosen.empty() ? platform::default_data_folder()
                           : fs::absolute(platform::path_of(chosen))},
      stem_{is_demo ? "demo" : "detent"},
      is_chosen_{!chosen.empty()} {}

std::string DataFolder::command(const std::string& words) const {
  return platform::program_command() + " " + words +
         (is_chosen_ ? " --data-dir " + platform::shell_word(path_.string()) : "");
}

std::string DataFolder::daemon_command(const std::string& words) const {
  return command(stem_ == "demo" ? words + " --demo" : words);
}

std::optional<std::uint16_t> DataFolder::announced_port() const { return read_port(lock()); }

std::optional<std::uint16_t> DataFolder::remembered_port() const {
  return read_port(path_ / (stem_ + ".port"));
}

void DataFolder::remember_port(std::uint16_t port) const {
  platform::write_private_file(path_ / (stem_ + ".port"), std::to_string(port) + "\n");
}

void DataFolder::erase_named(const std::string& start) const {
  for (const auto& entry : std::vector<fs::directory_entry>{fs::directory_iterator{path_}, {}}) {
    if (entry.path().filename().string().starts_with(start)) fs::remove_all(entry.path());
  }
}

void DataFolder::erase_leftovers() const {
  for (const char* ending : {".log", ".1.log", ".db."}) erase_named(stem_ + ending);
  std::string kept;
  for (const std::string& copy : noted_copies()) {
    if (holds(platform::path_of(copy))) {
      fs::remove(platform::path_of(copy));
    } else {
      kept += copy + '\n';
    }
  }
  fs::remove(path_ / (stem_ + ".copies"));
  if (!kept.empty()) platform::write_private_file(path_ / (stem_ + ".copies"), kept);
}

bool DataFolder::holds(const fs::path& file) const {
  std::error_code unknown;
  const fs::path inside = fs::relative(file.parent_path(), path_, unknown);
  return !inside.empty() && *inside.begin() != "..";
}

void DataFolder::erase_spools() const { erase_named(stem_ + ".db" + service::Spool::ending); }

void DataFolder::note_copy(const fs::path& copy) const {
  platform::create_private_file(path_ / (stem_ + ".copies"));
  std::ofstream{path_ / (stem_ + ".copies"), std::ios::app} << fs::absolute(copy).string() << '\n';
}

std::vector<std::string> DataFolder::copies_elsewhere() const {
  std::vector<std::string> copies = noted_copies();
  std::erase_if(copies, [this](const std::string& copy) { return holds(platform::path_of(copy)); });
  return copies;
}

// Those that are still there.
std::vector<std::string> DataFolder::noted_copies() const {
  std::set<std::string> copies;
  std::ifstream list{path_ / (stem_ + ".copies")};
  for (std::string line; std::getline(list, line);) {
    if (std::error_code unknown; fs::exists(platform::path_of(line), unknown)) copies.insert(line);
  }
  return {copies.begin(), copies.end()};
}

void DataFolder::save_recovery(const std::string& notice) const {
  platform::write_private_file(path_ / (stem_ + untold_recovery), notice + "\n");
}

std::optional<std::string> DataFolder::take_untold_recovery() const {
  std::error_code absent;
  fs::rename(path_ / (stem_ + untold_recovery), path_ / (stem_ + told_recovery), absent);
  return absent ? std::nullopt : latest_recovery();
}

std::optional<std::string> DataFolder::latest_recovery() const {
  for (const char* ending : {untold_recovery, told_recovery}) {
    std::ifstream file{path_ / (stem_ + ending)};
    if (std::string notice; std::getline(file, notice)) return notice;
  }
  return std::nullopt;
}

std::string DataFolder::stamp() const { return platform::stamp_of(path_ / (stem_ + ".stamp")); }

std::string DataFolder::renew_stamp() const try {
  fs::remove(path_ / (stem_ + ".stamp"));
  platform::create_private_file(path_ / (stem_ + ".stamp"));
  return stamp();
} catch (const std::runtime_error& /*unwritable*/) {
  return "";
}

http::AccountCheck DataFolder::account_check() const {
  return [folder = path_](const input::SocketEnds& socket) {
    return platform::is_own_socket(socket, folder);
  };
}

std::string DataFolder::token(const char* name) const {
  std::string token;
  std::ifstream{path_ / name} >> token;
  return token;
}

bool DataFolder::has_token(const char* name) const {
  constexpr std::size_t shortest = 32;
  const std::string secret = token(name);
  return secret.size() >= shortest &&
         std::ranges::all_of(secret, [](char c) { return c > ' ' && c <= '~'; });
}

std::string DataFolder::ensure_token(const char* name) const {
  while (!has_token(name)) {
    // The demo and the real daemon may start together, and only one of them must make it.
    if (const auto lock = platform::try_lock(path_ / "token.lock")) {
      if (!has_token(name)) save_token(name, platform::random_secret());
      break;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  fs::permissions(path_ / name, fs::perms::owner_read | fs::perms::owner_write);
  return token(name);
}

void DataFolder::save_token(const char* name, const std::string& token) const {
  platform::write_private_file(path_ / name, token);
}

}  // namespace detent::cli
