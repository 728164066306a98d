#pragma once

#include <string>

#include "service/desktop/overview.hpp"

namespace detent::api {

// In Prometheus's text format. docs/many-desks.md lists the series.
std::string metrics_text(const service::Overview& overview, std::span<const service::Alert> alerts);

}  // namespace detent::api
