#pragma once

#include "api/message.hpp"
#include "service/analysis/analysis.hpp"

namespace detent::api {

Json analysis_view(const service::Analysis& analysis);

}  // namespace detent::api
