#pragma once

#include <cstdint>
#include <memory>

#include "api/api.hpp"
#include "http/account_check.hpp"
#include "http/asio_loop.hpp"
#include "service/runtime/live_feed.hpp"

namespace detent::http {

class PortUnavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// HTTP and WebSocket, on 127.0.0.1 only.
class Server {
 public:
  // Port 0 takes any free one. Throws PortUnavailable.
  Server(AsioLoop& loop, std::uint16_t port, bool reuses_address);

  [[nodiscard]] std::uint16_t port() const;

  // Connections wait until this is called. One that fails `is_own` can only read the metrics.
  void serve(api::Api& api, service::LiveFeed& feed, AccountCheck is_own,
             std::function<void()> before_request);
  // Whether a page is listening to the live feed.
  [[nodiscard]] bool has_pages() const;

 private:
  class Listener;
  std::shared_ptr<Listener> listener_;  // shared with the connections, which the loop keeps alive
};

}  // namespace detent::http
