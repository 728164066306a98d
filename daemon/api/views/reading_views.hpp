#pragma once

#include "api/message.hpp"
#include "scoring/types.hpp"

namespace detent::api {

// Each has a `reading` field that names its shape. Null for none.
Json reading_view(const std::optional<scoring::Reading>& reading);

}  // namespace detent::api
