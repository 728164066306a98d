#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "api/message.hpp"

namespace detent::service {
class Alerts;
class BackgroundWork;
class Batteries;
class DeviceActions;
class Facts;
class HandsOffWatch;
class History;
class Journal;
class Overview;
class Permits;
class Preferences;
class Repairs;
class Results;
class Session;
class StutterWatch;
class Transfer;
class Verdicts;
}  // namespace detent::service

namespace detent::api {

// A request that has found its route.
struct Call {
  std::vector<std::int64_t> ids;  // one for each {id} in the pattern
  std::map<std::string, std::string, std::less<>> query;
  std::string body;
  std::shared_ptr<service::Spool> file;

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
  bool reads_history = false;  // the journal is flushed before it runs
  bool is_public = false;
  // In place of `handle`, for work that takes time. It throws at once, or responds on the loop.
  std::function<void(const Call&, const Respond&)> handle_later;
  // Such a call waits for neither the disk nor an import.
  bool (*is_urgent)(const Call&) = nullptr;
};

using Routes = std::vector<Route>;

// Runs `work`. If it throws, this returns the HTTP error for that exception.
std::optional<Response> refusal_from(const std::function<void()>& work);

// Responds with what `view` makes of a result from off the loop, or with the reason why there is
// none.
template <class Result>
std::function<void(const std::function<Result()>&)> responding(const Respond& respond,
                                                               const auto& view) {
  return [respond, view](const std::function<Result()>& result) {
    Response response;
    const auto refusal = refusal_from([&] { response = view(result()); });
    respond(refusal.value_or(std::move(response)));
  };
}

// These two keep the route tables short. `with` gives a handler its services.
inline constexpr bool reads_history = true;
auto with(auto handler, auto&... services) {
  return std::bind_front(handler, std::ref(services)...);
}

// docs/openapi.yaml describes each of these, and the tests hold the two together.
Routes status_routes(service::Overview& overview, service::Alerts& alerts);
Routes part_routes();
Routes settings_routes(service::Preferences& preferences);
Routes stored_routes(service::History& history, service::DeviceActions& actions);
Routes device_routes(service::Overview& overview, service::DeviceActions& actions);
Routes history_routes(service::History& history, service::Facts& facts);
Routes note_routes(service::DeviceActions& actions);
Routes alert_routes(service::Alerts& alerts, service::Verdicts& verdicts);
Routes repair_routes(service::Repairs& repairs, service::Permits& permits);
Routes connection_routes(service::StutterWatch& watch, service::Batteries& batteries);
Routes hands_on_routes(service::Session& session, service::Results& results,
                       service::Verdicts& verdicts);
Routes checkup_routes(service::Results& results, service::DeviceActions& actions,
                      service::Verdicts& verdicts);
Routes hands_off_routes(service::HandsOffWatch& watch);
Routes transfer_routes(service::Transfer& transfer, service::BackgroundWork& background);
Routes bug_report_routes(service::Transfer& transfer, service::Overview& overview);

}  // namespace detent::api
