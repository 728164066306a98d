#pragma once

#include "api/message.hpp"
#include "scoring/types.hpp"

namespace detent::api {

// Each has a `reading` field that names its shape. Null for none.
Json reading_view(const std::optional<scoring::Reading>& reading);

// The view of a polling or typing reading, in one line.
std::string figure_in(const Json& reading);

}  // namespace detent::api
