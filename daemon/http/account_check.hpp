#pragma once

#include <functional>

#include "input/socket_ends.hpp"

namespace detent::http {

// Whether that socket belongs to the account that Detent runs for.
using AccountCheck = std::function<bool(const input::SocketEnds&)>;

}  // namespace detent::http
