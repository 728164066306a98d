#pragma once

#include <optional>

#include "api/message.hpp"

namespace detent::http {

inline constexpr std::string_view live_protocol = "detent.v1";

// Refuses a request from another site's page, or for a host name that was rebound to loopback. The
// port in `host` is not checked, so that an SSH tunnel works.
std::optional<api::Response> refuse_stranger(std::string_view host,
                                             std::optional<std::string_view> origin);

// The answer to a connection from another account on this computer.
api::Response refuse_other_account();

// From "Bearer TOKEN". Empty if there is none.
std::string token_in_authorization(std::string_view header);

// From "detent.v1, bearer.TOKEN": a page cannot set other headers on a WebSocket.
std::string token_in_protocols(std::string_view header);

}  // namespace detent::http
