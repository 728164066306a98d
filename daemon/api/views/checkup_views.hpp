#pragma once

#include "api/message.hpp"
#include "scoring/line.hpp"
#include "scoring/types.hpp"

// The JSON of the readings that the check-up's steps give, and of its lines.
namespace detent::api {

Json shape_of(const scoring::ButtonsResult& result);
Json shape_of(const scoring::CpiResult& result);
Json shape_of(const scoring::RolloverResult& result);
Json shape_of(const scoring::ControllerResult& result);
Json line_view(const scoring::Line& line);

}  // namespace detent::api
