#pragma once

#include <string>

#include "service/services.hpp"

namespace detent::api {

// In Prometheus's text format. docs/api.md lists the series.
std::string metrics_text(service::Services& services);

}  // namespace detent::api
