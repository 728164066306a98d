#pragma once

#include "platform/relay.hpp"

namespace detent::platform {

// Drops false presses in a low-level keyboard hook, which hears every keyboard. Every other key
// passes untouched.
std::unique_ptr<Relay> start_key_relay(const RelayRequest& request);

}  // namespace detent::platform
