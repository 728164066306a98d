#pragma once

#include <cstdint>

namespace detent::input {

// An IPv4 address and a TCP port, as numbers: 127.0.0.1 is 0x7f000001.
struct SocketAddress {
  std::uint32_t address = 0;
  std::uint16_t port = 0;
};

// Names a socket on this computer.
struct SocketEnds {
  SocketAddress own;
  SocketAddress peer;  // all zeros for a socket that listens
};

}  // namespace detent::input
