#include "api/api.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/sign_in.hpp"
#include "service/history/journal.hpp"
#include "service/runtime/refusal.hpp"
#include "service/runtime/spool.hpp"

namespace detent::api {
namespace {

// Removes and returns what comes before the separator.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

std::optional<std::vector<std::int64_t>> match(std::string_view pattern, std::string_view path) {
  std::vector<std::int64_t> ids;
  while (!pattern.empty() || !path.empty()) {
    const std::string_view expected = take_until(pattern, '/');
    const std::string_view given = take_until(path, '/');
    if (expected == "{id}") {
      const char* end = given.data() + given.size();
      const auto [stop, error] = std::from_chars(given.data(), end, ids.emplace_back());
      if (error != std::errc{} || stop != end) return std::nullopt;
    } else if (expected != given) {
      return std::nullopt;
    }
  }
  return ids;
}

// What a route's pattern is matched against: the target without its query and the API's root. It is
// empty for a target outside the API.
std::string_view route_path(std::string_view target) {
  const std::string_view path = take_until(target, '?');
  if (path.starts_with(api_root)) return path.substr(api_root.size());
  return path == metrics_path ? path : "";
}

// The sign-in page shows the command.
Response not_signed_in(const SignIn& sign_in) {
  Response refusal =
      problem(401,
              "Send \"Authorization: Bearer TOKEN\", with the contents of the file \"token\" in "
              "Detent's data folder.");
  Json body = Json::parse(refusal.body);
  body["command"] = sign_in.command();
  refusal.body = to_text(body);
  return refusal;
}

Response issue_code(SignIn& sign_in, const Call& /*call*/) {
  return json_response({{"code", sign_in.new_code()}}, 201);
}

Response redeem_code(SignIn& sign_in, const Call& call) {
  const auto token = sign_in.redeem(Body{call.body, {"code"}}.text("code", 200));
  if (!token)
    return problem(401, "This link was used already, or has expired. Run: " + sign_in.command());
  return json_response({{"token", *token}});
}

}  // namespace

std::optional<Response> refusal_from(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const service::Unreadable& error) {
    return problem(400, fmt::format("Cannot read this: {}.", error.what()));
  } catch (const BadRequest& error) {
    return problem(400, error.what());
  } catch (const service::NotFound& error) {
    return problem(404, error.what());
  } catch (const service::Conflict& error) {
    return problem(409, error.what());
  } catch (const service::StoreError& error) {
    return problem(503, fmt::format("The database cannot be used: {}.", error.what()));
  } catch (const std::exception& error) {
    return problem(500, error.what());
  }
}

Api::Api(Routes routes, service::Journal& journal, SignIn& sign_in)
    : journal_{journal}, sign_in_{sign_in}, routes_{std::move(routes)} {
  routes_.push_back({"POST", "/sign-in-codes", with(issue_code, sign_in)});
  routes_.push_back({.method = "POST",
                     .pattern = "/session",
                     .handle = with(redeem_code, sign_in),
                     .is_public = true});
}

bool Api::accepts(std::string_view token) const { return sign_in_.accepts(token); }

bool Api::only_reads_metrics(const Request& request) const {
  return route_path(request.target) == metrics_path && sign_in_.is_metrics_token(request.token);
}

// docs/reference/api.md lists these limits.
std::uint64_t Api::body_limit(std::string_view target, std::string_view token) const {
  constexpr std::uint64_t mebibyte = 1U << 20U;
  if (!accepts(token)) return 4096;
  if (route_path(target) == "/import") return 65536 * mebibyte;
  return route_path(target) == "/analyze" ? 128 * mebibyte : mebibyte;
}

std::shared_ptr<service::Spool> Api::file_for(std::string_view target,
                                              std::string_view token) const {
  if (route_path(target) != "/import" || !accepts(token)) return nullptr;
  return std::make_shared<service::Spool>(journal_.database());
}

void Api::handle(const Request& request, std::function<void(Response)> respond) {
  const std::string_view path = route_path(request.target);

  const Route* found = nullptr;
  Call call{.body = request.body, .file = request.file};
  std::vector<std::string_view> methods;
  for (const Route& route : routes_) {
    auto ids = match(route.pattern, path);
    if (!ids) continue;
    methods.push_back(route.method);
    if (route.method != request.method) continue;
    found = &route;
    call.ids = std::move(*ids);
  }
  std::string_view query = request.target;
  take_until(query, '?');
  while (!query.empty()) {
    std::string_view value = take_until(query, '&');
    const std::string_view name = take_until(value, '=');
    call.query.emplace(name, value);
  }

  const bool needs_token = found == nullptr || !(found->is_public || only_reads_metrics(request));
  if (needs_token && !accepts(request.token)) {
    respond(sign_in_.is_metrics_token(request.token)
                ? problem(403, "This token reads only /metrics.")
                : not_signed_in(sign_in_));
  } else if (methods.empty()) {
    respond(problem(404, "There is no such route."));
  } else if (found == nullptr) {
    const std::string allowed = fmt::format("{}", fmt::join(methods, ", "));
    Response refusal = problem(405, fmt::format("This route takes {}.", allowed));
    refusal.headers["Allow"] = allowed;
    respond(refusal);
  } else {
    run_when_ready(*found, std::move(call), std::move(respond));
  }
}

void Api::run_when_ready(const Route& route, Call call, Respond respond) {
  if (route.is_urgent != nullptr && route.is_urgent(call)) return run(route, call, respond);
  const bool is_change = route.method != "GET" && !route.is_public;
  const auto work = [this, &route, is_change, given = std::move(call), then = std::move(respond)] {
    if (!is_change) return run(route, given, then);
    journal_.loop().when_open([=, this, &route] { run(route, given, then); });
  };
  if (!route.reads_history) return work();
  journal_.flush([work](const auto& /*error*/) { work(); });
}

void Api::run(const Route& route, const Call& call, const std::function<void(Response)>& respond) {
  std::optional<Response> answer;
  const auto refusal = refusal_from([&] {
    if (!route.handle) return route.handle_later(call, respond);
    answer = route.handle(call);
  });
  if (refusal) answer = refusal;
  if (!answer) return;
  const Response& response = *answer;
  if (response.status >= 400 || !journal_.has_urgent_changes()) {
    respond(response);
    return;
  }
  const bool is_change = route.method != "GET";
  journal_.flush([response, respond, is_change](const service::CommitError& error) {
    if (!error || !is_change) return respond(response);
    respond(problem(503, fmt::format("The change is made but not yet stored: {}. Detent will keep "
                                     "trying while it runs.",
                                     *error)));
  });
}

}  // namespace detent::api
