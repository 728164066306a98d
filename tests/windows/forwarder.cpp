// Passes connections on to a port of 127.0.0.1, and prints the port that it listens on. Under Wine
// a Linux program has no Windows account, so the tests reach Detent through this one.
//
//   windows_forwarder PORT

#include <winsock2.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace {

sockaddr_in loopback(u_short port) {
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return address;
}

void pass_on(SOCKET from, SOCKET to) {
  std::array<char, 16384> bytes{};
  for (int size = 0; (size = recv(from, bytes.data(), bytes.size(), 0)) > 0;)
    send(to, bytes.data(), size, 0);
  shutdown(to, SD_SEND);
}

void join(SOCKET client, sockaddr_in target) {
  const SOCKET server = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(server, reinterpret_cast<sockaddr*>(&target), sizeof target) == 0) {
    const std::jthread answers{pass_on, server, client};
    pass_on(client, server);
  }
  closesocket(server);
  closesocket(client);
}

}  // namespace

int main(int argc, char** argv) {
  WSADATA library{};
  if (argc != 2 || WSAStartup(MAKEWORD(2, 2), &library) != 0) return 1;
  const SOCKET listener = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in own = loopback(0);
  int size = sizeof own;
  if (bind(listener, reinterpret_cast<sockaddr*>(&own), size) != 0 ||
      listen(listener, SOMAXCONN) != 0 ||
      getsockname(listener, reinterpret_cast<sockaddr*>(&own), &size) != 0)
    return 1;
  std::printf("%d\n", ntohs(own.sin_port));
  std::fflush(stdout);
  const sockaddr_in target = loopback(static_cast<u_short>(std::strtoul(argv[1], nullptr, 10)));
  for (SOCKET client{}; (client = accept(listener, nullptr, nullptr)) != INVALID_SOCKET;)
    std::thread{join, client, target}.detach();
  return 0;
}
