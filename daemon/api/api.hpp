#pragma once

#include "api/routes/routes.hpp"

namespace detent::api {

class SignIn;

inline constexpr std::string_view api_root = "/api/v1";
// The one route that is also served from the root, where Prometheus looks for it.
inline constexpr std::string_view metrics_path = "/metrics";

// The whole API, from a plain request to a plain response. It belongs to the loop's thread.
class Api {
 public:
  Api(Routes routes, service::Journal& journal, SignIn& sign_in);

  // Responds once, perhaps later: a change is acknowledged only when it is on the disk.
  void handle(const Request& request, std::function<void(Response)> respond);

  [[nodiscard]] bool accepts(std::string_view token) const;
  // Whether it asks for the metrics, with the token that reads nothing else.
  [[nodiscard]] bool only_reads_metrics(const Request& request) const;
  [[nodiscard]] std::uint64_t body_limit(std::string_view target, std::string_view token) const;
  // The file that this request's body should go to, or null if it is kept in memory. Throws
  // std::runtime_error.
  [[nodiscard]] std::shared_ptr<service::Spool> file_for(std::string_view target,
                                                         std::string_view token) const;

 private:
  void run_when_ready(const Route& route, Call call, Respond respond);
  void run(const Route& route, const Call& call, const std::function<void(Response)>& respond);

  service::Journal& journal_;
  SignIn& sign_in_;
  Routes routes_;
};

}  // namespace detent::api
