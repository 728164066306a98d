#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/routes.hpp"
#include "api/sign_in.hpp"
#include "api/views.hpp"
#include "service/services.hpp"

namespace detent::api {
namespace {

Response redeem_code(SignIn& sign_in, const Call& call) {
  const auto token = sign_in.redeem(Body{call.body, {"code"}}.text("code", 200));
  if (!token) return problem(401, "This link was used already, or has expired. Run: detent open");
  return json_response({{"token", *token}});
}

Response show_settings(const service::Journal& journal) {
  Json settings;
  for (const auto& [name, days] : store::retention_settings) {
    settings[std::string{name}] = view(journal.retention().*days);
  }
  return json_response(settings);
}

Response change_settings(service::Journal& journal, const Call& call) {
  constexpr int century = 36500;
  std::vector<std::string_view> fields;
  fields.reserve(store::retention_settings.size());
  for (const auto& setting : store::retention_settings) fields.push_back(setting.name);
  const Body body{call.body, fields};

  store::Retention retention = journal.retention();
  for (const auto& [name, days] : store::retention_settings) {
    body.update(name, retention.*days, [&](auto field) { return body.integer(field, 1, century); });
  }
  journal.set_retention(retention);
  return show_settings(journal);
}

}  // namespace

Routes daemon_routes(service::Services& services, SignIn& sign_in) {
  return {
      {"GET", "/status",
       [&services](const Call&) {
         return json_response({{"version", DETENT_VERSION},
                               {"demo", services.environment.is_demo},
                               {"problems", view(services.registry.problems())},
                               {"storage_error", view(services.journal.error())}});
       }},
      {"POST", "/sign-in-codes",
       [&sign_in](const Call&) {
         return json_response({{"code", sign_in.new_code()}}, 201);
       }},
      {.method = "POST",
       .pattern = "/session",
       .handle = [&sign_in](const Call& call) { return redeem_code(sign_in, call); },
       .is_public = true},
      {"GET", "/live", [](const Call&) { return problem(426, "This route is a WebSocket."); }},
      {"GET", "/settings", [&services](const Call&) { return show_settings(services.journal); }},
      {"PATCH", "/settings",
       [&services](const Call& call) { return change_settings(services.journal, call); }},
  };
}

}  // namespace detent::api
