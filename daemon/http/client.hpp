#pragma once

#include <cstdint>

#include "api/message.hpp"
#include "http/account_check.hpp"

namespace detent::http {

// For bodies of any size. Where a stream is given, it takes the place of that body. A refusal's
// body does not go to `download`.
struct Streams {
  std::istream* upload = nullptr;
  std::ostream* download = nullptr;
};

// One request to a daemon on this computer. Throws std::runtime_error when there is no answer.
// With `is_own`, it also throws if another account has the port, and has then sent it nothing.
api::Response fetch(std::uint16_t port, const api::Request& request, const Streams& streams = {},
                    const AccountCheck& is_own = {});

}  // namespace detent::http
