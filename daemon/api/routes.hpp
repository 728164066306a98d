#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "api/message.hpp"

namespace detent::service {
struct Services;
}

namespace detent::api {

class SignIn;

// A request that has found its route.
struct Call {
  std::vector<std::int64_t> ids;  // one for each {id} in the pattern
  std::map<std::string, std::string, std::less<>> query;
  std::string body;

  [[nodiscard]] std::string_view parameter(std::string_view name,
                                           std::string_view otherwise) const {
    const auto found = query.find(name);
    return found != query.end() ? found->second : otherwise;
  }
};

using Respond = std::function<void(Response)>;

struct Route {
  std::string_view method;
  std::string_view pattern;  // below /api/v1
  std::function<Response(const Call&)> handle;
  bool reads_history = false;  // so what the journal holds is stored first
  bool is_public = false;
  // In place of `handle`, for work that takes time. It throws at once, or responds on the loop.
  std::function<void(const Call&, const Respond&)> handle_later;
};

using Routes = std::vector<Route>;

// The problem that stands for whatever `work` throws, if it does.
std::optional<Response> refusal_from(const std::function<void()>& work);

// For the route tables.
inline constexpr bool reads_history = true;
inline auto with(service::Services& services,
                 Response (*handler)(service::Services&, const Call&)) {
  return [&services, handler](const Call& call) { return handler(services, call); };
}

// docs/openapi.yaml describes each of these, and the tests hold the two together.
Routes daemon_routes(service::Services& services, SignIn& sign_in);
Routes settings_routes(service::Services& services);
Routes device_routes(service::Services& services);
Routes history_routes(service::Services& services);
Routes alert_routes(service::Services& services);
Routes test_routes(service::Services& services);
Routes transfer_routes(service::Services& services);

}  // namespace detent::api
