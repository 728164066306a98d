// The tables in /proc are read, since the kernel's quicker sock_diag is a module that may be
// absent.

#include "platform/accounts.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <optional>
#include <sstream>
#include <string>

namespace detent::platform {
namespace {

// `prefix` is what the table prints before an IPv4 address.
std::optional<uid_t> owner_in_table(const char* table, const std::string& prefix,
                                    const input::SocketEnds& socket) {
  const auto printed = [&prefix](input::SocketAddress end) {
    return fmt::format("{}{:08X}:{:04X}", prefix, htonl(end.address), end.port);
  };
  const std::string wanted = fmt::format(": {} {} ", printed(socket.own), printed(socket.peer));
  std::ifstream rows{table};
  for (std::string row; std::getline(rows, row);) {
    const std::size_t start = row.find(wanted);
    if (start == std::string::npos) continue;
    std::istringstream rest{row.substr(start + wanted.size())};
    std::string skipped;
    uid_t owner = 0;
    ino_t inode = 0;
    rest >> skipped >> skipped >> skipped >> skipped >> owner >> skipped >> inode;
    // A socket that no program has open has no inode, and is listed as root's whoever made it.
    if (inode != 0) return owner;
  }
  return std::nullopt;
}

}  // namespace

bool is_own_socket(const input::SocketEnds& socket, const std::filesystem::path& data_folder) {
  auto owner = owner_in_table("/proc/net/tcp", "", socket);
  // An IPv6 socket reaches 127.0.0.1 as ::ffff:127.0.0.1, as Java's do.
  if (!owner)
    owner = owner_in_table("/proc/net/tcp6", fmt::format("{:024X}", htonl(0xffff)), socket);
  if (!owner) return false;
  struct stat folder {};
  return *owner == 0 || *owner == geteuid() ||
         (stat(data_folder.c_str(), &folder) == 0 && *owner == folder.st_uid);
}

}  // namespace detent::platform
