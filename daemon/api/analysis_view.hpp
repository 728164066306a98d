#pragma once

#include "api/message.hpp"
#include "service/analysis.hpp"

namespace detent::api {

Json analysis_view(const service::Analysis& analysis);

}  // namespace detent::api
