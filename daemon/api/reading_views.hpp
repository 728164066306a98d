#pragma once

#include "api/message.hpp"
#include "trials/scoring.hpp"

namespace detent::api {

// Each has a `reading` field that names its shape. Null for none.
Json reading_view(const std::optional<trials::Reading>& reading);

}  // namespace detent::api
