#pragma once

#include <functional>

#include "api/routes/routes.hpp"

namespace detent::service {
class MissingTray;
}

namespace detent::api {

// What a desktop without a tray needs in its place. `quit` is called after the answer is given.
Routes desktop_routes(service::MissingTray& missing_tray, std::function<void()> quit);

}  // namespace detent::api
