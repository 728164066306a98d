#include "platform/accounts.hpp"

#include <winsock2.h>
#include <ws2tcpip.h>
// This needs those two first.
#include <iphlpapi.h>

#include <array>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "platform/windows/win32.hpp"

namespace detent::platform {
namespace {

bool is_at(DWORD address, DWORD port, input::SocketAddress end) {
  return ntohl(address) == end.address && ntohs(static_cast<u_short>(port)) == end.port;
}

// A listening socket's row may hold any remote port.
bool is_row_of(const MIB_TCPROW_OWNER_PID& row, const input::SocketEnds& socket) {
  const DWORD remote_port = row.dwState == MIB_TCP_STATE_LISTEN ? 0 : row.dwRemotePort;
  return is_at(row.dwLocalAddr, row.dwLocalPort, socket.own) &&
         is_at(row.dwRemoteAddr, remote_port, socket.peer);
}

// An IPv6 socket reaches 127.0.0.1 as ::ffff:127.0.0.1, as Java's do.
bool is_row_of(const MIB_TCP6ROW_OWNER_PID& row, const input::SocketEnds& socket) {
  const auto ipv4_in = [](const UCHAR* bytes) {
    std::array<DWORD, 4> words{};
    std::memcpy(words.data(), bytes, sizeof words);
    return words[0] == 0 && words[1] == 0 && words[2] == htonl(0xffff) ? words[3] : 0;
  };
  return is_at(ipv4_in(row.ucLocalAddr), row.dwLocalPort, socket.own) &&
         is_at(ipv4_in(row.ucRemoteAddr), row.dwRemotePort, socket.peer);
}

template <class Table>
std::optional<DWORD> process_behind(const input::SocketEnds& socket, ULONG family) {
  std::vector<DWORD> words;
  DWORD size = 16384;
  DWORD result = ERROR_INSUFFICIENT_BUFFER;
  while (result == ERROR_INSUFFICIENT_BUFFER) {
    words.resize(size / sizeof(DWORD) + 1);
    result = GetExtendedTcpTable(words.data(), &size, FALSE, family, TCP_TABLE_OWNER_PID_ALL, 0);
  }
  if (result != NO_ERROR) return std::nullopt;
  const auto* table = reinterpret_cast<const Table*>(words.data());
  for (const auto& row : std::span{&table->table[0], table->dwNumEntries}) {
    if (row.dwOwningPid != 0 && is_row_of(row, socket)) return row.dwOwningPid;
  }
  return std::nullopt;
}

}  // namespace

// Another account's process cannot even be opened, unless this one is elevated.
bool is_own_socket(const input::SocketEnds& socket, const std::filesystem::path& /*data_folder*/) {
  auto id = process_behind<MIB_TCPTABLE_OWNER_PID>(socket, AF_INET);
  if (!id) id = process_behind<MIB_TCP6TABLE_OWNER_PID>(socket, AF_INET6);
  if (!id) return false;
  const KernelObject process{OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, *id)};
  const auto user = process ? user_of(process.get()) : std::nullopt;
  return user && user == user_of(GetCurrentProcess());
}

}  // namespace detent::platform
