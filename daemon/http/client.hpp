#pragma once

#include <cstdint>

#include "api/message.hpp"

namespace detent::http {

// One request to a daemon on this computer. Throws std::runtime_error when there is no answer.
api::Response fetch(std::uint16_t port, const api::Request& request);

}  // namespace detent::http
