#include "api/routes/desktop_routes.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "api/views/views.hpp"
#include "service/desktop/missing_tray.hpp"

namespace detent::api {
namespace {

void show_tray(service::MissingTray& missing_tray, const Call& /*call*/, const Respond& respond) {
  missing_tray.look([respond](const std::optional<std::string>& error) {
    respond(json_response({{"error", view(error)}}));
  });
}

void quit_daemon(const std::function<void()>& quit, const Call& /*call*/, const Respond& respond) {
  respond({.status = 204});
  quit();
}

}  // namespace

Routes desktop_routes(service::MissingTray& missing_tray, std::function<void()> quit) {
  return {
      {.method = "GET", .pattern = "/tray", .handle_later = with(show_tray, missing_tray)},
      {.method = "POST",
       .pattern = "/quit",
       .handle_later = std::bind_front(quit_daemon, std::move(quit))},
  };
}

}  // namespace detent::api
