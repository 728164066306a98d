#pragma once

#include "platform/relay.hpp"

namespace detent::platform {

// Drops false presses in a low-level keyboard hook, which hears every keyboard. It holds nothing
// and injects nothing, so every other key passes untouched.
std::unique_ptr<Relay> start_key_relay(const RelayRequest& request);

}  // namespace detent::platform
