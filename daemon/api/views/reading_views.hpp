#pragma once

#include <span>

#include "api/message.hpp"
#include "scoring/types.hpp"

namespace detent::api {

// Each has a `reading` field that names its shape. Null for none.
Json reading_view(const std::optional<scoring::Reading>& reading);

// What a page plots of a mouse's motion. It must never be stored. Null without `polling.tracking`.
Json motion_view(std::span<const input::Report> reports, const scoring::PollingResult& polling);

// The view of a polling or typing reading, in one line.
std::string figure_in(const Json& reading);

}  // namespace detent::api
