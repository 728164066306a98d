#include "cli/daemon_client.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "api/api.hpp"
#include "input/clock.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"

namespace detent::cli {

std::optional<DaemonClient> DaemonClient::find(const DataFolder& folder) {
  using namespace std::chrono_literals;
  const auto deadline = input::monotonic_now() + 10s;
  while (platform::is_locked(folder.lock())) {
    if (const auto port = folder.announced_port()) return DaemonClient{folder, *port};
    if (input::monotonic_now() > deadline) {
      throw std::runtime_error{
          fmt::format("another Detent holds {} but is not listening", folder.lock().string())};
    }
    std::this_thread::sleep_for(20ms);
  }
  return std::nullopt;
}

std::optional<DaemonClient> DaemonClient::find_any(const std::string& data_dir) {
  auto real = find({data_dir, false});
  return real ? real : find({data_dir, true});
}

DaemonClient DaemonClient::require(const std::string& data_dir) {
  if (auto daemon = find_any(data_dir)) return *daemon;
  const DataFolder folder{data_dir, false};
  throw std::runtime_error{fmt::format("Detent is not running in {}. Start it with: {}",
                                       folder.path().string(), folder.command("run"))};
}

std::string DaemonClient::fetch(const std::string& method, const std::string& route,
                                const std::string& body, const http::Streams& streams) const {
  return body_of(http::fetch(port_, {method, std::string{api::api_root} + route, token_, body},
                             streams, folder_.account_check()));
}

api::Json DaemonClient::call(const std::string& method, const std::string& route,
                             const std::string& body) const {
  return api::Json::parse(fetch(method, route, body), nullptr, false);
}

std::string body_of(api::Response response) {
  if (response.status < 400) return std::move(response.body);
  const api::Json json = api::Json::parse(response.body, nullptr, false);
  throw std::runtime_error{json.contains("detail")
                               ? json["detail"].get<std::string>()
                               : fmt::format("Detent answered with status {}", response.status)};
}

}  // namespace detent::cli
