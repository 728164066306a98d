#pragma once

#include "api/message.hpp"
#include "service/analysis/analysis.hpp"

namespace detent::api {

// A mouse's motion is far larger than all the rest, so a terminal goes without it.
Json analysis_view(const service::Analysis& analysis, bool with_motion = false);

}  // namespace detent::api
