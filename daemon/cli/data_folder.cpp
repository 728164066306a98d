#include "cli/data_folder.hpp"

#include <fstream>
#include <vector>

#include "platform/files.hpp"
#include "platform/system.hpp"

namespace detent::cli {
namespace {

namespace fs = std::filesystem;

std::optional<std::uint16_t> read_port(const fs::path& path) {
  std::uint16_t port = 0;
  if (!(std::ifstream{path} >> port) || port == 0) return std::nullopt;
  return port;
}

}  // namespace

DataFolder::DataFolder(const std::string& chosen, bool is_demo)
    : path_{chosen.empty() ? platform::default_data_folder()
                           : fs::absolute(platform::path_of(chosen))},
      stem_{is_demo ? "demo" : "detent"} {}

std::optional<std::uint16_t> DataFolder::announced_port() const { return read_port(lock()); }

std::optional<std::uint16_t> DataFolder::remembered_port() const {
  return read_port(path_ / (stem_ + ".port"));
}

void DataFolder::remember_port(std::uint16_t port) const {
  platform::write_private_file(path_ / (stem_ + ".port"), std::to_string(port) + "\n");
}

void DataFolder::erase_leftovers() const {
  std::vector<fs::path> leftovers{log(), path_ / (stem_ + ".1.log")};
  for (const auto& entry : fs::directory_iterator{path_}) {
    if (entry.path().filename().string().starts_with(stem_ + ".db."))
      leftovers.push_back(entry.path());
  }
  for (const fs::path& path : leftovers) fs::remove(path);
}

std::string DataFolder::token() const {
  std::string token;
  std::ifstream{path_ / "token"} >> token;
  return token;
}

std::string DataFolder::ensure_token() const {
  constexpr std::size_t shortest = 32;
  std::string secret = token();
  if (secret.size() < shortest) {
    secret = platform::random_secret();
    platform::write_private_file(path_ / "token", secret);
  }
  fs::permissions(path_ / "token", fs::perms::owner_read | fs::perms::owner_write);
  return secret;
}

}  // namespace detent::cli
