#pragma once

#include "api/message.hpp"
#include "cli/data_folder.hpp"
#include "http/client.hpp"

namespace detent::cli {

// How the commands talk to a running daemon.
class DaemonClient {
 public:
  // Waits for a daemon that is still starting.
  static std::optional<DaemonClient> find(const DataFolder& folder);

  // The real daemon, or else a demo.
  static std::optional<DaemonClient> find_any(const std::string& data_dir);

  // As `find_any`, but throws an error that says how to start one.
  static DaemonClient require(const std::string& data_dir);

  // `route` is below /api/v1. Throws with the daemon's own words when it refuses.
  [[nodiscard]] api::Json call(const std::string& method, const std::string& route,
                               const std::string& body = "") const;

  // As `call`, with the body of the answer as it is.
  [[nodiscard]] std::string fetch(const std::string& method, const std::string& route,
                                  const std::string& body = "",
                                  const http::Streams& streams = {}) const;
  [[nodiscard]] const DataFolder& folder() const { return folder_; }
  [[nodiscard]] std::uint16_t port() const { return port_; }

 private:
  DaemonClient(const DataFolder& folder, std::uint16_t port)
      : folder_{folder}, port_{port}, token_{folder.token()} {}

  DataFolder folder_;
  std::uint16_t port_;
  std::string token_;
};

// Throws with the daemon's own words if it is a refusal.
std::string body_of(api::Response response);

}  // namespace detent::cli
